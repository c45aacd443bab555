"""Keeping out of a plan what a pack could not hold, and pointing out likely slips."""

from collections.abc import Mapping, Sequence

from studio.errors import StudioError
from studio.pack.text import repeat_key
from studio.pack.values import Pack
from studio.pack.vocabulary import TRAITS, with_categories
from studio.pack.wording import listed
from studio.pack.workbooks.layout import FIT_WORDS, LAYOUTS, Cells
from studio.pack.workbooks.plan import Entry, LeftOut, Plan


def propose(plan: Plan, entries: list[Entry], entry: Entry) -> None:
    """A row goes in whole or not at all, so a ruder text never arrives without its misspelt rating."""
    try:
        LAYOUTS[entry.kind].values(entry.cells)
    except StudioError as error:
        plan.left_out.append(LeftOut(entry.title, str(error)))
    else:
        entries.append(entry)


def leave_out_repeats(plan: Plan, here: Mapping[str, Cells]) -> None:
    """Whatever the answers, no two cards may end up alike. A card that is left out keeps its old text."""
    keys = {row_id: repeat_key(cells["text"]) for row_id, cells in here.items()}
    wanted = [
        (entry, key)
        for entry in (*plan.changed, *plan.new)
        if "text" in entry.cells and (key := repeat_key(entry.cells["text"])) != keys.get(entry.id)
    ]
    leaving = {entry.id for entry, _ in wanted if not entry.question}
    held = {key for row_id, key in keys.items() if row_id not in leaving}
    takers: dict[str, Entry] = {}
    refused = []
    for entry, key in wanted:
        if key in held or takers.setdefault(key, entry) is not entry:
            refused.append(entry)
    for entry in refused:
        if blocked := takers.pop(keys.get(entry.id, ""), None):
            refused.append(blocked)
    gone = {id(entry) for entry in refused}
    plan.changed = [entry for entry in plan.changed if id(entry) not in gone]
    plan.new = [entry for entry in plan.new if id(entry) not in gone]
    plan.left_out += [LeftOut(entry.cells["text"], "Another card says the same.") for entry in refused]


def note_unknown_words(plan: Plan, pack: Pack) -> None:
    """A spreadsheet suggests no words, so a misspelt one would quietly fit nobody."""

    def words_in(keys: Sequence[str]) -> list[str]:
        cells = (entry.cells.get(key, "") for entry in (*plan.changed, *plan.new) for key in keys)
        return [word for cell in cells for word in cell.split(", ") if word]

    worn = [word for face in pack.faces for word in (*face.tags, *face.traits)] + words_in(("tags", "traits"))
    known = {
        *with_categories(worn),
        *TRAITS,
        *(word for card in pack.cards for word in (*card.suits, *card.unless)),
    }
    if unknown := [word for word in dict.fromkeys(words_in(FIT_WORDS)) if word not in known]:
        plan.notes.append(f"No face has {listed(unknown)}, so check the spelling under Suits and Unless.")
