"""Bringing an edited workbook back into its pack, as one undo step."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from sqlalchemy.orm import Session

from studio.errors import Conflict
from studio.library.cards import FULL
from studio.library.contents import card_columns
from studio.library.editing import Edit, one_step
from studio.library.faces import delete_faces, rename_alter_egos
from studio.library.forgetting import SETTLED, forget_cards, move_lessons, own_lessons
from studio.library.lessons import lessons_where
from studio.library.workbook_snapshot import FROM_A_WORKBOOK
from studio.pack import limits
from studio.pack.text import counted, repeat_key
from studio.pack.values import Card, new_id
from studio.pack.workbooks.layout import CARDS, FACES, FIT_WORDS, Kind
from studio.pack.workbooks.plan import Answers, Entry, LeftOut, Plan
from studio.storage.rows import CardRow, FaceRow, LessonRow
from studio.storage.rows.base import Json


class PackMovedOn(Conflict):
    def __init__(self) -> None:
        super().__init__("The pack changed while the workbook was being checked, so nothing was updated.")


@dataclass(frozen=True, slots=True)
class UpdateReport:
    updated: dict[Kind, int]
    added: int
    deleted: dict[Kind, int]
    cleared: int
    """Rewritten cards whose old fits were cleared."""
    unchanged: int
    kept: list[Entry]
    """Questions that went the Studio's way."""
    missing: list[Entry]
    """Missing from the workbook, and still in the pack."""
    left_out: list[LeftOut]
    notes: list[str]

    def lines(self) -> list[str]:
        """What was done, a sentence each."""
        done = [
            _sentence("Updated", self.updated),
            _sentence("Added", {"card": self.added}),
            _sentence("Deleted", self.deleted),
            self.cleared and f"Cleared the old fits of {counted(self.cleared, 'rewritten card')}.",
        ]
        spared = [
            self.kept and f"Kept the Studio’s version of {counted(len(self.kept), 'row')}.",
            self.missing and f"Kept {counted(len(self.missing), 'row')} that the workbook lacks.",
            self.left_out and f"Left out {counted(len(self.left_out), 'row')}.",
        ]
        lines = [*done, not any(done) and "Nothing was changed.", *spared]
        return [line for line in lines if isinstance(line, str) and line]

    def to_json(self) -> Json:
        def named(entries: Sequence[Entry]) -> list[Json]:
            return [{"kind": entry.kind, "id": entry.id, "title": entry.title} for entry in entries]

        return {
            "added": {"faces": 0, "cards": self.added},
            "updated": {"faces": self.updated["face"], "cards": self.updated["card"]},
            "deleted": {"faces": self.deleted["face"], "cards": self.deleted["card"]},
            "cleared": self.cleared,
            "unchanged": self.unchanged,
            "kept": named(self.kept),
            "missing": named(self.missing),
            "left_out": list(map(asdict, self.left_out)),
            "notes": self.notes,
        }


def apply_plan(session: Session, pack_id: str, plan: Plan, answers: Answers, revision: int) -> UpdateReport:
    """`revision` is that of the snapshot that the plan was made from."""
    kept = [entry for entry in plan.questions if entry.key not in answers.use_workbook]
    held_back = {entry.key for entry in kept}
    changed = [entry for entry in plan.changed if entry.key not in held_back]
    new = [entry for entry in plan.new if entry.key not in held_back]
    going = [entry for entry in plan.missing if entry.key in answers.delete]
    with one_step(session, pack_id) as edit:
        if edit.pack.revision != revision:
            raise PackMovedOn
        edit.label = FROM_A_WORKBOOK
        for card in edit.rows(CardRow, _by_id(going, "card")):
            edit.remove(card)
        if faces := _by_id(going, "face"):
            delete_faces(session, pack_id, faces)
        cleared = _change_cards(edit, _by_id(changed, "card"), answers)
        _change_faces(edit, _by_id(changed, "face"))
        room = limits.MAX_CARDS - edit.count(CardRow)
        _add_cards(edit, new[:room])
    return UpdateReport(
        updated=_counts(changed),
        added=len(new[:room]),
        deleted=_counts(going),
        cleared=cleared,
        unchanged=plan.unchanged,
        kept=kept,
        missing=[entry for entry in plan.missing if entry.key not in answers.delete],
        left_out=plan.left_out + [LeftOut(entry.title, FULL) for entry in new[room:]],
        notes=plan.notes,
    )


def _change_cards(edit: Edit, entries: dict[str, Entry], answers: Answers) -> int:
    """Gives how many had their fits cleared."""
    cards = edit.rows(CardRow, entries)
    reworded = [card for card in cards if "text" in entries[card.id].cells]
    other_jokes = {
        key for key, entry in entries.items() if entry.rewrite and entry.key not in answers.same_joke
    }
    # A card in doubt is exported with no fits, so words typed beside its text are for a new joke.
    other_jokes |= {
        card.id
        for card in cards
        if card.in_doubt and (cells := entries[card.id].cells).keys() & FIT_WORDS and "text" not in cells
    }
    # With a flush for each query, thousands of rows would be written one by one.
    with edit.session.no_autoflush:
        forget_cards(edit, [card for card in cards if card.id in other_jokes])
        texts = {card.id: entries[card.id].cells["text"] for card in reworded if card.id not in other_jokes}
        _carry_lessons(
            edit, {own_lessons(edit, card): texts[card.id] for card in reworded if card.id in texts}
        )
    for card in cards:
        values = CARDS.values(entries[card.id].cells)
        if "text" in values:
            key = repeat_key(values["text"])
            # Rewording a borrowed card makes it the author's own.
            values |= SETTLED | {"repeat_key": key, "borrowed": card.borrowed and key == card.repeat_key}
        edit.change(card, values)
    return len(other_jokes)


def _carry_lessons(edit: Edit, texts: dict[str | None, str]) -> None:
    """`texts` gives the new wording for each question key."""
    found: dict[str, list[LessonRow]] = defaultdict(list)
    for lesson in lessons_where(edit.session, edit.pack.id, LessonRow.question_key, filter(None, texts)):
        found[lesson.question_key].append(lesson)
    for key, lessons in found.items():
        move_lessons(edit, lessons, texts[key])


def _change_faces(edit: Edit, entries: dict[str, Entry]) -> None:
    faces = edit.rows(FaceRow, entries)
    # Alter egos follow their person's name, so their own rows come last and have the last word.
    for face in sorted(faces, key=lambda face: face.person is not None):
        old_name = face.name
        edit.change(face, FACES.values(entries[face.id].cells))
        if face.name != old_name:
            rename_alter_egos(edit, face, old_name)


def _add_cards(edit: Edit, entries: Sequence[Entry]) -> None:
    for entry in entries:
        card = Card.from_json({"id": entry.id or new_id(), **CARDS.values(entry.cells)})
        edit.add(CardRow(id=card.id, position=edit.next_position(CardRow), **card_columns(card)))


def _by_id(entries: Sequence[Entry], kind: Kind) -> dict[str, Entry]:
    return {entry.id: entry for entry in entries if entry.kind == kind}


def _counts(entries: Sequence[Entry]) -> dict[Kind, int]:
    return {"card": len(_by_id(entries, "card")), "face": len(_by_id(entries, "face"))}


def _sentence(verb: str, numbers: dict[Kind, int]) -> str:
    parts = " and ".join(counted(number, kind) for kind, number in numbers.items() if number)
    return parts and f"{verb} {parts}."
