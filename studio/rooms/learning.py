"""What people answered and flipped in finished matches, kept as evidence for the computer."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.orm import Session

from studio.errors import StorageFailure
from studio.games.base import Lesson
from studio.rooms.drivers import DRIVERS
from studio.rooms.matches import Match, Unplayable, replay
from studio.storage.rows import FaceRow, LessonRow, MatchRow, PackRow
from studio.storage.store import Store

log = logging.getLogger(__name__)

Played = dict[str, dict[str, tuple[float, float]]]


@dataclass(frozen=True, slots=True)
class Taught:
    """What people made of one question."""

    key: str
    question: str
    faces: dict[str, tuple[float, float]]
    """Weighted (yes, no) counts by face id."""


def learn_from(session: Session, match: Match) -> None:
    """Add a finished match's lessons to its pack's, unless that has been done."""
    dealt_from = select(MatchRow.pack_id).where(MatchRow.id == match.id).scalar_subquery()
    # The pack's lock keeps two matches that end together from overwriting each other's counts.
    pack_id = session.scalar(select(PackRow.id).where(PackRow.id == dealt_from).with_for_update())
    if _mark_learned(session, match.id) and pack_id:
        dealt_at = select(MatchRow.started_at).where(MatchRow.id == match.id).scalar_subquery()
        renewed = select(FaceRow.id).where(FaceRow.pack_id == pack_id, FaceRow.renewed_at > dealt_at)
        someone_else = set(session.scalars(renewed))
        _add(session, pack_id, [each for each in _lessons_of(match) if each.face_id not in someone_else])


def learn(session: Session, *only: ColumnElement[bool]) -> None:
    """Learn from the finished matches that release 1.0.0 left unlearned, or from `only` some of them."""
    _learn_from_all(session, MatchRow.finished_at.is_not(None), *only)


def learn_before_deleting(session: Session, *going: ColumnElement[bool]) -> None:
    """`learn` from these matches, and from the unfinished ones whose game teaches as it goes."""
    learn(session, *going)
    games = [name for name, driver in DRIVERS.items() if driver.teaches_unfinished]
    _learn_from_all(session, MatchRow.game.in_(games), *going)


def _learn_from_all(session: Session, *only: ColumnElement[bool]) -> None:
    left = select(MatchRow.id).where(~MatchRow.learned, *only)
    for match_id in session.scalars(left.order_by(MatchRow.pack_id)).all():
        try:
            learn_from(session, replay(session, match_id))
        except Unplayable:
            log.exception("A finished match cannot be replayed, so nothing is learned from it")
            _mark_learned(session, match_id)


def _mark_learned(session: Session, match_id: str) -> bool:
    """Whether this call was the first."""
    unlearned = update(MatchRow).where(MatchRow.id == match_id, ~MatchRow.learned)
    return session.scalar(unlearned.values(learned=True).returning(MatchRow.id)) is not None


def _lessons_of(match: Match) -> Sequence[Lesson]:
    people = [seat for seat in range(len(match.players)) if seat not in match.computers]
    return match.driver.lessons(match.state, people)


def _add(session: Session, pack_id: str, found: Sequence[Lesson]) -> None:
    about = LessonRow.pack_id == pack_id, LessonRow.question_key.in_({each.question_key for each in found})
    rows = {(row.question_key, row.face_id): row for row in session.scalars(select(LessonRow).where(*about))}
    for lesson in found:
        key = lesson.question_key, lesson.face_id
        if key not in rows:
            rows[key] = LessonRow(
                pack_id=pack_id,
                question_key=key[0],
                face_id=key[1],
                question=lesson.question_text,
                yes=0,
                no=0,
            )
            session.add(rows[key])
        rows[key].yes += lesson.weight * lesson.yes
        rows[key].no += lesson.weight * (not lesson.yes)


def played(session: Session, pack_id: str) -> Played:
    tallies: Played = defaultdict(dict)
    columns = LessonRow.question_key, LessonRow.face_id, LessonRow.yes, LessonRow.no
    for key, face_id, yes, no in session.execute(select(*columns).where(LessonRow.pack_id == pack_id)):
        tallies[key][face_id] = (yes, no)
    return dict(tallies)


def catch_up(store: Store) -> None:
    """`learn`, in a transaction of its own. A full or read-only disk only delays it."""
    with suppress(StorageFailure), store.db.write() as session:
        learn(session)


def taught(session: Session, pack_id: str) -> list[Taught]:
    """About the faces that are still in the pack, the most played question first."""
    present = select(FaceRow.id).where(FaceRow.pack_id == pack_id, FaceRow.in_play)
    rows = select(LessonRow).where(LessonRow.pack_id == pack_id, LessonRow.face_id.in_(present))
    questions = []
    for key, found in groupby(
        session.scalars(rows.order_by(LessonRow.question_key)), lambda row: row.question_key
    ):
        group = list(found)
        questions.append(Taught(key, group[0].question, {row.face_id: (row.yes, row.no) for row in group}))
    return sorted(questions, key=lambda each: -sum(map(sum, each.faces.values())))


def forget(session: Session, pack_id: str, question_key: str | None = None) -> None:
    """Clear what was learned about a pack, or about one question."""
    learn(session, MatchRow.pack_id == pack_id)
    lessons_of_pack = delete(LessonRow).where(LessonRow.pack_id == pack_id)
    if question_key is not None:
        lessons_of_pack = lessons_of_pack.where(LessonRow.question_key == question_key)
    session.execute(lessons_of_pack)
