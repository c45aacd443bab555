"""Adding drawn faces to a pack, and drawing them again. Their tiles are already in the image store."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from studio.drawing.values import Described
from studio.errors import Conflict
from studio.library.editing import one_step
from studio.library.faces import Picture, add_faces, change_face, check_room, free_name, picture_columns
from studio.pack import limits
from studio.pack.text import checked, counted
from studio.pack.wording import quoted
from studio.storage.rows import FaceRow


@dataclass(frozen=True, slots=True)
class Drawn:
    image: str
    described: Described

    @property
    def picture(self) -> Picture:
        return Picture(self.image, drawing=self.described.choices)


class RedrawnElsewhere(Conflict):
    """The face's picture is no longer the one that the maker opened."""

    def __init__(self, row: FaceRow) -> None:
        super().__init__(f"The picture of {quoted(row.name)} was changed somewhere else.")
        self.details = {"theirs": row.image if row.drawing else None}


def add_drawn(session: Session, pack_id: str, people: Sequence[tuple[str, Drawn]]) -> list[str]:
    """One undo step; gives the new ids. A picture that the pack has is left out, so twice counts once."""
    ids: list[str] = []
    with one_step(session, pack_id) as edit:
        new = {each.image: (name, each) for name, each in people if not twin_of(session, pack_id, each.image)}
        if new:
            check_room(edit.count(FaceRow), len(new))
        for name, drawn in new.values():
            name = free_name(session, pack_id, checked(name, "A name", limits.MAX_NAME_CHARS))
            ids += add_faces(session, pack_id, [drawn.picture], name)
            words = {"tags": drawn.described.tags, "traits": drawn.described.traits, "fully_tagged": True}
            change_face(session, pack_id, ids[-1], words)
            edit.label = f"draw {name if len(new) == 1 else counted(len(new), 'face')}"
    return ids


def twin_of(session: Session, pack_id: str, image: str) -> FaceRow | None:
    return session.scalar(select(FaceRow).filter_by(pack_id=pack_id, image=image).limit(1))


def redraw(
    session: Session, pack_id: str, face_id: str, drawn: Drawn, old: Described, was: str, name: str | None
) -> None:
    """The same person in another drawing. `was` is the tile that the maker opened, and `old` its drawing."""
    with one_step(session, pack_id) as edit:
        row, new = edit.get(FaceRow, face_id), drawn.described
        edit.label = f"{'redraw' if new != old else 'rename'} {row.name}"
        if row.drawing != new.choices and (row.image != was or not row.drawing):
            raise RedrawnElsewhere(row)
        if new != old and row.drawing != new.choices:
            if (twin := twin_of(session, pack_id, drawn.image)) and twin is not row:
                raise already_there(twin)
            words = {
                "tags": _following(row.tags, old.tags, new.tags),
                "traits": _traits_following(row.traits, old.traits, new.traits),
            }
            edit.change(row, picture_columns(edit, face_id, drawn.picture) | words)
        if name is not None:
            change_face(session, pack_id, face_id, {"name": name})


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
