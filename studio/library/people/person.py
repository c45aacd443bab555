"""One person of a pack, as the face rows that show them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from studio.library.editing import Edit
from studio.library.faces import PLACEHOLDER
from studio.photos.names import name_from_file
from studio.storage.rows import FaceRow
from studio.storage.rows.base import Json

_NUMBERED = re.compile(r" [0-9]{1,4}$")


@dataclass(frozen=True, slots=True)
class Person:
    rows: list[FaceRow]
    """The main face comes first."""

    @property
    def main(self) -> FaceRow:
        return self.rows[0]

    @property
    def spares(self) -> list[FaceRow]:
        return [row for row in self.rows[1:] if not row.in_play]

    @property
    def in_play(self) -> bool:
        return any(row.in_play for row in self.rows)

    @property
    def unwanted(self) -> bool:
        """Whether it was the owner who left them out."""
        return not self.in_play and bool(source_of(self.main).get("left_out"))

    @property
    def unseen(self) -> bool:
        """Whether the owner has yet to look at any of their photos."""
        return all(source_of(row).get("to_review") for row in self.rows)

    @property
    def name(self) -> str | None:
        return real_name(self.main)

    @property
    def owner_named(self) -> bool:
        """Whether the owner typed their name, or has seen the one that a file gave."""
        if self.name is None or not self.unseen:
            return self.name is not None
        return all(self.name != name_from_file(source_of(row).get("file", "")) for row in self.rows)

    @property
    def photos(self) -> frozenset[str]:
        return frozenset(row.photo for row in self.rows if row.photo)

    @property
    def apart(self) -> frozenset[str]:
        return frozenset(mark for row in self.rows for mark in row.apart)


def source_of(row: FaceRow) -> Json:
    return row.source or {}


def note(edit: Edit, row: FaceRow, **facts: bool | str) -> None:
    """Add to what is known of a row's photo. A row with no photo keeps none of it.

    `to_review`: the owner has not seen it. `chosen`: they want it on show. `left_out`: they left the person
    out. `shown_by`: the merged face whose tile it was.
    """
    edit.change(row, {"source": row.source and row.source | facts})


def real_name(row: FaceRow) -> str | None:
    """Without the number that tells namesakes apart. A placeholder or a doubtful name is none."""
    if PLACEHOLDER.match(row.name) or source_of(row).get("doubtful_name") == row.name:
        return None
    return _NUMBERED.sub("", row.name)


def people_in(session: Session, pack_id: str) -> list[Person]:
    """In the order of their main faces."""
    return people_of(session.scalars(select(FaceRow).filter_by(pack_id=pack_id)))


def person_of(session: Session, row: FaceRow) -> Person:
    key = row.person or row.id
    theirs = (FaceRow.person == key) | ((FaceRow.id == key) & FaceRow.person.is_(None))
    return people_of(session.scalars(select(FaceRow).where(FaceRow.pack_id == row.pack_id, theirs)))[0]


def people_of(rows: Iterable[FaceRow]) -> list[Person]:
    """Where a main face has gone, another of the person's stands in. js/people/people.js does the same."""
    groups = defaultdict(list)
    for row in sorted(rows, key=lambda row: (not row.in_play, bool(row.person), row.position)):
        groups[row.person or row.id].append(row)
    return sorted(map(Person, groups.values()), key=lambda person: person.main.position)
