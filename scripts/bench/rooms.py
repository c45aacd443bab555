"""500 rooms and 1,000 sockets on one server process: delay from a move to the opponent, and memory.

The server is a child of this script, on loopback. Linux only: each device has a loopback address of its own.
"""

import argparse
import asyncio
import gc
import json
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import numpy as np
import psutil
from websockets.asyncio.client import ClientConnection, connect

from scripts.bench.photos_sets import encode, phone_portrait
from studio.pack.limits import MB

GOAL_P99_MS, GOAL_MB, GOAL_UPLOAD_RATIO = 50, 250, 4
UPLOADS_AT_ONCE = 4
PEAK_MOVES_AT_ONCE = 16
LOST_AFTER_SECONDS = 20


class Device:
    """One browser: a cookie, a kept connection and perhaps a socket."""

    def __init__(self, port: int, address: str, host: str) -> None:
        self.port, self.address, self.host = port, address, f"{host}:{port}"
        self.headers = {"Host": self.host}
        self.view: dict[str, Any] = {}
        self.changed = asyncio.Event()
        self._stream: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def request(
        self, method: str, path: str, body: bytes = b"", kind: str = "json"
    ) -> tuple[str, bytes]:
        if self._stream is None or self._stream[0].at_eof():
            self._stream = await asyncio.open_connection("127.0.0.1", self.port, local_addr=(self.address, 0))
        reader, writer = self._stream
        headers = self.headers | {"Content-Length": str(len(body)), "Content-Type": f"application/{kind}"}
        lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
        writer.write("\r\n".join([*lines, "", ""]).encode() + body)
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        reply = await reader.readexactly(int(_found(r"content-length: (\d+)", head)))
        if int(head.split()[1]) >= 400:
            raise RuntimeError(f"{method} {path}: {reply[:200]!r}")
        return head, reply

    async def post(self, path: str, **body: Any) -> None:
        await self.request("POST", path, json.dumps(body).encode())

    async def arrive(self) -> "Device":
        head, page = await self.request("GET", "/manual")
        self.headers["Cookie"] = _found(r"set-cookie: ([^;]+)", head)
        self.headers["X-CSRFToken"] = _found(r'csrf-token" content="([^"]+)', page.decode())
        return self

    async def open_socket(self, room: str) -> None:
        socket = await connect(
            f"ws://{self.host}{room}/socket",
            host="127.0.0.1",
            local_addr=(self.address, 0),
            additional_headers={"Origin": f"http://{self.host}", "Cookie": self.headers["Cookie"]},
            proxy=None,
            ping_interval=None,
        )
        self._listening = asyncio.create_task(self._listen(socket))

    async def _listen(self, socket: ClientConnection) -> None:
        async for message in socket:
            if match := json.loads(message).get("match"):
                self.view = match["view"] | {"match": match["id"]}
                self.changed.set()

    async def reach(self, step: int) -> None:
        while self.view.get("step", -1) < step:
            self.changed.clear()
            await self.changed.wait()


def _found(pattern: str, text: str) -> str:
    match = re.search(pattern, text)
    if match is None:
        raise RuntimeError(f"expected {pattern} in {text[:200]}")
    return match[1]


@dataclass
class Table:
    path: str
    players: list[Device]
    steps: int = 0

    async def move(self) -> float:
        """Make the next move, and give the seconds until the opponent's socket showed it."""
        view = self.players[0].view
        (seat,) = view["waiting_for"]
        hand = self.players[seat].view["hand"]
        moves: dict[str, dict[str, Any]] = {
            "asking": {"type": "card", "card": hand[0]["id"]}
            if hand
            else {"type": "question", "text": "Hat?"},
            "answering": {"type": "answer", "yes": True},
            "flipping": {"type": "confirm", "down": [face["id"] for face in view["faces"][:5]]},
        }
        move = moves[view["phase"]] | {"step": self.steps}
        self.steps += 1
        started = time.perf_counter()
        sending = self.players[seat].post(
            f"/api{self.path}/moves", match=view["match"], seat=seat, key=str(self.steps), move=move
        )
        async with asyncio.timeout(LOST_AFTER_SECONDS), asyncio.TaskGroup() as group:
            group.create_task(sending)
            await self.players[1 - seat].reach(self.steps)
            delay = time.perf_counter() - started
            await self.players[seat].reach(self.steps)
        return delay


@dataclass
class Floor:
    tables: deque[Table]
    delays: list[float] = field(default_factory=list)
    lost: int = 0

    async def one_move(self) -> None:
        table = self.tables.popleft()
        try:
            self.delays.append(await table.move())
            self.tables.append(table)
        except (TimeoutError, ExceptionGroup):
            self.lost += 1

    async def steady(self, rate: int, seconds: int) -> tuple[float, float]:
        """Moves start on a fixed schedule, whether or not earlier ones have finished. Gives p50 and p99."""
        self.delays, started = [], time.perf_counter()
        async with asyncio.TaskGroup() as group:
            for number in range(rate * seconds):
                await asyncio.sleep(started + number / rate - time.perf_counter())
                group.create_task(self.one_move())
        median, slow = np.percentile(self.delays, [50, 99]) * 1000
        return float(median), float(slow)


async def repeat(work: Callable[[], Awaitable[object]], seconds: float) -> int:
    deadline, done = time.perf_counter() + seconds, 0
    while time.perf_counter() < deadline:
        await work()
        done += 1
    return done


async def open_table(owner: Device, number: int) -> Table:
    head, _ = await owner.request("POST", "/rooms", b"mode=online&pack=original", "x-www-form-urlencoded")
    path = _found(r"location: (\S+)", head)
    players = [
        Device(owner.port, f"127.{seat + 1}.{number // 250}.{number % 250 + 1}", "party.test")
        for seat in (0, 1)
    ]
    for seat, player in enumerate(players):
        await player.arrive()
        await player.post(f"/api{path}/join", name=f"Player {seat}")
        await player.post(f"/api{path}/sit", seat=seat)
        await player.post(f"/api{path}/ready", on=True)
        await player.open_socket(path)
    await owner.post(f"/api{path}/start")
    return Table(path, players)


async def measure(server: psutil.Process, port: int, rooms: int, rate: int, seconds: int) -> bool:
    photo = encode(phone_portrait(0), "JPEG", 92)
    owners = [await Device(port, "127.0.0.1", "127.0.0.1").arrive() for _ in range(UPLOADS_AT_ONCE)]
    floor = Floor(deque([await open_table(owners[0], number) for number in range(rooms)]))
    await asyncio.gather(*(player.reach(0) for table in floor.tables for player in table.players))
    # A pause to collect garbage here would be counted against the server.
    gc.disable()
    quiet = await floor.steady(rate, seconds)
    serial = count()

    def uploading(owner: Device) -> Callable[[], Awaitable[object]]:
        return lambda: owner.request(
            "POST", f"/api/packs/vehicles/photos?anyway=1&name={next(serial)}.jpg", photo, "octet-stream"
        )

    uploads = asyncio.gather(*(repeat(uploading(owner), seconds) for owner in owners))
    busy, uploaded = await floor.steady(rate, seconds), sum(await uploads)
    peak = sum(await asyncio.gather(*(repeat(floor.one_move, 10) for _ in range(PEAK_MOVES_AT_ONCE)))) / 10
    memory = server.memory_info().rss / MB
    print(f"| Rooms, sockets | {rooms:,}, {2 * rooms:,} |")
    print(
        f"| Move to opponent at {rate} moves a second: median, p99 | {quiet[0]:.1f} ms, {quiet[1]:.1f} ms |"
    )
    print(f"| The same during {uploaded} uploads of a 12 MP photo | {busy[0]:.1f} ms, {busy[1]:.1f} ms |")
    print(f"| p99 during uploads ÷ quiet p99 | {busy[1] / quiet[1]:.1f} |")
    print(f"| Peak moves a second | {peak:.0f} |")
    print(f"| Moves lost | {floor.lost} of {sum(table.steps for table in floor.tables):,} |")
    print(f"| Server process, resident at the end | {memory:.0f} MB |")
    return (
        not floor.lost
        and memory < GOAL_MB
        and quiet[1] < GOAL_P99_MS
        and busy[1] < GOAL_UPLOAD_RATIO * quiet[1]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("rooms", 500), ("rate", 40), ("seconds", 30)):
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "studio", "serve", "--port", "0", "--no-open", "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                port = int(_found(r":(\d+)", server.stdout.readline() if server.stdout else ""))
                met = asyncio.run(
                    measure(psutil.Process(server.pid), port, options.rooms, options.rate, options.seconds)
                )
            finally:
                server.terminate()
    raise SystemExit(0 if met else "A goal was missed.")


if __name__ == "__main__":
    main()
