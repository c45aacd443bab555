"""Adding drawn faces to a pack, and drawing them again. Their tiles are already in the image store."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from studio.drawing.values import Described
from studio.errors import Conflict
from studio.library.editing import Edit, editing, in_pack, one_step
from studio.library.faces import Picture, change_face, insert_faces, name_unlike, picture_columns
from studio.library.forgetting import marked_cards
from studio.library.lessons import lessons_where
from studio.library.people.replacing import vacate
from studio.pack import limits
from studio.pack.text import checked, checked_words, counted
from studio.pack.values import Face, new_id
from studio.pack.wording import quoted
from studio.storage.rows import FaceRow, LessonRow
from studio.storage.rows.base import Json


@dataclass(frozen=True, slots=True)
class Drawn:
    image: str
    described: Described

    @property
    def picture(self) -> Picture:
        return Picture(self.image, drawing=self.described.choices)


class SamePerson(Conflict):
    """The new drawing may be of someone else, and the owner must say."""

    def __init__(self, row: FaceRow) -> None:
        super().__init__(
            f"Is this still {quoted(row.name)}? "
            "Someone else starts afresh, without their name, bio, tags, picked cards or lessons."
        )
        self.details = {"asks": "same"}


class RedrawnElsewhere(Conflict):
    """The face's picture is no longer the one that the maker opened."""

    def __init__(self, row: FaceRow) -> None:
        super().__init__(f"The picture of {quoted(row.name)} was changed somewhere else.")
        self.details = {"theirs": row.image if row.drawing else None}


def add_drawn(session: Session, pack_id: str, people: Sequence[tuple[str, Drawn]]) -> list[str]:
    """One undo step; gives the new ids. A picture that the pack has is left out, so twice counts once."""
    # Matches wait for this transaction, so it asks nothing of the database for each face.
    with editing(session, pack_id, "") as edit:
        pictures = set(session.scalars(select(FaceRow.image).filter_by(pack_id=pack_id)))
        names = set(session.scalars(select(FaceRow.name).where(in_pack(FaceRow, pack_id))))
        new = {drawn.image: (name, drawn) for name, drawn in people if drawn.image not in pictures}
        faces = []
        for name, drawn in new.values():
            names.add(name := name_unlike(names, checked(name, "A name", limits.MAX_NAME_CHARS)))
            tags, traits = checked_words(drawn.described.tags), checked_words(drawn.described.traits)
            faces.append((Face(new_id(), name, "", "", tags, traits, fully_tagged=True), drawn.picture))
        rows = insert_faces(edit, faces) if faces else []
        edit.label = f"draw {rows[0].name if len(rows) == 1 else counted(len(rows), 'face')}"
    return [row.id for row in rows]


def twin_of(session: Session, pack_id: str, image: str) -> FaceRow | None:
    return session.scalar(select(FaceRow).filter_by(pack_id=pack_id, image=image).limit(1))


def redraw(
    session: Session,
    pack_id: str,
    face_id: str,
    drawn: Drawn,
    old: Described,
    was: str,
    name: str | None,
    same: bool | None = None,
) -> None:
    """`was` is the tile that the maker opened, and `old` its drawing.

    `same` says whether it is still the same person. Someone else starts afresh.
    """
    with one_step(session, pack_id) as edit:
        row, new = edit.get(FaceRow, face_id), drawn.described
        edit.label = f"{'redraw' if new != old else 'rename'} {row.name}"
        if row.drawing != new.choices and (row.image != was or not row.drawing):
            raise RedrawnElsewhere(row)
        if new != old and row.drawing != new.choices:
            if (twin := twin_of(session, pack_id, drawn.image)) and twin is not row:
                raise already_there(twin)
            if same is None and new.may_be_another(old) and _is_known(edit, row, old):
                raise SamePerson(row)
            words: Json = {
                "tags": _following(row.tags, old.tags, new.tags),
                "traits": _traits_following(row.traits, old.traits, new.traits),
            }
            if same is False:
                vacate(edit, row.id)
                words = {"tags": list(new.tags), "traits": list(new.traits), "fully_tagged": True}
            edit.change(row, picture_columns(edit, row.id, drawn.picture) | words)
        if name is not None:
            change_face(session, pack_id, row.id, {"name": name})


def _is_known(edit: Edit, row: FaceRow, old: Described) -> bool:
    """Whether the pack knows more of the face than its drawing says."""
    return bool(
        row.bio
        or {*row.tags, *row.traits} - {*old.tags, *old.traits}
        or any(row.id in card.marks for card in marked_cards(edit))
        or any(lessons_where(edit.session, edit.pack.id, LessonRow.face_id, [row.id]))
    )


def already_there(twin: FaceRow) -> Conflict:
    return Conflict(f"The pack already has this picture, as {quoted(twin.name)}. Change something first.")


def _following(words: list[str], old: Sequence[str], new: Sequence[str]) -> list[str]:
    """Only what differs between the two drawings changes, so the author's own words stay."""
    kept = [word for word in words if word in new or word not in old]
    result = [*kept, *(word for word in new if word not in old and word not in kept)][: limits.MAX_TAGS]
    # A hat that is put on and taken off again then leaves the list as it was.
    return sorted(result) if words == sorted(words) else result


def _traits_following(traits: list[str], old: Sequence[str], new: Sequence[str]) -> list[str]:
    """Traits that somebody chose outlast a new hat, but not a change of character."""
    if traits[: len(old)] == list(old):
        return list(dict.fromkeys([*new, *traits[len(old) :]]))[: limits.MAX_TAGS]
    mostly_the_same = 2 * len(set(old) & set(new)) >= len(old)
    return traits if mostly_the_same else _following(traits, old, new)
