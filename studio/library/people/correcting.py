"""The owner's say about who is who. Each function is one undo step."""

from collections.abc import Collection, Sequence

from sqlalchemy.orm import Session

from studio.errors import Conflict, NotFound, StudioError
from studio.library.editing import Edit, editing
from studio.library.faces import check_room, next_placeholder
from studio.library.forgetting import forget_faces
from studio.library.people.joining import best_of, join, swap_pictures
from studio.library.people.person import Person, note, person_of, real_name, source_of
from studio.library.people.vectors import readings_in
from studio.pack.values import new_id
from studio.storage.rows import FaceRow


def merge_people(session: Session, pack_id: str, face_ids: Sequence[str]) -> str:
    """Make these faces one, with the rest as its spare photos. Gives its id. Done twice, it counts once."""
    with editing(session, pack_id, "") as edit:
        rows = _all_of(edit, face_ids)
        people = list({each.main.id: each for each in (person_of(session, row) for row in rows)}.values())
        if not any(person.in_play for person in people):
            check_room(edit.count(FaceRow), 1)
        main = join(edit, people, readings_in(session, pack_id)) if len(people) > 1 else people[0].main
        for row in rows:
            edit.change(row, {"in_play": row is main})
        edit.change(main, {"in_play": True})
        note(edit, main, to_review=False)
        edit.label = f"merge the photos of {main.name}"
    return main.id


def part_photos(
    session: Session, pack_id: str, face_id: str, images: Collection[str], *, forget: bool = False
) -> str:
    """Make some of a person's tiles someone else, whom no grouping will join to them. Gives their id.

    With `forget`, if the tile on show is one of them, what was known of the face is cleared.
    """
    with editing(session, pack_id, "") as edit:
        person = person_of(session, edit.get(FaceRow, face_id))
        main, readings = person.main, readings_in(session, pack_id)
        staying = [row for row in person.rows if row.image not in images]
        if not images or not {row.image for row in person.rows}.issuperset(images):
            raise Conflict(f"The photos of {main.name} have just changed somewhere else. Look again.")
        if not staying:
            raise StudioError(f"Leave at least one photo with {main.name}.")
        if main.image in images:
            if forget:
                forget_faces(edit, [main])
            swap_pictures(
                edit, main, best_of([row for row in staying if not row.in_play] or staying, readings)
            )
        _match_names_to_photos(edit, person, images)
        leaving = [row for row in person.rows if row.image in images]
        other = min(leaving, key=lambda row: (row.in_play, real_name(row) is None, row.position))
        check_room(edit.count(FaceRow), 0 if any(row.in_play for row in leaving) else 1)
        was_alter_ego = other.in_play
        for row in leaving:
            edit.change(row, {"person": None if row is other else other.id, "in_play": row is other})
        if was_alter_ego or real_name(other) == person.name:
            edit.change(other, {"name": next_placeholder(edit), "always_dealt": False})
        swap_pictures(edit, other, best_of(leaving, readings))
        _mark_apart(edit, main, other)
        edit.label = f"part photos from {main.name}"
    return other.id


def keep_apart(session: Session, pack_id: str, face_id: str, other_id: str) -> None:
    """The answer “no” to a close call."""
    with editing(session, pack_id, "") as edit:
        one, other = (person_of(session, row) for row in _all_of(edit, [face_id, other_id]))
        if one.main is other.main:
            raise Conflict("Those two have just been merged somewhere else.")
        if not one.apart & other.apart:
            _mark_apart(edit, one.main, other.main)
        edit.label = f"tell {one.main.name} from {other.main.name}"


def show_photo(session: Session, pack_id: str, face_id: str, image: str) -> None:
    """Swap a face's tile for one of the person's spares. Done twice, it counts once."""
    with editing(session, pack_id, "") as edit:
        face = edit.get(FaceRow, face_id)
        edit.label = f"use another photo of {face.name}"
        if face.image != image:
            spare = next((row for row in person_of(session, face).spares if row.image == image), None)
            if spare is None:
                raise NotFound(f"That photo is no longer a spare of {face.name}.")
            swap_pictures(edit, face, spare)
        note(edit, face, chosen=True)


def set_in_play(session: Session, pack_id: str, face_id: str, in_play: bool) -> None:
    """Leave a person out, alter egos and all, or bring them in. Their photos stay either way."""
    with editing(session, pack_id, "") as edit:
        person = person_of(session, edit.get(FaceRow, face_id))
        edit.label = f"{'bring in' if in_play else 'leave out'} {person.main.name}"
        if in_play and not person.in_play:
            check_room(edit.count(FaceRow), 1)
        for row in [person.main] if in_play else person.rows:
            edit.change(row, {"in_play": in_play})
        note(edit, person.main, to_review=False, chosen=True, left_out=not in_play)


def mark_seen(session: Session, pack_id: str, face_ids: Collection[str]) -> None:
    """The owner has looked at these photos. The ones on show stay on show when better ones arrive."""
    with editing(session, pack_id, "check the people") as edit:
        for row in edit.rows(FaceRow, face_ids):
            if source_of(row).get("to_review"):
                note(edit, row, to_review=False, chosen=row.in_play)


def _match_names_to_photos(edit: Edit, person: Person, leaving: Collection[str]) -> None:
    """A merged face keeps its words while swaps move its photo. Put the two on one side of a parting."""
    for face in person.spares:
        holder = next((row for row in person.rows if source_of(row).get("shown_by") == face.id), face)
        if real_name(face) is None or (face.image in leaving) == (holder.image in leaving):
            continue
        if holder.in_play or holder is person.main:
            edit.change(face, {"name": next_placeholder(edit), "bio": "", "tags": [], "traits": []})
        else:
            swap_pictures(edit, face, holder)


def _all_of(edit: Edit, face_ids: Sequence[str]) -> list[FaceRow]:
    return [edit.get(FaceRow, face_id) for face_id in face_ids]


def _mark_apart(edit: Edit, one: FaceRow, other: FaceRow) -> None:
    mark = new_id()
    for row in (one, other):
        edit.change(row, {"apart": [*row.apart, mark]})
