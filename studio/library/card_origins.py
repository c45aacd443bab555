"""Which of a pack's cards differ from their originals."""

from collections.abc import Mapping

from sqlalchemy import select
from sqlalchemy.orm import Session

from studio.library.face_history import steps_in
from studio.pack.values import Card, Pack
from studio.storage.rows import CardRow
from studio.storage.rows.base import Json

_COMPARED = ("text", "suits", "unless", "rating")


def changed_from(session: Session, pack_id: str, original: Pack) -> dict[str, Json]:
    """By id, for the cards that differ: `status` is "new" or "changed", and `was` is the original text."""
    firsts = {card.id: _columns(card) for card in original.cards}
    return _compare(session, pack_id, firsts, None)


def changed_in_history(session: Session, pack_id: str) -> dict[str, Json]:
    """The same, for a pack with no shipped original. A card's is the earliest that undo remembers."""
    firsts: dict[str, Json] = {}
    added = set()
    for step in steps_in(session, [pack_id]):
        for change in () if step.undone else step.changes:
            if change["kind"] == "card" and change["id"] not in firsts:
                firsts[change["id"]] = change["before"] or change["after"]
                if not change["before"]:
                    added.add(change["id"])
    return _compare(session, pack_id, firsts, added)


def _columns(card: Card) -> Json:
    words = {"suits": list(card.suits), "unless": list(card.unless)}
    return {"text": card.text, "rating": card.rating, "marks": dict(card.marks), **words}


def _compare(
    session: Session, pack_id: str, firsts: Mapping[str, Json], added: set[str] | None
) -> dict[str, Json]:
    """Without `added`, a card is new if it has no first state."""
    found: dict[str, Json] = {}
    for row in session.execute(select(*CardRow.__table__.columns).filter_by(pack_id=pack_id)).mappings():
        first = firsts.get(row["id"])
        if first and _differs(first, dict(row)):
            found[row["id"]] = {"status": "changed", "was": first["text"]}
        elif not first if added is None else row["id"] in added:
            found[row["id"]] = {"status": "new"}
    return found


def _differs(first: Json, now: Json) -> bool:
    # A step from before there were ratings has none.
    return any(first.get(name, "") != now[name] for name in _COMPARED) or first["marks"] != now["marks"]
