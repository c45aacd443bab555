"""Giving a card a new text, and settling whether it is still the same joke.

A card remembers the text that its fits were made for. Each new text is compared with that one, so a rewrite
that arrives as many small saves is still noticed, and the question outlasts the tab that raised it.
"""

from collections.abc import Iterable

from sqlalchemy import select
from sqlalchemy.orm import Session

from studio.library.editing import Edit, editing
from studio.library.forgetting import SETTLED, forget_cards, move_lessons, own_lessons
from studio.library.lessons import lessons_where
from studio.pack.rewording import is_rewrite
from studio.pack.text import counted, repeat_key
from studio.pack.wording import quoted
from studio.storage.rows import CardRow, LessonRow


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
        forget_cards(edit, doubted)
        return
    for card in doubted:
        move_lessons(edit, _lessons_of(edit, card), card.text)
        edit.change(card, SETTLED)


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
