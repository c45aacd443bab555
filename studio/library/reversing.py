"""Taking back one earlier edit, while later edits stay."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, cast

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session, undefer

from studio.errors import Conflict, NotFound
from studio.library.editing import Edit, Item, editing, lock_pack, undo
from studio.library.lessons import shift_lessons
from studio.library.undo_records import (
    KINDS,
    Change,
    Editable,
    Kind,
    changes_in,
    netted,
    sending_of,
    values_of,
)
from studio.pack import limits
from studio.pack.text import counted
from studio.pack.wording import quoted
from studio.storage.rows import CardRow, EditRow, FaceRow
from studio.storage.rows.base import Json

_ABSENT = object()
_IDENTITY = {FaceRow: "image", CardRow: "repeat_key"}
"""The column in which two rows of one pack must not be equal."""


class _Clash(Exception):
    """A later edit changed the same value."""


def reverse_step(session: Session, pack_id: str, key: str) -> str | None:
    """Take back one edit, whole or not at all. Gives its label, or `None` if that is done already.

    The latest edit is simply undone, so Redo returns it. An earlier one is reversed by a new step.
    """
    lock_pack(session, pack_id)
    step = session.scalar(select(EditRow).filter_by(pack_id=pack_id, key=key))
    if step is None:
        raise NotFound(
            "Nothing is left of that edit. It was undone already, or its face was removed for good."
        )
    standing = steps_of(session, pack_id, EditRow.number > step.number, ~EditRow.undone)
    if step.undone or any(each.reverses == step.number for each in standing):
        return None
    if not standing:
        return undo(session, pack_id)
    with editing(session, pack_id, f"take back: {step.label}") as edit:
        edit.reverses = step.number
        if link := sending_of(step):
            edit.sending = {**link, "done": not link["done"]}
        Reversal(edit, standing).apply(changes_in(step))
    return step.label if edit.changes or edit.sending else None


def steps_of(session: Session, pack_id: str, *conditions: ColumnElement[bool]) -> Sequence[EditRow]:
    """With their changes, oldest first."""
    query = select(EditRow).where(EditRow.pack_id == pack_id, *conditions).order_by(EditRow.number)
    return session.scalars(query.options(undefer(EditRow.changes))).all()


class Reversal:
    """Puts back what some changes altered, value by value, around the steps that came after them."""

    def __init__(self, edit: Edit, later: Sequence[EditRow]) -> None:
        self.edit = edit
        self.later = [(step.label, change) for step in later for change in changes_in(step)]
        self.touched = {(change["kind"], change["id"]) for _, change in self.later}
        self.new_faces = {
            change["id"] for _, change in self.later if change["kind"] == "face" and not change["before"]
        }
        self.deleted_since: list[Conflict] = []

    def apply(self, changes: list[Change]) -> None:
        for before, after in _net(changes, "pack").values():
            self._change(self.edit.pack, before or {}, after or {})
        self._apply_to(FaceRow, _net(changes, "face"), limits.MAX_FACES)
        self._keep_people_whole(_net(changes, "face"))
        self._apply_to(CardRow, _net(changes, "card"), limits.MAX_CARDS)
        if self.deleted_since and not self.edit.changes:
            raise self.deleted_since[0]
        self.edit.changes.extend(shift_lessons(self.edit.session, self.edit.pack.id, changes, back=True))

    def _apply_to(
        self, table: type[Item], net: Mapping[str, tuple[Json | None, Json | None]], most: int
    ) -> None:
        present = {row.id: row for row in self.edit.rows(table, net)}
        returning: list[Item] = []
        altered: list[Item] = []
        for row_id, (before, after) in net.items():
            row = present.get(row_id)
            if row and before and after:
                self._change(row, before, after)
                if before[_IDENTITY[table]] != after[_IDENTITY[table]]:
                    altered.append(row)
            elif row and after:
                self._remove(row, after)
            elif not row and before and after:
                self.deleted_since.append(Conflict(f"Not undone: {_name(after)} has been deleted since."))
            elif not row and before:
                returning.append(table(id=row_id, **before))
        playing = sum(getattr(row, "in_play", True) for row in returning)
        if net and (over := self.edit.count(table) + playing - most) > 0:
            noun = KINDS[table]
            raise Conflict(
                f"A pack can have {most:,} {noun}s at most. Delete {counted(over, noun)} to make room first."
            )
        self._refuse_repeats(table, returning + altered)
        if net:
            self._place(table, returning)

    def _keep_people_whole(self, net: Mapping[str, tuple[Json | None, Json | None]]) -> None:
        """Photos that joined a face since go where it goes, and are never left without it."""
        if not net:
            return
        rows = self.edit.session.scalars(select(FaceRow).filter_by(pack_id=self.edit.pack.id)).all()
        mains = {row.id: row.person for row in rows}
        for row in rows:
            if not row.person:
                continue
            before, after = net.get(row.person, (None, None))
            if after and not before:
                raise Conflict(f"Not undone: {_name(after)} has gained photos since. Nothing was changed.")
            self.edit.change(row, {"person": mains.get(row.person) or row.person})

    def _change(self, row: Editable, before: Json, after: Json) -> None:
        now, values = values_of(row), {}
        # After a swap, a face that was merged would come back with someone else's photo.
        if after.get("person") and not before["person"] and now["photo"] != after["photo"]:
            raise self._blame(row, "photo")
        for name in before:
            try:
                values[name] = _merged(before[name], after[name], now[name])
            except _Clash:
                if name != "position":
                    raise self._blame(row, name) from None
        for name in values.keys() & {"tags", "traits", "reviewed", "suits", "unless"}:
            if len(values[name]) > limits.MAX_TAGS:
                raise Conflict(f"Not undone: {_name(now)} would have more than {limits.MAX_TAGS} tags.")
        self.edit.change(row, values)

    def _remove(self, row: FaceRow | CardRow, added: Json) -> None:
        """Work that was done on it since would go with it."""
        now = values_of(row) | {"position": added["position"]}
        if isinstance(row, CardRow):
            # A borrowed face brings its marks along, which is no work on the card.
            brought = self.new_faces - added["marks"].keys()
            now["marks"] = {face: mark for face, mark in row.marks.items() if face not in brought}
        for name in added:
            if now[name] != added[name]:
                raise self._blame(row, name)
        self.edit.remove(row)

    def _refuse_repeats(self, table: type[Item], rows: list[Item]) -> None:
        """Only a later edit's rows count: a repeat that the pack had before may come back."""
        column, kind = _IDENTITY[table], KINDS[table]
        newer = {row_id for each, row_id in self.touched if each == kind} - {row.id for row in rows}
        self.edit.session.flush()
        others = {getattr(row, column): row for row in self.edit.rows(table, newer)}
        for row in rows:
            if twin := others.get(getattr(row, column)):
                picture = "this picture, as " if table is FaceRow else ""
                raise Conflict(f"Not undone: the pack already has {picture}{_name(values_of(twin))}.")

    def _place(self, table: type[Item], returning: list[Item]) -> None:
        """Each takes its old place. A row that has that position meanwhile moves down."""
        query = select(table.position, table.id).where(table.pack_id == self.edit.pack.id)
        places = [(row.position, row.id) for row in returning]
        places += [(position, row_id) for position, row_id in self.edit.session.execute(query)]
        moved = dict(_moved_apart(places))
        for row in returning:
            row.position = moved.pop(row.id, row.position)
            self.edit.add(row)
        for row in self.edit.rows(table, moved):
            self.edit.change(row, {"position": moved[row.id]})

    def _blame(self, row: Editable, column: str) -> Conflict:
        """Names the last edit that changed this column."""
        cause = "a later edit"
        for label, change in self.later:
            if (change["kind"], change["id"]) == (KINDS[type(row)], row.id):
                before, after = _sides(change)
                if before and after and before[column] != after[column]:
                    cause = f"a later edit ({label})"
        return Conflict(f"Not undone, because {cause} would be lost. Nothing was changed.")


def _sides(change: Change) -> tuple[Json | None, Json | None]:
    return cast(Json | None, change["before"]), cast(Json | None, change["after"])


def _net(changes: list[Change], kind: Kind) -> dict[str, tuple[Json | None, Json | None]]:
    """Each row of one kind, before its first change and after its last."""
    return {change["id"]: _sides(change) for change in netted(changes) if change["kind"] == kind}


def _merged(before: Any, after: Any, now: Any) -> Any:
    """`now` without the change from `before` to `after`. Lists merge word by word, and dicts key by key."""
    if before == after or now == before:
        return now
    if now == after:
        return before
    if all(isinstance(each, list) for each in (before, after, now)):
        kept = [word for word in now if word in before or word not in after]
        return kept + [word for word in before if word not in after and word not in now]
    if all(isinstance(each, dict) for each in (before, after, now)):
        merged = {
            key: _merged(*(each.get(key, _ABSENT) for each in (before, after, now))) for key in now | before
        }
        return {key: value for key, value in merged.items() if value is not _ABSENT}
    raise _Clash


def _moved_apart(places: Iterable[tuple[int, str]]) -> Iterator[tuple[str, int]]:
    """The new position of each row that needs one. Of two at one position, the first given keeps it."""
    free = 0
    for position, row_id in sorted(places, key=lambda place: place[0]):
        if position < free:
            yield row_id, free
        free = max(position, free) + 1


def _name(columns: Json) -> str:
    return quoted(columns.get("name") or columns["text"])
