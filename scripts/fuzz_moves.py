"""The fuzz target for what browsers send as moves, in both games."""

import json
from contextlib import suppress
from random import Random
from typing import Any

from studio.errors import StudioError
from studio.pack.values import Card, Face, Pack
from studio.rooms.drivers import DRIVERS
from studio.rooms.drivers.base import Driver, Sender
from studio.storage.rows.base import Json

_PACK = Pack(
    "p",
    "Club",
    faces=tuple(Face(f"f{n}", f"Face {n}", f"image{n}") for n in range(16)),
    cards=tuple(Card(f"c{n}", f"Owns {n} boats") for n in range(24)),
)
_SECONDS_A_MOVE = 2.0

SEEDS = (
    b'{"type":"question","step":0,"text":"A hat?"}\n{"type":"answer","step":1,"yes":true}\n'
    b'{"type":"flip","step":2,"down":["f1"]}\n{"type":"confirm","step":2,"down":["f1","f2"]}\n'
    b'{"type":"guess","step":3,"face":"f3"}',
    b'{"type":"redraw","step":0}\n{"type":"card","step":0,"card":"c1"}\n{"type":"resign"}',
    b'{"type":"ready"}\n{"type":"turn","turn_up":0}\n{"type":"turn","turn_up":1}\n'
    b'{"type":"call","turn_up":2,"shout":"snap pot","reaction_ms":412.5}\n'
    b'{"type":"pause"}\n{"type":"resume"}',
    # Each empty move lets time pass, until the next step.
    b'{}\n{}\n{}\n{"type":"writing","step":2}\n{"type":"write","step":2,"text":"A hat?"}\n'
    b'{"type":"judge","step":3,"fits":[0,15]}\n{"type":"answer","step":3,"yes":true}\n'
    + b"{}\n" * 23
    + b'{"type":"wait","step":5}\n{"type":"lock","round":1,"face":15}',
)


def moves(data: bytes) -> None:
    """Each line is a move, which both seats of a match of each game send. Refusals do not end the match."""
    sent = []
    for line in data.splitlines():
        # The route turns away whatever is not a JSON object.
        with suppress(ValueError, RecursionError):
            if isinstance(move := json.loads(line), dict):
                sent.append(move)
    for driver in DRIVERS.values():
        play(driver, sent)


def play(driver: Driver[Any], sent: list[Json]) -> list[Json]:
    """Give the moves that were accepted, which must survive being stored."""
    settings = driver.check(_PACK, {})
    state = driver.start(driver.deal(_PACK, settings, driver.fewest_seats, 0, Random(1)).deal, 0)
    accepted = []
    for number, move in enumerate(sent, 1):
        now = number * _SECONDS_A_MOVE
        for seat in (0, 1):
            try:
                logged = driver.accept(state, move, Sender(online=False, round_trip_ms=20))
                state = driver.apply(state, seat, logged, now)
            except StudioError as error:
                assert len(str(error).splitlines()) == 1, error
                continue
            assert json.loads(json.dumps(logged, allow_nan=False)) == logged
            json.dumps(driver.show(state, [seat]), allow_nan=False, ensure_ascii=False).encode()
            accepted.append(logged)
        while (due := driver.due(state, {}, now)) and due.move and due.at <= now:
            state = driver.apply(state, due.seat, due.move, now)
    return accepted
