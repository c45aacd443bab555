"""The computer's judgment in a match of Snap Judgments, as jobs for the computer pool."""

import json
import logging
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy import Text, cast, select
from sqlalchemy.orm import Session

from studio.errors import NotFound
from studio.games.base import Level
from studio.games.judgments import Move, View
from studio.opponent.debrief import TurnReview, debrief
from studio.opponent.describing.descriptions import is_bundled
from studio.opponent.evidence import Evidence, Judgment
from studio.opponent.explanation import Explanation, explain
from studio.opponent.fallback import unthinking_move
from studio.opponent.judge import Judge
from studio.opponent.photo_judge import open_photo_judge
from studio.opponent.player import choose_move
from studio.pack.ratings import ADULT, FAMILY, UNRATED, Limit
from studio.pack.values import Card, Face
from studio.photos.models import is_installed
from studio.rooms.card_sets import CARD_SET, NAMED_SET, card_set_text, keep_card_set, pack_cards_text
from studio.rooms.drivers.base import Dealt
from studio.settings import Settings
from studio.storage.rows import MatchRow
from studio.storage.rows.base import Json
from studio.timed_workers import NoAnswer

if TYPE_CHECKING:
    from studio.rooms.computer_pool import ComputerPool
    from studio.rooms.room_store import PlayablePack

log = logging.getLogger(__name__)

R = TypeVar("R")

_LIMIT = "limit"
"""In a match's evidence, which cards of its library pack the computer may read."""
_EVIDENCE = select(
    cast(MatchRow.evidence, Text),
    MatchRow.evidence["looks"].as_boolean(),
    NAMED_SET,
    MatchRow.evidence[_LIMIT, "rating"].as_string(),
    MatchRow.pack_id,
)


def looks_at(faces: Sequence[Face], settings: Settings) -> bool:
    return not all(face.fully_tagged for face in faces) and is_installed("siglip", settings.models)


def evidence_for(playable: "PlayablePack", dealt: Dealt, settings: Settings) -> Json:
    """Fixed at the deal, so that the computer judges alike from the first question to the last."""
    faces = [face for face in playable.pack.faces if face.image in dealt.images]
    ids = {face.id for face in faces}
    played = {
        key: {face: tally[face] for face in ids & tally.keys()} for key, tally in playable.played.items()
    }
    # The computer knows a bundled face by its tile.
    drawn = [face for face in faces if face.image in playable.drawings and not is_bundled(face)]
    return {
        **({"drawings": {face.id: playable.drawings[face.image] for face in drawn}} if drawn else {}),
        "looks": looks_at(faces, settings),
        "family_only": playable.pack.audience == FAMILY,
        "cards": [_about(card.to_json(), ids) for card in playable.pack.cards],
        "played": {key: tally for key, tally in played.items() if tally},
    }


def stored_evidence(session: Session, playable: "PlayablePack", dealt: Dealt, settings: Settings) -> Json:
    """As a match keeps it: with the cards that were dealt, and where to find the rest."""
    pack, ids = playable.pack, {card["id"] for card in dealt.deal["cards"]}
    dealt_only = replace(pack, cards=tuple(card for card in pack.cards if card.id in ids))
    evidence = evidence_for(replace(playable, pack=dealt_only), dealt, settings)
    if playable.slug is None:
        return evidence | {CARD_SET: keep_card_set(session, pack.cards)}
    limit = Limit(pack.audience or ADULT, any(card.rating == UNRATED for card in pack.cards))
    return evidence | {_LIMIT: asdict(limit)}


def _about(card: Json, faces: set[str]) -> Json:
    return card | {"marks": {face: card["marks"][face] for face in faces & card["marks"].keys()}}


@dataclass(frozen=True, slots=True)
class _Board:
    faces: tuple[Face, ...]


@dataclass(frozen=True, slots=True)
class _Brief:
    """All that a child needs. The evidence stays JSON text, which is cheap to send and to compare."""

    faces: tuple[Face, ...]
    evidence: str
    card_set: str | None
    """`None` in a match of release 1.0.0, whose evidence holds the cards."""
    folders: tuple[Path, Path, Path] | None = None


@lru_cache(maxsize=32)
def _judge(brief: _Brief) -> Judge:
    evidence, ids = json.loads(brief.evidence), {face.id for face in brief.faces}
    limit = Limit(**evidence.get(_LIMIT, {}))
    listed = json.loads(brief.card_set)["cards"] if brief.card_set else []
    by_id = {card["id"]: card for card in listed if limit.allows(card.get("rating", UNRATED))}
    # No edit changes a card that was dealt.
    by_id |= {card["id"]: card for card in evidence["cards"]}
    cards = tuple(Card.from_json(_about(card, ids)) for card in by_id.values())
    photo_judge = open_photo_judge(*brief.folders) if brief.folders else None
    family_only, drawings = evidence.get("family_only", False), evidence.get("drawings", {})
    return Judge(brief.faces, Evidence(cards, evidence["played"], photo_judge, family_only, drawings))


def _choose(brief: _Brief, view: View, level: Level, seed: int) -> Move:
    return choose_move(view, _judge(brief), level, Random(seed))


def _read(brief: _Brief, question: Card | str) -> Judgment:
    judge = _judge(brief)
    return judge.card(question) if isinstance(question, Card) else judge.question(question)


def _knows_nothing(brief: _Brief, view: View) -> bool:
    if brief.folders:
        return False
    described = sum(bool(face.tags or face.traits or face.reviewed) for face in brief.faces)
    return 2 * described < len(brief.faces) and not any(
        _judge(brief).card(card).can_tell for card in view.hand
    )


def _debrief(brief: _Brief, view: View) -> list[TurnReview]:
    return debrief(view, _judge(brief))


def _explain(brief: _Brief, view: View, seat: int) -> Explanation | None:
    return explain(view, _judge(brief), seat)


def choose(pool: "ComputerPool", match_id: str, view: View, level: Level, seed: int) -> Move:
    try:
        return _judged(pool, _choose, match_id, view, view, level, seed)
    except NoAnswer as error:
        log.warning("%s It moved without thinking.", error)
        return unthinking_move(view, Random(seed))


def read(pool: "ComputerPool", match_id: str, view: View, question: Card | str) -> Judgment:
    """How the computer would take a question. It is given the board and no secret."""
    return _judged(pool, _read, match_id, view, question, preview=True)


@lru_cache(maxsize=256)
def chances(pool: "ComputerPool", match_id: str, faces: tuple[Face, ...], question: str) -> tuple[float, ...]:
    """Of a "yes" for each face, for a game in which many computers judge the same question."""
    try:
        verdicts = _judged(pool, _read, match_id, _Board(faces), question).verdicts
    except NoAnswer as error:
        log.warning("%s It judged without thinking.", error)
        return tuple(Random(f"{question} {face.id}").random() for face in faces)
    return tuple(verdicts[face.id].chance for face in faces)


def knows_nothing(pool: "ComputerPool", match_id: str, view: View) -> bool:
    """Whether it has only hunches to play this board with."""
    return _judged(pool, _knows_nothing, match_id, view, view)


def review(pool: "ComputerPool", match_id: str, view: View) -> list[TurnReview]:
    return _judged(pool, _debrief, match_id, view, view)


def explanation(pool: "ComputerPool", match_id: str, view: View, seat: int) -> Explanation | None:
    return _judged(pool, _explain, match_id, view, view, seat)


def _judged(
    pool: "ComputerPool",
    job: Callable[..., R],
    match_id: str,
    view: View | _Board,
    *args: Any,
    preview: bool = False,
) -> R:
    with pool.store.db.read() as session:
        row = session.execute(_EVIDENCE.where(MatchRow.id == match_id)).one_or_none()
        if row is None:
            raise NotFound("This room has closed.")
        evidence, looks, set_id, limit, pack_id = row
        cards = set_id and card_set_text(session, set_id)
    if limit and pack_id:
        cards = pack_cards_text(pool.store.db, pack_id)
    brief = _Brief(view.faces, evidence, cards)
    with_photos = partial(job, replace(brief, folders=pool.store.siglip_folders), *args) if looks else None
    return pool.work_for(match_id, partial(job, brief, *args), with_photos, preview=preview)
