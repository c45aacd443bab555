"""Each game, as the rooms run it."""

from typing import Any

from studio.rooms.drivers.base import Driver
from studio.rooms.drivers.judgments import JudgmentsDriver
from studio.rooms.drivers.snap import SnapDriver

DRIVERS: dict[str, Driver[Any]] = {"judgments": JudgmentsDriver(), "snap": SnapDriver()}
