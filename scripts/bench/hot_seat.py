"""How soon Hot Seat's reveal reaches 24 phones and a TV, when everyone acts at the same instant.

The server is a child of this script, on loopback. Linux only: each device has a loopback address of its own.
"""

import argparse
import asyncio
import gc
import json
import tempfile
import time
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from random import Random

import numpy as np
import psutil

from scripts.bench.rooms_devices import LOST_AFTER_SECONDS, Device, Json, Refused, found
from scripts.server_process import ServerProcess
from studio.settings import Settings

GOAL_MS = 250
_keys = count()


@dataclass
class Crowd:
    path: str
    host: Device
    phones: list[Device]
    tv: Device
    match: str = ""
    reveals: list[float] = field(default_factory=list)
    """Seconds from the last move's being sent until the last screen had the verdict."""
    cpu: float = 0
    """The server's seconds in all of those, which depend less on what else the machine is doing."""
    moves: int = 0
    refused: int = 0
    dropped: int = 0
    """Judgments that were taken and are not in the verdict."""

    @classmethod
    async def gather(cls, host: Device, players: int) -> "Crowd":
        path = await host.open_room("mode=online&game=hot-seat&pack=original&setting-rounds=each")
        phones, tv = [await Device.guest(host.port) for _ in range(players)], await Device.guest(host.port)
        for number, phone in enumerate(phones):
            await phone.post(f"/api{path}/join", name=f"Guest {number}")
            await phone.open_socket(path)
        await tv.open_socket(path, "?watch")
        return cls(path, host, phones, tv)

    async def send(self, seat: int | None, move: Json) -> tuple[float, bytes]:
        """Gives when it was sent, and the reply, which is read later so as not to delay the other devices."""
        device = self.host if seat is None else self.phones[seat]
        body = json.dumps({"match": self.match, "seat": seat, "key": str(next(_keys)), "move": move}).encode()
        sent, self.moves = time.perf_counter(), self.moves + 1
        try:
            return sent, (await device.request("POST", f"/api{self.path}/moves", body))[1]
        except Refused:
            self.refused += 1
            return sent, b'{"version":0}'

    async def judge_at_once(self, view: Json, rng: Random) -> None:
        moves = {
            seat: {"type": "answer", "yes": rng.random() < 0.5}
            if seat == view["hot_seat"]
            else {"type": "judge", "fits": rng.sample(range(16), 6)}
            for seat in view["waiting_for"]
        }
        sent = await asyncio.gather(
            *(self.send(seat, move | {"step": view["step"]}) for seat, move in moves.items())
        )
        version = max(int(found(r'"version":(\d+)', reply.decode())) for _, reply in sent)
        shown = [await screen.shown(version) for screen in (*self.phones, self.tv)]
        self.reveals.append(max(shown) - max(at for at, _ in sent))
        after = self.tv.room["match"]["view"]
        self.dropped += (
            len(moves) - 1 - (after["history"][-1]["judges"] if after["phase"] == "verdict" else 0)
        )

    async def play(self, reveals: int, server: psutil.Process) -> None:
        rng = Random(0)
        while len(self.reveals) < reveals:
            async with asyncio.timeout(LOST_AFTER_SECONDS):
                room = json.loads((await self.host.request("GET", f"/api{self.path}"))[1])
                if room["stage"] != "playing":
                    self.match = (await self.host.post(f"/api{self.path}/start"))["match"]["id"]
                elif (view := room["match"]["view"])["phase"] == "judge":
                    # Also keeps each device within a guest's limit on requests.
                    await asyncio.sleep(0.1)
                    before = sum(server.cpu_times()[:2])
                    await self.judge_at_once(view, rng)
                    self.cpu += sum(server.cpu_times()[:2]) - before
                else:
                    await self.send(None, {"type": "next", "step": view["step"]})


async def measure(server: ServerProcess, players: int, reveals: int) -> list[str]:
    """Prints the figures, and gives the goals that were missed."""
    crowd = await Crowd.gather(await Device(server.port).arrive(), players)
    await crowd.play(reveals, psutil.Process(server.pid))
    cpu = 1000 * crowd.cpu / reveals
    median, p99, worst = 1000 * np.percentile(crowd.reveals, (50, 99, 100))
    size = len(json.dumps(crowd.phones[0].room, separators=(",", ":")))
    print(f"{players} players and a TV, {reveals} reveals, {crowd.moves:,} moves")
    print(f"Last move to every screen: median {median:.0f} ms, p99 {p99:.0f} ms, worst {worst:.0f} ms")
    print(f"Refused: {crowd.refused}. Judgments missing from a verdict: {crowd.dropped}")
    print(f"Server CPU for all of a reveal's moves: {cpu:.0f} ms. A phone's view: {size:,} bytes")
    for screen in (*crowd.phones, crowd.tv):
        await screen.leave()
    goals = {
        f"p99 within {GOAL_MS} ms": p99 <= GOAL_MS,
        "every move counts": not crowd.refused + crowd.dropped,
    }
    return [goal for goal, met in goals.items() if not met]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=24)
    parser.add_argument("--reveals", type=int, default=300)
    options = parser.parse_args()
    # A pause to collect garbage here would be counted against the server.
    gc.disable()
    with tempfile.TemporaryDirectory() as data:
        settings = replace(Settings.load(Path(data)), database_url=None)
        with ServerProcess(settings) as server:
            missed = asyncio.run(measure(server, options.players, options.reveals))
    raise SystemExit("\n".join(f"Goal missed: {goal}" for goal in missed) or 0)


if __name__ == "__main__":
    main()
