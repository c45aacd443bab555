"""Kill a real server with SIGKILL during uploads, edits, imports and moves, and check that nothing is lost.

    python -m scripts.crash [--rounds 200] [--seed 0]

Every round uses the same temporary library, and checks all that any round has had acknowledged.
"""

import argparse
import http.client
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from scripts.remote import Remote, Reply
from scripts.sample_library import CARDS, FACES, photo, sample_pack
from scripts.server_process import ServerProcess
from studio.library.packs import create_pack, list_packs
from studio.rooms.matches import replay
from studio.rooms.room import Room
from studio.settings import Settings
from studio.storage.images import digest_of
from studio.storage.rows import CardRow, EditRow, FaceRow, MatchImageRow, MoveRow, PackRow, RoomRow
from studio.storage.store import Store

Fact = tuple[str, str]
"""A kind of change, and what identifies it in the library."""
Activity = Callable[[Remote, str], Iterator[Fact]]

# The server's workers give way to everything else on a busy machine.
_WARM_UP_SECONDS = 300
_MOST_SECONDS_BEFORE_KILL = 1.0
_IMPORTED = "Imported"
_MOVES: dict[str, dict[str, object]] = {
    "asking": {"type": "question", "text": "Is it red?"},
    "answering": {"type": "answer", "yes": True},
    "flipping": {"type": "confirm", "down": []},
}


class Refused(Exception):
    """A living server said no."""


def _accepted(reply: Reply) -> Any:
    if reply.status != 200:
        raise Refused(f"{reply.status} {reply.body[:200]!r}")
    return reply.json


def _uploads(remote: Remote, slug: str) -> Iterator[Fact]:
    for number in count():
        path = f"/api/packs/{slug}/photos?name=IMG_{number}.png&anyway=1"
        [face] = _accepted(remote.send("POST", path, photo((slug, number)), "image/png"))["faces"]
        yield "upload", face


def _edits(remote: Remote, slug: str) -> Iterator[Fact]:
    for number in count():
        text = f"This person has been to {slug} {number} times."
        _accepted(remote.post(f"/api/packs/{slug}/cards", {"id": f"c{number}", "text": text}))
        yield "edit", text
        time.sleep(0.02)


def _imports(remote: Remote, slug: str) -> Iterator[Fact]:
    for number in count():
        sample = sample_pack(f"{_IMPORTED} {slug} {number}")
        _accepted(remote.send("POST", "/api/imports", sample.as_file(), "application/zip"))
        yield "import", sample.pack.id


def _moves(remote: Remote, slug: str) -> Iterator[Fact]:
    path = "/api" + remote.open_room("local", "vehicles")
    room = _accepted(remote.get(path))
    for number in count():
        view, key = room["match"]["view"], f"{slug}-{number}"
        move = {**_MOVES[view["phase"]], "step": view["step"]}
        body = {"match": room["match"]["id"], "seat": view["seat"], "key": key, "move": move}
        room = _accepted(remote.post(f"{path}/moves", body))
        yield "move", f"{view['seat']}:{key}"
        time.sleep(0.02)


_ACTIVITIES: tuple[Activity, ...] = (_uploads, _edits, _imports, _moves)
_EVIDENCE = {"upload": FaceRow.id, "edit": CardRow.text, "import": PackRow.id, "move": MoveRow.key}


@dataclass
class Trial:
    settings: Settings
    rng: Random
    acknowledged: set[Fact] = field(default_factory=set)
    _sound_images: set[str] = field(default_factory=set)

    def round(self) -> list[str]:
        """Start, work, kill and check. Gives what went wrong."""
        with Store(self.settings) as store, store.db.write() as session:
            slug = create_pack(session, "Round").slug
        killed, under_way = threading.Event(), threading.Semaphore(0)
        with ThreadPoolExecutor(len(_ACTIVITIES)) as threads, ServerProcess(self.settings) as server:
            jobs = [
                threads.submit(self._keep_doing, activity, server.port, slug, under_way, killed)
                for activity in _ACTIVITIES
            ]
            problems = [
                "an activity stalled" for _ in jobs if not under_way.acquire(timeout=_WARM_UP_SECONDS)
            ]
            time.sleep(self.rng.uniform(0, _MOST_SECONDS_BEFORE_KILL))
            if not server.children():
                problems.append("the server had no child to leave behind")
            killed.set()
            server.kill()
            problems += [f"the child {child.pid} lingers" for child in server.lingering()]
        return [*problems, *filter(None, (job.result() for job in jobs)), *self.check()]

    def check(self) -> list[str]:
        with Store(self.settings) as store, store.db.read() as session:
            store.db.check_is_sound()
            kept = {
                (kind, value)
                for kind, column in _EVIDENCE.items()
                for value in session.scalars(select(column))
            }
            lost = [f"lost the {kind} {value}" for kind, value in sorted(self.acknowledged - kept)]
            return [*lost, *self._picture_problems(store, session), *_half_made(session)]

    def _keep_doing(
        self,
        activity: Activity,
        port: int,
        slug: str,
        under_way: threading.Semaphore,
        killed: threading.Event,
    ) -> str | None:
        done = 0
        try:
            with Remote(port, timeout=_WARM_UP_SECONDS) as remote:
                for done, fact in enumerate(activity(remote, slug), start=1):
                    self.acknowledged.add(fact)
                    if done == 1:
                        under_way.release()
        except (OSError, http.client.HTTPException, Refused) as error:
            if isinstance(error, Refused) or not killed.is_set():
                return f"{activity.__name__.strip('_')} failed before the kill: {error!r}"
        finally:
            if not done:
                under_way.release()
        return None

    def _picture_problems(self, store: Store, session: Session) -> Iterator[str]:
        present = set(store.images)
        for column in (FaceRow.image, FaceRow.photo, MatchImageRow.image):
            for digest in set(session.scalars(select(column))) - present - {None}:
                yield f"{column} names the missing picture {digest}"
        for digest in present - self._sound_images:
            if digest_of(store.images.read(digest)) == digest:
                self._sound_images.add(digest)
            else:
                yield f"the picture {digest} is damaged"


def _half_made(session: Session) -> Iterator[str]:
    steps = Counter(session.scalars(select(EditRow.pack_id)))
    for pack in list_packs(session):
        sizes = pack.readiness.faces, pack.readiness.cards
        if pack.row.name.startswith(_IMPORTED) and sizes != (FACES, CARDS):
            yield f"{pack.row.slug} is half imported"
        if pack.row.name == "Round" and steps[pack.row.id] != sum(sizes):
            yield f"the history of {pack.row.slug} does not match its contents"
    for room in map(Room.from_json, session.scalars(select(RoomRow.state)).all()):
        if room.match_id and replay(session, room.match_id).moves != room.moves:
            yield "a room disagrees with its move log"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0, help="decides how long each round works")
    options = parser.parse_args()
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(Settings(Path(folder), Path(folder, "models")), Random(options.seed))
        for number in range(1, options.rounds + 1):
            if problems := trial.round():
                sys.exit(f"Round {number}: " + "; ".join(problems))
            print(f"Round {number}: {len(trial.acknowledged):,} changes kept", flush=True)
    kinds = Counter(kind for kind, _ in trial.acknowledged)
    print(
        ", ".join(f"{total:,} {kind}s" for kind, total in sorted(kinds.items())), "acknowledged; none lost."
    )
    print(f"{options.rounds} kills in {time.monotonic() - started:.0f} s.")


if __name__ == "__main__":
    main()
