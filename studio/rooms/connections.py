"""What the stored connections say about a room's members."""

from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import Session

from studio.storage.prepared import Prepared
from studio.storage.rows import ConnectionRow

_ROUND_TRIP = Prepared(
    select(func.min(ConnectionRow.round_trip_ms)).where(
        ConnectionRow.room_id == bindparam("room"), ConnectionRow.member == bindparam("member")
    )
)


def round_trip_ms(session: Session, room_id: str, member: str) -> float:
    return _ROUND_TRIP.scalar(session, room=room_id, member=member) or 0.0


def connected_members(session: Session, room_id: str) -> set[str]:
    return set(session.scalars(select(ConnectionRow.member).where(ConnectionRow.room_id == room_id)))
