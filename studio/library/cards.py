"""Adding, changing and deleting a pack's cards."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from studio.errors import StudioError
from studio.library.contents import card_columns
from studio.library.deleting import Seen, delete_rows
from studio.library.editing import Edit, editing, one_step, require_unchanged
from studio.library.rewording import reword, settle
from studio.pack import limits
from studio.pack.ratings import checked_rating
from studio.pack.text import checked, checked_words, counted, repeat_key
from studio.pack.values import Card, new_id
from studio.pack.wording import quoted
from studio.storage.rows import CardRow, FaceRow
from studio.storage.rows.base import Json

FULL = f"A pack can have {limits.MAX_CARDS:,} cards at most, and this one is full."


@dataclass(frozen=True, slots=True)
class Added:
    ids: list[str]
    refused: list[tuple[str, str]]
    """Each text that was left out, as it was given, and a sentence that says why."""


class Repeat(StudioError):
    """Another card says the same."""

    def __init__(self, twin_id: str, twin_text: str) -> None:
        super().__init__(f"The pack already has {quoted(twin_text)}")
        self.details = {"twin": twin_id}


def add_cards(
    session: Session,
    pack_id: str,
    texts: Iterable[str],
    ids: Sequence[str] | None = None,
    fitting: Mapping[str, str] | None = None,
) -> Added:
    """One undo step. With an id for each text, a second call finds its cards there and adds nothing.

    `fitting` gives, by a card's id, a face that the card is marked as fitting.
    """
    texts = list(texts)
    refused: dict[int, str] = {}
    wanted: dict[int, Card] = {}
    faces = set(session.scalars(select(FaceRow.id).where(FaceRow.pack_id == pack_id))) if fitting else set()
    marks = {card_id: {face: True} for card_id, face in (fitting or {}).items() if face in faces}
    for place, (text, card_id) in enumerate(zip(texts, ids or [new_id() for _ in texts], strict=True)):
        try:
            wanted[place] = Card(card_id, _checked_text(text), marks=marks.get(card_id, {}))
        except StudioError as error:
            refused[place] = str(error)

    with editing(session, pack_id, "") as edit:
        present = {row.id for row in edit.rows(CardRow, ids or ())}
        twins = _twins(edit, (repeat_key(card.text) for card in wanted.values()))
        room = limits.MAX_CARDS - edit.count(CardRow)
        rows: list[CardRow] = []
        for place, card in wanted.items():
            if card.id in present:
                continue
            if twin := twins.get(key := repeat_key(card.text)):
                refused[place] = str(Repeat(*twin))
            elif len(rows) >= room:
                refused[place] = FULL
            else:
                twins[key] = card.id, card.text
                present.add(card.id)
                rows.append(CardRow(id=card.id, position=edit.next_position(CardRow), **card_columns(card)))
                edit.add(rows[-1])
        edit.label = f"add {_named(rows)}"
    return Added(
        [card.id for place, card in wanted.items() if place not in refused],
        [(texts[place], refused[place]) for place in sorted(refused)],
    )


def add_card(session: Session, pack_id: str, card_id: str, text: str, details: Mapping[str, Any]) -> None:
    """One card with details for `change_card`, as one undo step. A second call adds nothing."""
    with one_step(session, pack_id) as edit:
        added = add_cards(session, pack_id, [text], [card_id])
        if added.refused:
            raise StudioError(added.refused[0][1])
        if edit.changes:
            change_card(session, pack_id, card_id, details)
            edit.label = f"add {_named(edit.rows(CardRow, [card_id]))}"


def add_marks(session: Session, pack_id: str, card_id: str, marks: Mapping[str, bool]) -> None:
    """Say who fits among some of the faces. The card keeps its marks for the rest."""
    with editing(session, pack_id, "") as edit:
        row = edit.get(CardRow, card_id)
        edit.label = f"change who fits {quoted(row.text)}"
        # Marks on a rewritten card would count for nothing. These are for its new text.
        settle(edit, [row], same_joke=False)
        edit.change(row, {"marks": {**row.marks, **marks}})


def change_card(
    session: Session,
    pack_id: str,
    card_id: str,
    details: Mapping[str, Any],
    was: Mapping[str, Any] | None = None,
) -> None:
    """Change any of text, suits, unless, marks and rating."""
    values: Json = dict(details)
    if "rating" in values:
        values["rating"] = checked_rating(values["rating"])
    for key in values.keys() & {"suits", "unless"}:
        values[key] = list(checked_words(values[key]))
    with editing(session, pack_id, "") as edit:
        row = edit.get(CardRow, card_id)
        verb = "edit" if "text" in values else "rate" if "rating" in values else "change who fits"
        edit.label = f"{verb} {quoted(row.text)}"
        if "text" in values:
            values["text"] = _checked_text(values["text"])
            values["repeat_key"] = key = repeat_key(values["text"])
            if key != row.repeat_key:
                if twin := _twins(edit, [key]).get(key):
                    raise Repeat(*twin)
                # Rewording a borrowed card makes it the author's own.
                values["borrowed"] = False
        if values.get("marks"):
            # A face that has just been deleted keeps its mark, in case undo brings it back.
            known = {*row.marks, *session.scalars(select(FaceRow.id).where(FaceRow.pack_id == pack_id))}
            values["marks"] = {face_id: mark for face_id, mark in values["marks"].items() if face_id in known}
        if "text" in values:
            _reword(edit, row, values, was)
        edit.change(row, values, was)


def _reword(edit: Edit, row: CardRow, values: Json, was: Mapping[str, Any] | None) -> None:
    require_unchanged({"text": row.text}, {"text": values["text"]}, was)
    reword(edit, row, values["text"])


def rate_cards(session: Session, pack_id: str, card_ids: Iterable[str], rating: str) -> int:
    """Gives how many were still there."""
    rating = checked_rating(rating)
    with editing(session, pack_id, "") as edit:
        rows = edit.rows(CardRow, card_ids)
        edit.label = f"rate {_named(rows)}"
        for row in rows:
            edit.change(row, {"rating": rating})
    return len(rows)


def delete_cards(session: Session, pack_id: str, card_ids: Iterable[str], was: Seen | None = None) -> int:
    """Gives how many were still there."""
    with editing(session, pack_id, "") as edit:
        rows = edit.rows(CardRow, card_ids)
        edit.label = f"delete {_named(rows)}"
        delete_rows(edit, rows, was)
    return len(rows)


def card_texts(session: Session, pack_id: str) -> list[str]:
    query = select(CardRow.text).where(CardRow.pack_id == pack_id).order_by(CardRow.position)
    return list(session.scalars(query))


def _checked_text(text: str) -> str:
    return checked(text, "A card", limits.MAX_CARD_CHARS)


def _twins(edit: Edit, keys: Iterable[str]) -> dict[str, tuple[str, str]]:
    """The id and text of the pack's card for each repeat key that it has."""
    query = select(CardRow.repeat_key, CardRow.id, CardRow.text).where(CardRow.pack_id == edit.pack.id)
    found = {}
    remaining = iter(keys)
    # Databases limit how many values one statement may hold.
    while batch := list(islice(remaining, limits.MAX_CARDS)):
        for key, card_id, text in edit.session.execute(query.where(CardRow.repeat_key.in_(batch))):
            found[key] = card_id, text
    return found


def _named(rows: Sequence[CardRow]) -> str:
    return quoted(rows[0].text) if len(rows) == 1 else counted(len(rows), "card")
