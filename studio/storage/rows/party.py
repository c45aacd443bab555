"""A pack's link for guests, and what they send through it."""

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from studio.storage.rows.base import Json, Row
from studio.storage.rows.library import pack_key


class PartyLinkRow(Row):
    __tablename__ = "party_links"

    pack_id: Mapped[str] = pack_key()
    token: Mapped[str] = mapped_column(unique=True)
    """Unguessable: knowing it is the invitation."""
    open: Mapped[bool]


class ContributionRow(Row):
    """A guest's face or joke."""

    __tablename__ = "contributions"
    __table_args__ = (Index(None, "pack_id", "guest"),)

    id: Mapped[str] = mapped_column(primary_key=True)
    pack_id: Mapped[str] = mapped_column(ForeignKey("packs.id", ondelete="CASCADE"))
    guest: Mapped[str]
    """Stands for the sender's browser."""
    kind: Mapped[str]
    status: Mapped[str]
    text: Mapped[str]
    """A face's name, or the joke."""
    image: Mapped[str | None] = mapped_column(index=True)
    photo: Mapped[str | None] = mapped_column(index=True)
    source: Mapped[Json | None]
    """As a face's. Until a photo is sent, it has `crops` to choose from instead of `crop`."""
    fingerprint: Mapped[str | None] = mapped_column(deferred=True)
    drawing: Mapped[Json | None]
    """For a face that the guest drew: its `choices`, `tags` and `traits`."""
    note: Mapped[str | None]
    """Why the owner's last try at accepting it failed."""
    step: Mapped[int | None]
    """The number of the edit that accepted it."""
    sent_at: Mapped[float]
