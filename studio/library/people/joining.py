"""Making several people one, and showing another of their photos. These are parts of a larger edit."""

from collections import Counter
from collections.abc import Mapping, Sequence

from studio.library.editing import Edit
from studio.library.faces import PLACEHOLDER, Picture, picture_columns, rename_alter_egos
from studio.library.forgetting import marked_cards
from studio.library.people.choosing import merit_by
from studio.library.people.person import Person, note, source_of
from studio.pack.limits import MAX_TAGS
from studio.photos.values import Reading
from studio.storage.rows import FaceRow


def join(edit: Edit, people: Sequence[Person], readings: Mapping[str, Reading]) -> FaceRow:
    """Gives the main face. The others keep their names and tags as spares, for if they are parted again."""
    kept, *others = sorted(people, key=_claim, reverse=True)
    main, rows = kept.main, [row for person in people for row in person.rows]
    old_names = {person.main.name for person in people}
    in_play = _wanted(people)
    _inherit(edit, main, [person.main for person in others])
    edit.change(main, {"name": _joint_name(kept, others)})
    _gather(edit, kept, others, in_play)
    if any(row.in_play for row in rows if row is not main):
        for old_name in sorted(old_names - {main.name}):
            rename_alter_egos(edit, main, old_name)
    if main.photo and not main.tags and not source_of(main).get("chosen"):
        best = best_of([main, *(row for row in rows if not row.in_play)], readings)
        swap_pictures(edit, main, best)
    return main


def best_of(rows: Sequence[FaceRow], readings: Mapping[str, Reading]) -> FaceRow:
    return max(rows, key=lambda row: merit_by(readings, row))


def swap_pictures(edit: Edit, face: FaceRow, other: FaceRow) -> None:
    """Each row keeps its id and its words, so cards, lessons and links still mean the same person."""
    if face is other:
        return
    for row, picture in [(face, _picture_for(face, other)), (other, _picture_for(other, face))]:
        edit.change(row, picture_columns(edit, row.id, picture) | {"fully_tagged": False, "reviewed": []})


def _picture_for(row: FaceRow, giver: FaceRow) -> Picture:
    """A doubt is about the name, so it stays with the row."""
    doubt = {"doubtful_name": source_of(row).get("doubtful_name")}
    return Picture(giver.image, giver.photo, giver.source and giver.source | doubt, drawing=giver.drawing)


def _wanted(people: Sequence[Person]) -> bool:
    """A stranger who turns up twice is no stranger, unless the owner has said so."""
    kept_in = any(each.in_play and not each.unseen for each in people)
    return kept_in or not any(each.unwanted for each in people)


def _joint_name(kept: Person, others: Sequence[Person]) -> str:
    if kept.name is None:
        return next((person.name for person in others if person.name), kept.main.name)
    # "Dan 2" needs no number once Dan is the same person.
    return kept.name if any(person.main.name == kept.name for person in others) else kept.main.name


def _gather(edit: Edit, kept: Person, others: Sequence[Person], in_play: bool) -> None:
    """Tie every row to the main face. The other main faces become spares."""
    main, disproved = kept.main, _disproved([kept, *others])
    for person in others:
        note(edit, person.main, shown_by=person.main.id)
        edit.change(person.main, {"in_play": False})
    edit.change(main, {"in_play": in_play})
    for row in (row for person in (kept, *others) for row in person.rows):
        edit.change(row, {"apart": [mark for mark in row.apart if mark not in disproved]})
        if row is not main:
            # One who stands in for a deleted face stays tied to it, for Restore and for Remove for good.
            edit.change(row, {"person": main.person or main.id})


def _claim(person: Person) -> tuple[bool, ...]:
    """The face that the owner has put the most into stays. Of equals, the first given does."""
    main = person.main
    worked_on = bool(main.tags or main.traits or main.bio or source_of(main).get("chosen"))
    return person.owner_named, worked_on, not person.unseen, person.in_play, not PLACEHOLDER.match(main.name)


def _inherit(edit: Edit, main: FaceRow, others: Sequence[FaceRow]) -> None:
    """What was said of the person, where the main face says nothing. Tags are about one picture."""
    faces = [main, *others]
    said = {
        "bio": next((face.bio for face in faces if face.bio), ""),
        "traits": list(dict.fromkeys(trait for face in faces for trait in face.traits))[:MAX_TAGS],
        "always_dealt": any(face.always_dealt for face in faces),
    }
    edit.change(main, said)
    for card in marked_cards(edit):
        if marks := [card.marks[face.id] for face in faces if face.id in card.marks]:
            edit.change(card, {"marks": card.marks | {main.id: marks[0]}})


def _disproved(people: Sequence[Person]) -> set[str]:
    """The marks that kept these apart, until the owner merged them."""
    held = Counter(mark for person in people for mark in person.apart)
    return {mark for mark, holders in held.items() if holders > 1}
