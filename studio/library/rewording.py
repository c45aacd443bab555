"""Giving a card a new text, and settling whether it is still the same joke.

A card remembers the text that its fits were made for. Each new text is compared with that one, so a rewrite
that arrives as many small saves is still noticed, and the question outlasts the tab that raised it.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from studio.library.editing import Edit, columns_of, editing
from studio.library.forgetting import SETTLED, forget_cards, move_lessons, own_lessons
from studio.library.lessons import lessons_where
from studio.library.undo_records import changes_in
from studio.pack.ratings import FAMILY
from studio.pack.rewording import is_rewrite
from studio.pack.text import counted, repeat_key
from studio.pack.wording import quoted
from studio.storage.rows import CardRow, EditRow, LessonRow
from studio.storage.rows.base import Json


def reword(edit: Edit, card: CardRow, text: str) -> None:
    """Set a text that has been checked. A typo fix keeps fits and lessons; a rewrite puts them in doubt."""
    if text == card.text:
        return
    lessons = _lessons_of(edit, card)
    values = {"text": text, "repeat_key": repeat_key(text)} | SETTLED
    fitted = card.fitted_text or card.text
    if text != fitted and (card.suits or card.unless or card.marks or lessons):
        values |= {"fitted_text": fitted, "in_doubt": is_rewrite(fitted, text)}
    edit.change(card, values)
    move_lessons(edit, lessons, fitted if card.in_doubt else text)


def settle(edit: Edit, cards: Iterable[CardRow], *, same_joke: bool) -> None:
    """Answer for those that are in doubt. The rest are left alone, so a late or second answer is harmless."""
    doubted = [card for card in cards if card.in_doubt]
    if not same_joke:
        start_afresh(edit, doubted)
        return
    for card in doubted:
        move_lessons(edit, _lessons_of(edit, card), card.text)
        edit.change(card, SETTLED)


def start_afresh(edit: Edit, cards: Sequence[CardRow]) -> None:
    """For new jokes: clear their fits and a family rating, but not what was set since the rewrite."""
    earlier = _when_rewritten(edit, {card.id for card in cards if card.in_doubt})
    kept = {card: _set_since(card, earlier.get(card.id) or columns_of(card)) for card in cards}
    forget_cards(edit, cards)
    for card, values in kept.items():
        edit.change(card, values)


def _set_since(card: CardRow, then: Mapping[str, Any]) -> Json:
    words = {
        key: [word for word in getattr(card, key) if word not in then[key]] for key in ("suits", "unless")
    }
    # A ruder rating errs on the safe side, but a family copy would take the new joke on trust.
    return words | {"rating": "" if card.rating == then["rating"] == FAMILY else card.rating}


def _when_rewritten(edit: Edit, card_ids: set[str]) -> dict[str, Mapping[str, Any]]:
    """Each card as it was on falling into doubt, as far as undo remembers."""
    found: dict[str, Mapping[str, Any]] = {}
    steps = select(EditRow).filter_by(pack_id=edit.pack.id, undone=False).order_by(EditRow.number.desc())
    for step in edit.session.scalars(steps).all() if card_ids else ():
        for change in changes_in(step):
            if change["kind"] == "card" and change["id"] in card_ids:
                before, after = change["before"], change["after"]
                if after and after["in_doubt"] and not (before and before["in_doubt"]):
                    found.setdefault(change["id"], after)
        if len(found) == len(card_ids):
            break
    return found


def settle_cards(session: Session, pack_id: str, card_ids: Iterable[str], *, same_joke: bool) -> int:
    """One undo step. Gives how many were in doubt."""
    with editing(session, pack_id, "") as edit:
        cards = [card for card in edit.rows(CardRow, card_ids) if card.in_doubt]
        named = quoted(cards[0].text) if len(cards) == 1 else counted(len(cards), "card")
        edit.label = f"{'keep' if same_joke else 'clear'} who fits {named}"
        settle(edit, cards, same_joke=same_joke)
    return len(cards)


def rewritten_cards(session: Session, pack_id: str) -> set[str]:
    """The ids of those that await an answer."""
    return set(session.scalars(select(CardRow.id).where(CardRow.pack_id == pack_id, CardRow.in_doubt)))


def _lessons_of(edit: Edit, card: CardRow) -> list[LessonRow]:
    key = own_lessons(edit, card)
    return list(lessons_where(edit.session, edit.pack.id, LessonRow.question_key, [key] if key else []))
