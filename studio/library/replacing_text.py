"""Find and replace, once the owner has seen its preview: cards' texts, and faces' names and bios."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import select
from sqlalchemy.orm import Session

from studio.errors import Conflict, StudioError
from studio.library.cards import Repeat
from studio.library.editing import Edit, editing
from studio.library.forgetting import SETTLED
from studio.library.rewording import reword, settle, start_afresh
from studio.pack import limits
from studio.pack.rewording import is_rewrite
from studio.pack.text import checked, counted, repeat_key
from studio.pack.wording import quoted
from studio.storage.rows import CardRow, FaceRow, LessonRow

_RULES = {
    "text": ("A card", limits.MAX_CARD_CHARS),
    "name": ("A name", limits.MAX_NAME_CHARS),
    "bio": ("A bio", limits.MAX_BIO_CHARS),
}


@dataclass(frozen=True, slots=True)
class Replacement:
    id: str
    was: str
    """The text that the owner saw."""
    text: str
    field: Literal["text", "name", "bio"] = "text"


class SameJokes(Conflict):
    """These cards would be rewritten, and the owner must say whether who fits them still holds."""

    def __init__(self, cards: list[CardRow]) -> None:
        super().__init__(f"This rewrites {counted(len(cards), 'card')}. Say whether the jokes are the same.")
        self.details = {"rewritten": [card.id for card in cards]}


def replace_texts(
    session: Session,
    pack_id: str,
    cards: Sequence[Replacement],
    faces: Sequence[Replacement] = (),
    same_jokes: bool | None = None,
) -> int:
    """One undo step, in which all change or none. Gives how many cards and faces did.

    A typo fix keeps who fits. If any card is rewritten, `same_jokes` must say whether to keep that too.
    """
    with editing(session, pack_id, "") as edit:
        texts = _card_texts(edit, cards)
        _reword_cards(edit, texts, same_jokes)
        described = _describe_faces(edit, faces)
        numbers = ((len(texts), "card"), (described, "face"))
        edit.label = "replace text in " + " and ".join(counted(*each) for each in numbers if each[0])
    return len(texts) + described


def _new_text(now: str, wanted: Replacement) -> str | None:
    """`None` where it has that text already, so that a request which is sent twice counts once."""
    try:
        text = checked(wanted.text, *_RULES[wanted.field], required=wanted.field != "bio")
    except StudioError as error:
        raise StudioError(f"{quoted(now)} cannot be changed. {error}") from None
    if now not in (text, wanted.was):
        raise Conflict(f"{quoted(wanted.was)} has just been changed somewhere else. Check the list again.")
    return None if now == text else text


def _card_texts(edit: Edit, replacements: Iterable[Replacement]) -> dict[CardRow, str]:
    by_id = {each.id: each for each in replacements}
    query = select(CardRow.repeat_key, CardRow.id, CardRow.text).filter_by(pack_id=edit.pack.id)
    taken = {key: (card_id, text) for key, card_id, text in edit.session.execute(query)}
    texts = {}
    for card in sorted(edit.rows(CardRow, by_id), key=lambda card: card.position):
        if text := _new_text(card.text, by_id[card.id]):
            if (key := repeat_key(text)) != card.repeat_key and key in taken:
                raise Repeat(*taken[key])
            taken[key], texts[card] = (card.id, text), text
    return texts


def _reword_cards(edit: Edit, texts: Mapping[CardRow, str], same_jokes: bool | None) -> None:
    asked = select(LessonRow.question_key).filter_by(pack_id=edit.pack.id).distinct()
    taught = set(edit.session.scalars(asked))
    with_lessons = {card for card in texts if {card.repeat_key, repeat_key(_fitted(card))} & taught}
    known = [card for card in texts if card.suits or card.unless or card.marks or card in with_lessons]
    rewritten = [card for card in known if same_jokes or is_rewrite(_fitted(card), texts[card])]
    if rewritten and same_jokes is None:
        raise SameJokes(rewritten)
    if not same_jokes:
        start_afresh(edit, rewritten)
    typo_fixes = set(known).difference(rewritten)
    for card, text in texts.items():
        # Rewording a borrowed card makes it the author's own.
        values = {"borrowed": card.borrowed and repeat_key(text) == card.repeat_key}
        if card in with_lessons:
            edit.change(card, values)
            reword(edit, card, text)
            settle(edit, [card], same_joke=True)
            continue
        # As above, without looking up each card's lessons, which is slow for thousands.
        fitted = {"fitted_text": _fitted(card)} if card in typo_fixes and text != _fitted(card) else {}
        edit.change(card, {**values, "text": text, "repeat_key": repeat_key(text), **SETTLED, **fitted})


def _fitted(card: CardRow) -> str:
    return card.fitted_text or card.text


def _describe_faces(edit: Edit, replacements: Sequence[Replacement]) -> int:
    rows = {row.id: row for row in edit.rows(FaceRow, (each.id for each in replacements))}
    changed = set()
    for each in replacements:
        if (row := rows.get(each.id)) and (text := _new_text(getattr(row, each.field), each)) is not None:
            edit.change(row, {each.field: text})
            changed.add(row.id)
    return len(changed)
