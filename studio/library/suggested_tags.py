"""Recording the author's verdicts on suggested tags."""

from collections.abc import Mapping

from sqlalchemy.orm import Session

from studio.library.contents import face_of
from studio.library.editing import editing
from studio.pack.fits import has_word
from studio.pack.text import checked_words
from studio.storage.rows import FaceRow


def settle_tags(session: Session, pack_id: str, verdicts: Mapping[str, Mapping[str, bool]]) -> None:
    """By face id, then tag, as one undo step. What the author has said meanwhile stands."""
    with editing(session, pack_id, "confirm suggested tags") as edit:
        for row in edit.rows(FaceRow, verdicts):
            face = face_of(row)
            unsaid = {
                tag: has
                for word, has in verdicts[row.id].items()
                for tag in checked_words([word])
                if has_word(face, tag) is None
            }
            tags = checked_words([*row.tags, *(tag for tag, has in unsaid.items() if has)])
            edit.change(row, {"tags": list(tags), "reviewed": list(checked_words([*row.reviewed, *unsaid]))})
