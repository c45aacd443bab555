"""Packs, their faces and cards, and the history of edits."""

from typing import Any

from sqlalchemy import ForeignKey, Index, false, true
from sqlalchemy.orm import Mapped, mapped_column

from studio.storage.rows.base import Json, Row


def pack_key() -> Mapped[str]:
    return mapped_column(ForeignKey("packs.id", ondelete="CASCADE"), primary_key=True, sort_order=-1)


class PackRow(Row):
    __tablename__ = "packs"

    id: Mapped[str] = mapped_column(primary_key=True)
    slug: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    description: Mapped[str]
    content_note: Mapped[str]
    audience: Mapped[str] = mapped_column(default="", server_default="")
    author: Mapped[str] = mapped_column(default="", server_default="")
    version: Mapped[str] = mapped_column(default="", server_default="")
    licence: Mapped[str] = mapped_column(default="", server_default="")
    cover: Mapped[list[str]] = mapped_column(default=list, server_default="[]")
    """The ids of the faces that were chosen for it. A deleted face's stays, in case undo brings it back."""
    printed_words: Mapped[Json] = mapped_column(default=dict, server_default="{}")
    revision: Mapped[int]
    """Rises with every edit, undo and redo."""
    recent: Mapped[list[Any]]
    """What the last few revisions touched, oldest first, so that an open editor can catch up cheaply."""
    bundled: Mapped[str | None]
    """For a bundled pack, the name of its folder in packs/."""
    bundled_digest: Mapped[str | None]
    """Identifies the shipped contents that this copy started from."""
    bundled_stamp: Mapped[str | None]
    """Identifies the shipped files as they were at the last start, which need not be read again."""
    created_at: Mapped[float]
    updated_at: Mapped[float]
    binned_at: Mapped[float | None]


class FaceRow(Row):
    __tablename__ = "faces"
    __table_args__ = (Index(None, "pack_id", "position"),)

    pack_id: Mapped[str] = pack_key()
    id: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[int]
    name: Mapped[str]
    image: Mapped[str] = mapped_column(index=True)
    bio: Mapped[str]
    tags: Mapped[list[str]]
    traits: Mapped[list[str]]
    fully_tagged: Mapped[bool]
    reviewed: Mapped[list[str]]
    always_dealt: Mapped[bool] = mapped_column(default=False, server_default=false())
    photo: Mapped[str | None] = mapped_column(index=True)
    """The working copy that the tile was cut from. It is never exported."""
    source: Mapped[Json | None]
    """About that photo and the crop."""
    person: Mapped[str | None]
    """For a spare photo or an alter ego, the id of the person's main face."""
    in_play: Mapped[bool] = mapped_column(default=True, server_default=true())
    """Only these rows are the pack's faces. The rest are spare photos, and people who were left out."""
    apart: Mapped[list[str]] = mapped_column(default=list, server_default="[]")
    """Marks of the owner's corrections: two people who share one are not the same."""
    drawing: Mapped[Json | None]
    """The character maker's choices, if the tile was drawn."""
    renewed_at: Mapped[float | None]
    """When it became someone else. Matches dealt before then teach nothing about it."""


class CardRow(Row):
    __tablename__ = "cards"
    __table_args__ = (Index(None, "pack_id", "position"), Index(None, "pack_id", "repeat_key"))

    pack_id: Mapped[str] = pack_key()
    id: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[int]
    text: Mapped[str]
    repeat_key: Mapped[str]
    suits: Mapped[list[str]]
    unless: Mapped[list[str]]
    marks: Mapped[Json]
    rating: Mapped[str] = mapped_column(default="", server_default="")
    borrowed: Mapped[bool] = mapped_column(default=False, server_default=false())
    fitted_text: Mapped[str | None]
    """The text that its fits were made for, where it has been reworded since."""
    in_doubt: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Whether that was a rewrite, and the owner has yet to say if it is the same joke."""


class EditRow(Row):
    __tablename__ = "edits"
    __table_args__ = (Index(None, "pack_id", "undone", "number"),)

    pack_id: Mapped[str] = pack_key()
    number: Mapped[int] = mapped_column(primary_key=True)
    label: Mapped[str]
    undone: Mapped[bool]
    changes: Mapped[list[Any]] = mapped_column(deferred=True)
    """`{"kind", "id", "before", "after"}` for each row: its columns, or null where it did not exist."""
    key: Mapped[str | None]
    """Names the step to a page. Its number would not do, since an undone step's is used again."""
    reverses: Mapped[int | None]
    """The number of the earlier step that this one takes back."""
    sending: Mapped[Json | None]
    """For a copy or a move between packs, what ties this step to the other pack's."""
