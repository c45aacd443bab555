"""Lessons as an undo step holds them.

Matches keep adding to a lesson, so undo and redo add or take away an amount and never set one.
"""

import json
from collections.abc import Iterable, Iterator
from itertools import islice

from sqlalchemy import select
from sqlalchemy.orm import InstrumentedAttribute, Session

from studio.library.undo_records import Change, LessonChange, LessonState
from studio.storage.rows import LessonRow

Key = tuple[str, str]
"""A question's repeat key and a face's id."""


def lessons_where(
    session: Session, pack_id: str, column: InstrumentedAttribute[str], values: Iterable[str]
) -> Iterator[LessonRow]:
    remaining = iter(values)
    # Databases limit how many values one statement may hold.
    while batch := list(islice(remaining, 5_000)):
        yield from session.scalars(
            select(LessonRow).filter_by(pack_id=pack_id).where(column.in_(batch))
        ).all()


def state_of(row: LessonRow) -> LessonState:
    return LessonState(
        question_key=row.question_key, face_id=row.face_id, question=row.question, yes=row.yes, no=row.no
    )


def lesson_change(before: LessonState | None, after: LessonState | None) -> LessonChange:
    about = before or after
    assert about
    return LessonChange(kind="lesson", id=json.dumps(_key(about)), before=before, after=after)


def shift_lessons(
    session: Session, pack_id: str, changes: Iterable[Change], *, back: bool = False
) -> list[LessonChange]:
    """Make the lessons' changes among these, or take them `back`. Gives what that did to each row."""
    amounts: list[tuple[LessonState, int]] = []
    for change in changes:
        if change["kind"] == "lesson":
            sides = (change["before"], 1 if back else -1), (change["after"], -1 if back else 1)
            amounts += [(state, sign) for state, sign in sides if state]
    questions = {state["question_key"] for state, _ in amounts}
    found = lessons_where(session, pack_id, LessonRow.question_key, questions)
    rows = {(row.question_key, row.face_id): row for row in found}
    totals: dict[Key, LessonState] = {}
    for state, sign in amounts:
        row = rows.get(key := _key(state))
        total = totals.setdefault(key, state_of(row) if row else {**state, "yes": 0, "no": 0})
        total["yes"] += sign * state["yes"]
        total["no"] += sign * state["no"]
    made = [_store(session, pack_id, rows.get(key), total) for key, total in totals.items()]
    session.flush()
    return [change for change in made if change]


def _store(session: Session, pack_id: str, row: LessonRow | None, total: LessonState) -> LessonChange | None:
    before = state_of(row) if row else None
    # The owner may have cleared the lesson since, so there can be less to take away than the step says.
    total["yes"], total["no"] = max(total["yes"], 0), max(total["no"], 0)
    if not total["yes"] and not total["no"]:
        if row:
            session.delete(row)
        return lesson_change(before, None) if row else None
    if row:
        row.yes, row.no = total["yes"], total["no"]
    else:
        session.add(LessonRow(pack_id=pack_id, **total))
    return lesson_change(before, total)


def _key(state: LessonState) -> Key:
    return state["question_key"], state["face_id"]
