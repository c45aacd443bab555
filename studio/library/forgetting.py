"""Clearing what was known of a card or a face that has become another. These are parts of a larger edit."""

import time
from collections.abc import Collection, Iterable, Sequence

from sqlalchemy import Text, cast, select

from studio.library.editing import Edit
from studio.library.lessons import lesson_change, lessons_where, shift_lessons, state_of
from studio.library.undo_records import LessonChange
from studio.pack.text import repeat_key
from studio.storage.rows import CardRow, FaceRow, LessonRow

SETTLED = {"fitted_text": None, "in_doubt": False}
"""The columns of a card whose fits are about the text that it has."""


def forget_cards(edit: Edit, cards: Sequence[CardRow]) -> None:
    """Clear their fit words, marks and lessons. Call it before setting a new text or new fits."""
    keys = [key for card in cards if (key := own_lessons(edit, card))]
    _drop(edit, lessons_where(edit.session, edit.pack.id, LessonRow.question_key, keys))
    for card in cards:
        edit.change(card, {"suits": [], "unless": [], "marks": {}} | SETTLED)


def forget_faces(edit: Edit, faces: Sequence[FaceRow]) -> None:
    """Clear their tags and traits, the cards' marks on them, and their lessons. Names and bios stay."""
    ids = {face.id for face in faces}
    for face in faces:
        edit.change(face, {"tags": [], "traits": [], "reviewed": [], "fully_tagged": False})
    for card in marked_cards(edit):
        if not ids.isdisjoint(card.marks):
            edit.change(card, {"marks": {face: fits for face, fits in card.marks.items() if face not in ids}})
    forget_lessons_of(edit, faces)


def forget_lessons_of(edit: Edit, faces: Collection[FaceRow]) -> None:
    """Matches that were dealt before now teach nothing more about these faces."""
    for face in faces:
        edit.change(face, {"renewed_at": time.time()})
    _drop(edit, lessons_where(edit.session, edit.pack.id, LessonRow.face_id, [face.id for face in faces]))


def marked_cards(edit: Edit, pack_id: str | None = None) -> Sequence[CardRow]:
    """Of the edited pack, unless another is named."""
    marked = select(CardRow).filter_by(pack_id=pack_id or edit.pack.id)
    marked = marked.where(cast(CardRow.marks, Text) != "{}")
    return edit.session.scalars(marked).all()


def own_lessons(edit: Edit, card: CardRow) -> str | None:
    """The question key of the card's lessons. While it is in doubt, they stay with its old text."""
    if not card.in_doubt or card.fitted_text is None:
        return card.repeat_key
    key = repeat_key(card.fitted_text)
    # Another card may have been given that text since, and then they are that card's.
    taken = select(CardRow.id).filter_by(pack_id=edit.pack.id, repeat_key=key).limit(1)
    return None if edit.session.scalar(taken) else key


def move_lessons(edit: Edit, lessons: Sequence[LessonRow], text: str) -> None:
    """Make them lessons about another wording, on top of any that it has."""
    key = repeat_key(text)
    changes: list[LessonChange] = []
    for state in (state_of(row) for row in lessons if row.question_key != key):
        changes += [
            lesson_change(state, None),
            lesson_change(None, {**state, "question_key": key, "question": text}),
        ]
    edit.changes.extend(shift_lessons(edit.session, edit.pack.id, changes))


def _drop(edit: Edit, lessons: Iterable[LessonRow]) -> None:
    changes = [lesson_change(state_of(row), None) for row in lessons]
    edit.changes.extend(shift_lessons(edit.session, edit.pack.id, changes))
