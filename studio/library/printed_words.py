"""Editing the rules and headings that a pack is printed with."""

from collections.abc import Mapping

from sqlalchemy.orm import Session

from studio.library.editing import editing, require_unchanged
from studio.pack.printed_words import checked_phrase, in_full, only_own


def reword_print(
    session: Session, pack_id: str, words: Mapping[str, str], was: Mapping[str, str] | None = None
) -> None:
    """`was` holds the texts that the caller saw, so that no newer one is overwritten."""
    wanted = {key: checked_phrase(key, text) for key, text in words.items()}
    with editing(session, pack_id, "edit the printed rules") as edit:
        now = in_full(edit.pack.printed_words)
        require_unchanged(now, wanted, was)
        edit.change(edit.pack, {"printed_words": only_own(now | wanted)})


def reset_print(session: Session, pack_id: str) -> None:
    with editing(session, pack_id, "reset the printed rules") as edit:
        edit.change(edit.pack, {"printed_words": {}})
