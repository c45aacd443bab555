"""Where a contribution stands. Undoing the edit that accepted it puts it back in the tray."""

from enum import StrEnum

from sqlalchemy import ColumnElement, and_, func, or_, select

from studio.storage.rows import ContributionRow, EditRow

ACCEPTING = "accept "
"""How the label of such an edit starts."""


class Kind(StrEnum):
    FACE = "face"
    JOKE = "joke"


class Status(StrEnum):
    DRAFT = "draft"
    """A photo that its guest has yet to crop, name and send. Only they can see it."""
    WAITING = "waiting"
    ACCEPTED = "accepted"
    REJECTED = "rejected"


def was_undone(pack_id: str) -> ColumnElement[bool]:
    """Accepted after the last acceptance that stands. One too old for the history stands for good."""
    mine = EditRow.pack_id == pack_id
    last = select(func.max(EditRow.number)).where(mine, ~EditRow.undone, EditRow.label.startswith(ACCEPTING))
    forgotten = select(func.min(EditRow.number) - 1).where(mine)
    standing = func.coalesce(last.scalar_subquery(), forgotten.scalar_subquery(), ContributionRow.step)
    return and_(ContributionRow.status == Status.ACCEPTED, ContributionRow.step > standing)


def in_tray(pack_id: str) -> ColumnElement[bool]:
    waiting = or_(ContributionRow.status == Status.WAITING, was_undone(pack_id))
    return and_(ContributionRow.pack_id == pack_id, waiting)
