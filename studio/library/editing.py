"""Changing a pack's rows as one step that can be undone and redone."""

import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal, TypeVar

from sqlalchemy import ColumnElement, delete, func, select
from sqlalchemy.orm import InstrumentedAttribute, Session

from studio.errors import Conflict, NotFound, StudioError
from studio.library.lessons import shift_lessons
from studio.library.undo_records import (
    KINDS,
    Change,
    Editable,
    Kind,
    Sending,
    State,
    change_of,
    changes_in,
    netted,
    values_of,
)
from studio.pack.values import new_id
from studio.storage.rows import CardRow, EditRow, FaceRow, PackRow
from studio.storage.rows.base import Json

UNDO_STEPS = 1_000
_RECENT_REVISIONS = 20
_RECENT_ROWS = 50

Item = TypeVar("Item", FaceRow, CardRow)


class EditedElsewhere(Conflict):
    """Another tab changed this field after the caller read it."""

    def __init__(self, field: str, theirs: object) -> None:
        super().__init__("This was changed in another tab or by someone else.")
        self.details = {"field": field, "theirs": theirs}


def require_unchanged(
    now: Mapping[str, Any], wanted: Mapping[str, Any], was: Mapping[str, Any] | None
) -> None:
    """Each value to be set must still be what the caller saw, or already what it wants."""
    for name, seen in (was or {}).items():
        if name in wanted and now[name] not in (seen, wanted[name]):
            raise EditedElsewhere(name, now[name])


def columns_of(row: Editable) -> Json:
    """The columns that an edit can change."""
    return values_of(row)


def in_pack(table: type[Item], pack_id: str | InstrumentedAttribute[str]) -> ColumnElement[bool]:
    """The rows that are the pack's faces or cards, which spare photos are not."""
    mine = table.pack_id == pack_id
    return mine & FaceRow.in_play if table is FaceRow else mine


class Edit:
    """Every change to a pack goes through here. Assign new lists and dicts; never mutate a column's."""

    def __init__(self, session: Session, pack: PackRow, label: str) -> None:
        self.session = session
        self.pack = pack
        self.label = label
        """Follows "Undo", as in "Undo delete Dot"."""
        self.changes: list[Change] = []
        self.reverses: int | None = None
        """The number of the step that this one takes back."""
        self.sending: Sending | None = None
        """With this, the step is kept even if it changes nothing, as in the source of a copy."""
        self._positions: dict[type, int] = {}

    def get(self, table: type[Item], item_id: str) -> Item:
        row = self.session.get(table, (self.pack.id, item_id))
        if row is None:
            raise NotFound(f"That {KINDS[table]} is no longer in the pack.")
        return row

    def rows(self, table: type[Item], ids: Iterable[str]) -> list[Item]:
        """Those of the ids that are still in the pack."""
        return list(_rows_by_id(self.session, table, self.pack.id, ids).values())

    def count(self, table: type[Item]) -> int:
        return self.session.scalar(select(func.count()).where(in_pack(table, self.pack.id))) or 0

    def next_position(self, table: type[Item]) -> int:
        if table not in self._positions:
            last = select(func.max(table.position)).where(table.pack_id == self.pack.id)
            self._positions[table] = self.session.scalar(last) or 0
        self._positions[table] += 1
        return self._positions[table]

    def add(self, row: FaceRow | CardRow) -> None:
        row.pack_id = self.pack.id
        self.session.add(row)
        self._record(row, None, columns_of(row))

    def change(self, row: Editable, values: Mapping[str, Any], was: Mapping[str, Any] | None = None) -> None:
        """Set columns. `was` holds the values that the caller saw, so that no newer one is overwritten."""
        before = columns_of(row)
        require_unchanged(before, values, was)
        if (after := {**before, **values}) != before:
            for name, value in values.items():
                setattr(row, name, value)
            self._record(row, before, after)

    def remove(self, row: FaceRow | CardRow) -> None:
        self.session.delete(row)
        self._record(row, columns_of(row), None)

    def _record(self, row: Editable, before: Json | None, after: Json | None) -> None:
        self.changes.append(change_of(KINDS[type(row)], row.id, before, after))


def lock_pack(session: Session, pack_id: str) -> PackRow:
    session.flush()
    pack = session.get(PackRow, pack_id, with_for_update=True, populate_existing=True)
    if pack is None:
        raise NotFound("That pack no longer exists.")
    return pack


@contextmanager
def editing(session: Session, pack_id: str, label: str) -> Iterator[Edit]:
    """One undo step. An edit that changes nothing leaves no trace."""
    edit = Edit(session, lock_pack(session, pack_id), label)
    if outer := session.info.get("one step"):
        # One list, so that the changes stay in the order in which they were made.
        edit.changes = outer.changes
        yield edit
        session.flush()
        return
    yield edit
    edit.changes = netted(edit.changes)
    if edit.changes or edit.sending:
        mine = EditRow.pack_id == pack_id
        session.execute(delete(EditRow).where(mine, EditRow.undone))
        number = (session.scalar(select(func.max(EditRow.number)).where(mine)) or 0) + 1
        session.execute(delete(EditRow).where(mine, EditRow.number <= number - UNDO_STEPS))
        step = {"label": edit.label, "changes": edit.changes, "reverses": edit.reverses}
        session.add(
            EditRow(pack_id=pack_id, number=number, key=new_id(), undone=False, sending=edit.sending, **step)
        )
        note_revision(edit.pack, edit.changes)
        session.flush()


@contextmanager
def one_step(session: Session, pack_id: str) -> Iterator[Edit]:
    """Join the operations inside, all on this pack, into one undo step. The caller sets its label."""
    with editing(session, pack_id, "") as edit:
        if "one step" in session.info:
            yield edit
            return
        session.info["one step"] = edit
        try:
            yield edit
        finally:
            del session.info["one step"]


@contextmanager
def starting_afresh(session: Session, pack_id: str) -> Iterator[Edit]:
    """A change that cannot be undone. The history goes too, since it would no longer fit the rows."""
    edit = Edit(session, lock_pack(session, pack_id), "")
    yield edit
    session.execute(delete(EditRow).where(EditRow.pack_id == pack_id))
    note_revision(edit.pack)
    session.flush()


def note_revision(pack: PackRow, changes: list[Change] | None = None) -> None:
    """Tell open editors that these rows changed; without a list, that anything may have."""
    rows = [[change["kind"], change["id"]] for change in changes or () if change["kind"] != "lesson"]
    touched = rows if changes is not None and len(rows) <= _RECENT_ROWS else None
    pack.recent = [*pack.recent, touched][-_RECENT_REVISIONS:]
    pack.revision += 1
    pack.updated_at = time.time()


def touched_since(pack: PackRow, revision: int) -> set[tuple[Kind, str]] | None:
    """The rows changed after a revision, or `None` where the caller must read the whole pack."""
    behind = pack.revision - revision
    if not 0 <= behind <= len(pack.recent):
        return None
    steps = pack.recent[len(pack.recent) - behind :]
    return None if None in steps else {(kind, row_id) for step in steps for kind, row_id in step}


@dataclass(frozen=True, slots=True)
class History:
    undo: str | None
    redo: str | None


def history(session: Session, pack_id: str) -> History:
    last, following = next_step(session, pack_id, undone=False), next_step(session, pack_id, undone=True)
    return History(last.label if last else None, following.label if following else None)


def undo(session: Session, pack_id: str, revision: int | None = None) -> str:
    """Take back the last edit and give its label. With `revision`, only if nothing has changed since."""
    return _travel(session, pack_id, revision, "undo")


def redo(session: Session, pack_id: str, revision: int | None = None) -> str:
    return _travel(session, pack_id, revision, "redo")


def next_step(session: Session, pack_id: str, *, undone: bool) -> EditRow | None:
    order = EditRow.number.asc() if undone else EditRow.number.desc()
    steps = select(EditRow).where(EditRow.pack_id == pack_id, EditRow.undone == undone)
    return session.scalar(steps.order_by(order).limit(1))


def _travel(session: Session, pack_id: str, revision: int | None, way: Literal["undo", "redo"]) -> str:
    pack = lock_pack(session, pack_id)
    if revision not in (None, pack.revision):
        raise Conflict(f"The pack has just changed somewhere else. Check it, then {way} again.")
    step = next_step(session, pack_id, undone=way == "redo")
    if step is None:
        raise StudioError(f"There is nothing to {way}.")
    changes = changes_in(step)
    rows = [change for change in changes if change["kind"] != "lesson"]
    wanted: dict[tuple[Kind, str], State | None]
    if way == "undo":
        wanted = {(change["kind"], change["id"]): change["before"] for change in reversed(rows)}
    else:
        wanted = {(change["kind"], change["id"]): change["after"] for change in rows}
    for name, value in (wanted.get(("pack", pack_id)) or {}).items():
        setattr(pack, name, value)
    _restore(session, FaceRow, pack_id, wanted)
    _restore(session, CardRow, pack_id, wanted)
    shift_lessons(session, pack_id, changes, back=way == "undo")
    step.undone = way == "undo"
    note_revision(pack, changes)
    session.flush()
    return step.label


def _restore(
    session: Session, table: type[Item], pack_id: str, wanted: Mapping[tuple[Kind, str], State | None]
) -> None:
    states = {row_id: columns for (kind, row_id), columns in wanted.items() if kind == KINDS[table]}
    present = _rows_by_id(session, table, pack_id, states)
    for row_id, columns in states.items():
        row = present.get(row_id)
        if row and columns:
            for name, value in columns.items():
                setattr(row, name, value)
        elif row:
            session.delete(row)
        elif columns:
            session.add(table(pack_id=pack_id, id=row_id, **columns))


def _rows_by_id(session: Session, table: type[Item], pack_id: str, ids: Iterable[str]) -> dict[str, Item]:
    found: dict[str, Item] = {}
    remaining = iter(ids)
    # Databases limit how many values one statement may hold.
    while batch := list(islice(remaining, 5_000)):
        rows = session.scalars(select(table).where(table.pack_id == pack_id, table.id.in_(batch)))
        found.update((row.id, row) for row in rows)
    return found
