"""Filling a board with alter egos: the most different of people's spare photos, as extra characters."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice

import numpy as np
from PIL import Image
from sqlalchemy.orm import Session

from studio.errors import StudioError
from studio.library.editing import editing
from studio.library.faces import free_name
from studio.library.packs import readiness_of
from studio.library.people.choosing import merit_by
from studio.library.people.person import Person, note, people_in, source_of
from studio.library.people.vectors import readings_in
from studio.pack import limits
from studio.pack.text import counted
from studio.photos.face_vectors import Vectors
from studio.photos.values import Reading
from studio.storage.rows import FaceRow
from studio.storage.store import Store

TITLES = (
    *("Holiday", "Evil", "Disco", "Monday", "Undercover", "Professor", "Vintage", "Captain"),
    *("Midnight", "Sensible", "Deluxe", "Weekend", "Future", "Budget", "Sunday", "Chaos"),
)
# Of each person's spares, only the best few are looked at.
_CANDIDATES = 24
_LOOK_SIDE = 8


def choose_alter_egos(store: Store, pack_id: str) -> list[str]:
    """The spares that would bring the pack to its minimum, shared out evenly among the people."""
    with store.db.read() as session:
        if not readiness_of(session, pack_id).faces_missing:
            return []
        people, readings = people_in(session, pack_id), readings_in(session, pack_id)
    playing = {person.main.id: sum(row.in_play for row in person.rows) for person in people}
    queues = {
        person.main.id: _most_different_first(store, person, readings)
        for person in sorted(people, key=lambda person: -len(person.rows))
        if person.in_play
    }
    chosen: list[str] = []
    while queues and sum(playing.values()) < limits.MIN_FACES:
        fewest = min(queues, key=playing.__getitem__)
        if row := next(queues[fewest], None):
            chosen.append(row.id)
            playing[fewest] += 1
        else:
            del queues[fewest]
    return chosen


def add_alter_egos(session: Session, pack_id: str, spare_ids: Sequence[str]) -> list[str]:
    """One undo step; gives the new faces. It never takes the pack past its minimum, so twice counts once."""
    with editing(session, pack_id, "") as edit:
        people = [person for person in people_in(session, pack_id) if person.in_play]
        spares = {row.id: (person, row) for person in people for row in person.spares}
        wanted = (spares[each] for each in dict.fromkeys(spare_ids) if each in spares)
        added = list(islice(wanted, max(0, limits.MIN_FACES - edit.count(FaceRow))))
        if not added:
            raise StudioError("No more alter egos are needed, or no spare photos are left for them.")
        used = {row.name.partition(" ")[0] for person in people for row in person.rows if row.in_play}
        for title, (person, row) in zip(sorted(TITLES, key=used.__contains__), added, strict=False):
            name = free_name(
                session, pack_id, f"{title} {person.main.name}"[: limits.MAX_NAME_CHARS].rstrip()
            )
            fresh = {
                "name": name,
                "in_play": True,
                "always_dealt": False,
                "position": edit.next_position(FaceRow),
            }
            edit.change(row, fresh)
            note(edit, row, to_review=False)
        edit.label = f"add {counted(len(added), 'alter ego')}"
    return [row.id for _, row in added]


def _most_different_first(store: Store, person: Person, readings: Mapping[str, Reading]) -> Iterator[FaceRow]:
    """Each is as unlike the person's tiles so far as a good picture can be. Flawed ones come last."""
    merits = {row.id: merit_by(readings, row) for row in person.spares}
    best = sorted(person.spares, key=lambda row: -merits[row.id])[:_CANDIDATES]
    waiting = _looks(store, best)
    shown = list(_looks(store, [row for row in person.rows if row.in_play]).values())

    def worth(row: FaceRow) -> tuple[bool, float]:
        difference = min((float(np.abs(waiting[row] - each).mean()) for each in shown), default=1.0)
        return not source_of(row).get("flaw"), difference * merits[row.id] ** 0.5

    while waiting:
        yield (row := max(waiting, key=worth))
        shown.append(waiting.pop(row))


def _looks(store: Store, rows: Sequence[FaceRow]) -> dict[FaceRow, Vectors]:
    """Each tile that can be read, as a few patches of colour, which tell hats, clothes and places apart."""
    looks = {}
    for row in rows:
        with suppress(OSError), Image.open(store.images.path(row.image)) as tile:
            patches = tile.convert("RGB").resize((_LOOK_SIDE, _LOOK_SIDE), Image.Resampling.BOX)
            looks[row] = np.asarray(patches, np.float32)
    return looks
