"""The games on offer, in the order that menus show them. To add one, see docs/extending.md."""

from typing import Any

from studio.rooms.drivers.base import Driver
from studio.rooms.drivers.hot_seat import HotSeatDriver
from studio.rooms.drivers.judgments import JudgmentsDriver
from studio.rooms.drivers.snap import SnapDriver

DRIVERS: dict[str, Driver[Any]] = {
    "judgments": JudgmentsDriver(),
    "snap": SnapDriver(),
    "hot-seat": HotSeatDriver(),
}
"""By the name that rooms store, which also names the game's folder of browser code."""

DEFAULT_GAME = next(iter(DRIVERS))
