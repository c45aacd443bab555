"""One change to many cards, as one undo step."""

from collections.abc import Iterable, Mapping
from typing import Literal

from sqlalchemy import select
from sqlalchemy.orm import Session

from studio.errors import Conflict, StudioError
from studio.library.cards import Repeat
from studio.library.editing import Edit, editing
from studio.library.forgetting import SETTLED, forget_cards
from studio.library.rewording import reword, settle
from studio.pack import limits
from studio.pack.rewording import is_rewrite
from studio.pack.text import checked, checked_words, counted, repeat_key
from studio.pack.wording import quoted
from studio.storage.rows import CardRow, LessonRow


class SameJokes(Conflict):
    """These cards would be rewritten, and the owner must say whether who fits them still holds."""

    def __init__(self, cards: list[CardRow]) -> None:
        super().__init__(f"This rewrites {counted(len(cards), 'card')}. Say whether the jokes are the same.")
        self.details = {"rewritten": [card.id for card in cards]}


def tag_cards(
    session: Session,
    pack_id: str,
    card_ids: Iterable[str],
    field: Literal["suits", "unless"],
    word: str,
    *,
    wanted: bool,
) -> int:
    """Add a fit word, or take it off. It leaves the opposite list, where it would cancel itself out.

    Gives how many cards changed.
    """
    word = checked(word.lower(), "A tag", limits.MAX_TAG_CHARS)
    opposite = "unless" if field == "suits" else "suits"
    with editing(session, pack_id, "") as edit:
        for row in edit.rows(CardRow, card_ids):
            losing = opposite if wanted else field
            values = {losing: [each for each in getattr(row, losing) if each != word]}
            if wanted:
                values[field] = list(checked_words([*getattr(row, field), word]))
            edit.change(row, values)
        changed = counted(len(edit.changes), "card")
        edit.label = f"add {quoted(word)} to {changed}" if wanted else f"take {quoted(word)} off {changed}"
    return len(edit.changes)


def replace_texts(
    session: Session, pack_id: str, texts: Mapping[str, tuple[str, str]], same_jokes: bool | None = None
) -> int:
    """By id, each card's text as the owner saw it and as it is to be. All change or none. Gives how many.

    A typo fix keeps who fits. If any card is rewritten, `same_jokes` must say whether to keep that too.
    """
    with editing(session, pack_id, "") as edit:
        wanted = _checked_texts(edit, texts)
        taught = set(session.scalars(select(LessonRow.question_key).filter_by(pack_id=pack_id).distinct()))
        with_lessons = {card for card in wanted if {card.repeat_key, repeat_key(_fitted(card))} & taught}
        known = {card for card in wanted if card.suits or card.unless or card.marks} | with_lessons
        fitted_cards = (card for card in wanted if card in known)
        rewritten = [card for card in fitted_cards if same_jokes or is_rewrite(_fitted(card), wanted[card])]
        if rewritten and same_jokes is None:
            raise SameJokes(rewritten)
        if not same_jokes:
            forget_cards(edit, rewritten)
        typo_fixes = known.difference(rewritten)
        for card, text in wanted.items():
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
        edit.label = f"replace text in {counted(len(wanted), 'card')}"
    return len(wanted)


def _fitted(card: CardRow) -> str:
    return card.fitted_text or card.text


def _checked_texts(edit: Edit, texts: Mapping[str, tuple[str, str]]) -> dict[CardRow, str]:
    """A card that has its new text already is passed over, so a request that is sent twice counts once."""
    query = select(CardRow.repeat_key, CardRow.id, CardRow.text).filter_by(pack_id=edit.pack.id)
    taken = {key: (card_id, text) for key, card_id, text in edit.session.execute(query)}
    wanted = {}
    for card in sorted(edit.rows(CardRow, texts), key=lambda card: card.position):
        was, text = texts[card.id]
        try:
            text = checked(text, "A card", limits.MAX_CARD_CHARS)
        except StudioError as error:
            raise StudioError(f"{quoted(card.text)} cannot be changed. {error}") from None
        if card.text == text:
            continue
        if card.text != was:
            raise Conflict(f"{quoted(was)} has just been changed somewhere else. Check the list again.")
        if (key := repeat_key(text)) != card.repeat_key and key in taken:
            raise Repeat(*taken[key])
        taken[key], wanted[card] = (card.id, text), text
    return wanted
