"""The cards that the computer compares typed questions with: all of the pack's, not only those dealt.

A library's pack is read as it is now. One that is played straight from a file has no rows, so its cards
are stored once, as a set, for all the matches dealt from it. Release 1.1.0 did so for every pack.
"""

import hashlib
import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import Text, cast, delete, select
from sqlalchemy.orm import Session

from studio.pack.values import Card
from studio.storage.card_values import card_of
from studio.storage.database import Database, lock
from studio.storage.json_text import json_text
from studio.storage.rows import CardRow, CardSetRow, MatchRow, PackRow

CARD_SET = "card_set"
"""The key by which a match's evidence names its set."""
NAMED_SET = MatchRow.evidence[CARD_SET].as_string()


def keep_card_set(session: Session, cards: Sequence[Card]) -> str:
    """Gives its id."""
    listed = {"cards": [card.to_json() for card in cards]}
    set_id = hashlib.sha256(json.dumps(listed).encode()).hexdigest()[:32]
    lock(session, "card sets")
    session.merge(CardSetRow(id=set_id, cards=listed))
    return set_id


def card_set_text(session: Session, set_id: str) -> str | None:
    return session.scalar(select(cast(CardSetRow.cards, Text)).where(CardSetRow.id == set_id))


def pack_cards_text(db: Database, pack_id: str) -> str:
    """A library's pack in the form of a set. It is empty if the pack has gone."""
    with db.read() as session:
        stamp = session.execute(select(PackRow.revision, PackRow.updated_at).filter_by(id=pack_id)).first()
    return _cards_at(db, pack_id, tuple(stamp or ()))


@lru_cache(maxsize=8)
def _cards_at(db: Database, pack_id: str, _stamp: tuple[object, ...]) -> str:
    query = select(*CardRow.__table__.columns).filter_by(pack_id=pack_id).order_by(CardRow.position)
    with db.read() as session:
        rows: Sequence[Any] = session.execute(query).all()
    return json_text({"cards": [card_of(row, None).to_json() for row in rows]})


def drop_unused_card_sets(session: Session) -> None:
    lock(session, "card sets")
    used = select(NAMED_SET).where(NAMED_SET.is_not(None))
    session.execute(delete(CardSetRow).where(CardSetRow.id.not_in(used)))
