"""The face of the pack that stands for a member.

A guest sees only the faces that bear their name or have been dealt in the room, unless the host shows all.
"""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from studio.errors import Conflict, NotFound, StudioError
from studio.pack.text import repeat_key
from studio.rooms.drivers import DRIVERS
from studio.rooms.drivers.base import SHOW_FACES
from studio.rooms.feed import Feed
from studio.rooms.room import Room
from studio.storage.rows import FaceRow, MatchImageRow, MatchRow, RoomRow
from studio.storage.rows.base import Json


@dataclass(frozen=True, slots=True)
class Offer:
    id: str
    name: str
    image: str
    yours: bool
    """It bears the member's name."""
    taken: bool


def shows_all(room: Room, is_host: bool) -> bool:
    return DRIVERS[room.game].avatars and (is_host or bool(room.settings.get(SHOW_FACES.name)))


def offered(
    session: Session, room: Room, member: str, is_host: bool, image: str | None = None
) -> list[Offer]:
    """What this member may choose from, their namesakes first. With `image`, only the faces that have it."""
    if not DRIVERS[room.game].avatars or not (is_host or member in room.members):
        return []
    dealt = select(MatchImageRow.image).join(MatchRow).where(MatchRow.room_id == room.id)
    faces = select(FaceRow.id, FaceRow.name, FaceRow.image, FaceRow.image.in_(dealt))
    faces = faces.where(FaceRow.pack_id == room.pack_id, FaceRow.in_play).order_by(FaceRow.position)
    own_name = room.members[member].name if member in room.members else ""
    taken = {each.face for key, each in room.members.items() if key != member}
    offers = []
    for face_id, name, tile, seen in session.execute(faces.where(FaceRow.image == image) if image else faces):
        yours = _same_person(own_name, name)
        if yours or seen or shows_all(room, is_host):
            offers.append(Offer(face_id, name, tile, yours, face_id in taken))
    return sorted(offers, key=lambda offer: not offer.yours)


def may_see(session: Session, room: Room, member: str, is_host: bool, image: str) -> bool:
    worn = any(each.avatar == image for each in room.members.values())
    return worn or bool(offered(session, room, member, is_host, image))


def choose(session: Session, room: Room, member: str, is_host: bool, face_id: str | None) -> None:
    if member not in room.members:
        raise StudioError("Only someone who has joined can have a face.")
    wearer = room.members[member]
    if face_id is None:
        wearer.face = wearer.avatar = None
        return
    offer = next((each for each in offered(session, room, member, is_host) if each.id == face_id), None)
    if offer is None:
        raise NotFound("That face is not one that you can pick here.")
    if offer.taken:
        raise Conflict(f"Someone has already picked {offer.name}.")
    wearer.face, wearer.avatar = offer.id, offer.image


def clear(room: Room) -> None:
    for member in room.members.values():
        member.face = member.avatar = None


def worn(session: Session) -> set[str]:
    """The tiles that are anyone's avatar, in any room."""
    states = session.scalars(select(RoomRow.state))
    return {member["avatar"] for state in states for member in _wearers(state)}


def redact(
    session: Session,
    feed: Feed,
    tiles: Collection[str],
    face_ids: Mapping[str, Collection[str]],
    replaced: Mapping[str, str],
) -> None:
    """Take away the avatars with these tiles or, by pack, these faces. Others get their replacement."""

    def kept(pack_id: str, member: Json) -> str | None:
        gone = member["avatar"] in tiles or member.get("face") in face_ids.get(pack_id, ())
        return None if gone else replaced.get(member["avatar"], member["avatar"])

    _rewrite(session, feed, kept)


def drop_those_of(session: Session, feed: Feed, pack_ids: Collection[str]) -> set[str]:
    """Take away the avatars from these packs. Gives their tiles."""
    return _rewrite(session, feed, lambda pack_id, member: None if pack_id in pack_ids else member["avatar"])


def _rewrite(session: Session, feed: Feed, kept: Callable[[str, Json], str | None]) -> set[str]:
    """On the stored JSON, so that a room which cannot be loaded loses them too. Gives the tiles that went."""
    gone: set[str] = set()
    for room_id, state in session.execute(select(RoomRow.id, RoomRow.state).order_by(RoomRow.id)).all():
        changed = False
        for member in _wearers(state):
            if (tile := kept((state.get("pack") or {}).get("id", ""), member)) != member["avatar"]:
                gone.add(member["avatar"])
                member.update(avatar=tile, face=tile and member.get("face"))
                changed = True
        if changed:
            saving = update(RoomRow).where(RoomRow.id == room_id)
            session.execute(saving.values(state=state, version=RoomRow.version + 1))
            feed.announce(session, room_id)
    return gone


def _wearers(state: object) -> list[Json]:
    members = state.get("members") if isinstance(state, dict) else None
    listed = members.values() if isinstance(members, dict) else ()
    return [each for each in listed if isinstance(each, dict) and isinstance(each.get("avatar"), str)]


def _same_person(typed: str, name: str) -> bool:
    """“Dot” and “dot p” may be “Dot Pike”, and “Dot” may be “Auntie Dot”."""
    given, words = (re.findall(r"\w+", repeat_key(each)) for each in (typed, name))
    return bool(given) and (given == words or (len(given[0]) > 1 and given[0] in words))
