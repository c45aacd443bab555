"""Taking a person, or a whole pack, out of stored matches.

It knows no game. In a match's JSON, an object with a `name` and an `image` is a face, and `_PROSE` names
the fields that hold sentences. Ids and the order of moves stay, so the match replays as it did.
"""

from collections.abc import Collection, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session, undefer

from studio.pack.mentions import Mentions
from studio.pack.values import REMOVED_TILE, Card, Face
from studio.rooms import avatars
from studio.rooms.card_sets import CARD_SET, drop_unused_card_sets, keep_card_set
from studio.rooms.feed import Feed
from studio.rooms.learning import learn
from studio.storage.rows import CardSetRow, MatchImageRow, MatchRow, MoveRow, RoomRow
from studio.storage.rows.base import Json

REMOVED_NAME = "Removed"
_PROSE = ("text", "reading", "bio")


@dataclass(frozen=True, slots=True)
class Redaction:
    tiles: Collection[str]
    """A face that was dealt with one of these is the person."""
    dealt_as: Collection[tuple[str, str]] = ()
    """So is one with this name and tile, though the tile stays for someone else."""
    face_ids: Mapping[str, Collection[str]] = field(default_factory=dict)
    """Their faces, by the id of each pack whose matches may speak of them."""
    names: Collection[str] = ()
    replaced: Mapping[str, str] = field(default_factory=dict)
    """Other people's tiles, each with the one that takes its place."""


def lock_rooms(session: Session) -> None:
    """Call it before locking any pack: a match that ends takes the two in that order."""
    session.execute(select(RoomRow.id).order_by(RoomRow.id).with_for_update())


def matches_showing(session: Session, tiles: Collection[str]) -> set[str]:
    return set(session.scalars(select(MatchImageRow.match_id).where(MatchImageRow.image.in_(tiles))))


def redact_matches(session: Session, feed: Feed, redaction: Redaction) -> None:
    """Past matches and avatars too. Every room that had one changed is drawn afresh."""
    avatars.redact(session, feed, redaction.tiles, redaction.face_ids, redaction.replaced)
    shown = matches_showing(session, {*redaction.tiles, *redaction.replaced})
    touched = select(MatchRow).where(MatchRow.id.in_(shown) | MatchRow.pack_id.in_(redaction.face_ids))
    rows = session.scalars(touched.options(undefer(MatchRow.evidence))).all()
    for room_id in sorted({row.room_id for row in rows if _redact(session, row, redaction)}):
        session.execute(update(RoomRow).where(RoomRow.id == room_id).values(version=RoomRow.version + 1))
        feed.announce(session, room_id)
    drop_unused_card_sets(session)


def _redact(session: Session, row: MatchRow, redaction: Redaction) -> bool:
    """Whether its players could see a difference."""
    deal = deepcopy(row.setup["deal"])
    faces = list(_faces_in(deal))
    tiles = {face["image"] for face in faces}
    ids = {*_replace_faces(faces, redaction), *redaction.face_ids.get(row.pack_id or "", ())}
    _swap_images(session, row.id, tiles, {face["image"] for face in faces})
    # Without Will, a card keeps its "will". What people type has no such care for capitals.
    written, typed = Mentions(redaction.names, any_case=False), Mentions(redaction.names)
    deal = _scrubbed(deal, written, ids)
    if row.evidence:
        row.evidence = _scrubbed_evidence(session, row.evidence, written, typed, ids)
    changed: bool = deal != row.setup["deal"]
    for logged in session.scalars(select(MoveRow).filter_by(match_id=row.id)):
        if (move := _scrubbed(logged.move, typed, ())) != logged.move:
            logged.move, changed = move, True
    if changed:
        # A changed setup tells caches and pages to start again.
        row.setup = row.setup | {"deal": deal, "redactions": row.setup.get("redactions", 0) + 1}
    return changed


def _faces_in(value: Any) -> Iterator[Json]:
    if isinstance(value, dict) and "name" in value and "image" in value:
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _faces_in(each)


def _replace_faces(faces: list[Json], redaction: Redaction) -> list[str]:
    """In place. Gives the ids of those that were the person."""
    ids = []
    for face in faces:
        if face["image"] in redaction.tiles or (face["name"], face["image"]) in redaction.dealt_as:
            taken = {each["name"] for each in faces}
            names = (f"{REMOVED_NAME} {number}" if number > 1 else REMOVED_NAME for number in count(1))
            blank = Face(face.get("id", ""), next(name for name in names if name not in taken), REMOVED_TILE)
            face.update({key: value for key, value in blank.to_json().items() if key in face})
            ids.append(blank.id)
        face["image"] = redaction.replaced.get(face["image"], face["image"])
    return ids


def _swap_images(session: Session, match_id: str, before: set[str], after: set[str]) -> None:
    if before != after:
        gone = MatchImageRow.image.in_(before - after)
        session.execute(delete(MatchImageRow).where(MatchImageRow.match_id == match_id, gone))
        session.add_all(MatchImageRow(match_id=match_id, image=tile) for tile in after - before)


def _scrubbed(value: Any, names: Mentions, face_ids: Collection[str], key: str = "") -> Any:
    """A copy without the names in its sentences, or the marks and drawings of these faces."""
    if isinstance(value, str):
        return names.blanked(value) if key in _PROSE else value
    if isinstance(value, list):
        return [_scrubbed(each, names, face_ids) for each in value]
    if not isinstance(value, dict):
        return value
    if key in ("marks", "drawings"):
        return _without(value, face_ids)
    return {name: _scrubbed(each, names, face_ids, name) for name, each in value.items()}


def _scrubbed_evidence(
    session: Session, evidence: Json, written: Mentions, typed: Mentions, face_ids: Collection[str]
) -> Json:
    played = {
        question: _without(tallies, face_ids)
        for question, tallies in evidence["played"].items()
        if not typed.found_in(question)
    }
    scrubbed: Json = _scrubbed(evidence | {"played": {}}, written, face_ids) | {"played": played}
    if card_set := session.get(CardSetRow, evidence.get(CARD_SET, "")):
        # Other matches share the set, and it is named for its contents.
        cards = _scrubbed(card_set.cards["cards"], written, face_ids)
        if cards != card_set.cards["cards"]:
            scrubbed[CARD_SET] = keep_card_set(session, [Card.from_json(card) for card in cards])
    return scrubbed


def _without(by_face: Json, face_ids: Collection[str]) -> Json:
    return {face_id: value for face_id, value in by_face.items() if face_id not in face_ids}


def rooms_showing(session: Session, pack_ids: Collection[str]) -> dict[str, str | None]:
    """The rooms whose present match was dealt from one of these packs, each with that pack."""
    present = MatchRow.id == RoomRow.state["match_id"].as_string()
    rooms = select(RoomRow.id, MatchRow.pack_id).join(MatchRow, present).where(MatchRow.pack_id.in_(pack_ids))
    return dict(session.execute(rooms).all())


def drop_matches(session: Session, feed: Feed, pack_ids: Collection[str]) -> tuple[int, set[str]]:
    """Delete these packs' matches, and close the rooms that show one. Gives how many, and their tiles."""
    rooms = list(rooms_showing(session, pack_ids))
    going = MatchRow.pack_id.in_(pack_ids) | MatchRow.room_id.in_(rooms)
    tiles = set(session.scalars(select(MatchImageRow.image).join(MatchRow).where(going)))
    learn(session, MatchRow.room_id.in_(rooms))
    session.execute(delete(MatchRow).where(going))
    session.execute(delete(RoomRow).where(RoomRow.id.in_(rooms)))
    drop_unused_card_sets(session)
    for room_id in rooms:
        feed.announce(session, room_id)
    return len(rooms), tiles | avatars.drop_those_of(session, feed, pack_ids)
