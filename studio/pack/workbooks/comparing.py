"""Comparing three versions of each row: as exported, in the workbook, and in the Studio."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from studio.errors import StudioError
from studio.pack.cardlists.tables import Sheet
from studio.pack.rewording import is_rewrite
from studio.pack.text import counted, repeat_key
from studio.pack.values import Pack
from studio.pack.vocabulary import TRAITS, with_categories
from studio.pack.wording import listed, quoted
from studio.pack.workbooks.layout import CARDS, FIT_WORDS, ID_HEADING, LAYOUTS, Cells, Kind
from studio.pack.workbooks.matching import match_rows
from studio.pack.workbooks.plan import Entry, LeftOut, Plan
from studio.pack.workbooks.reading import Row, Table, Workbook, sheets_at, workbook_of
from studio.pack.workbooks.record import Record, record_in

_LONG_ID_CHARS = 8
"""A shorter id, such as 12, may be in two unrelated lists by chance."""
_COPY_SHARE = 0.25
_SAMPLE_ROWS = 50
_SAMPLE_COLUMNS = 10


def plan_file(
    path: Path, filename: str, pack: Pack, fitted: Mapping[str, str], *, trust_ids: bool = False
) -> Plan | None:
    """`None` for an ordinary card list, whose own reader says what is wrong with one that cannot be read."""
    try:
        sheets, notes = sheets_at(path, filename)
    except StudioError:
        if trust_ids:
            raise
        return None
    return plan_sheets(sheets, notes, pack, fitted, trust_ids=trust_ids)


def plan_sheets(
    sheets: Sequence[Sheet],
    notes: Sequence[str],
    pack: Pack,
    fitted: Mapping[str, str],
    *,
    trust_ids: bool = False,
) -> Plan | None:
    """`fitted` gives, by id, the earlier text that a card's fits were made for, where it has one.

    With `trust_ids`, any table with ids is about this pack. Otherwise it has to show that it is.
    """
    here = {kind: layout.rows_of(pack) for kind, layout in LAYOUTS.items()}
    long_ids = {row_id for rows in here.values() for row_id in rows if len(row_id) >= _LONG_ID_CHARS}
    try:
        book = workbook_of(sheets, notes)
    except StudioError:
        # An ordinary list may well have two columns of one name, or many rows.
        if trust_ids or any(record_in(sheet) or _holds_ids(sheet, long_ids) for sheet in sheets):
            raise
        return None
    _require_headings(book, long_ids)
    if book.record is None and not any(
        trust_ids or _shows_kinship(table, here[kind]) for kind, table in book.tables.items()
    ):
        return None
    plan, record = Plan(notes=list(book.notes)), book.record
    if record is None:
        plan.notes.append(
            "This file does not say what its rows started as, so it replaces any later edit in the Studio."
        )
    elif not record.is_of(pack):
        source = f"another pack, {quoted(record.pack_name)}" if record.pack_name else "another pack"
        origin = f"This workbook is from {source}."
        if not _is_of_a_copy(record, here):
            plan.notes.append(f"{origin} Its cards are added as new, and its faces are passed over.")
            _add_all(plan, book.tables.get("card"), here["card"])
            return plan
        plan.notes.append(f"{origin} One is a copy of the other, so the rows that they share are updated.")
    for kind, table in book.tables.items():
        _Comparison(plan, table, here[kind], record, fitted).run()
    _leave_out_repeats(plan, here["card"])
    _note_unknown_words(plan, pack)
    return plan


def _note_unknown_words(plan: Plan, pack: Pack) -> None:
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


def _require_headings(book: Workbook, ids: set[str]) -> None:
    """Without them, no cell's meaning is sure, and the ordinary import would add every edited card again."""
    headless = any(_holds_ids(sheet, ids) for sheet in book.other_sheets)
    if "card" not in book.tables and (headless or (book.record and not book.tables)):
        headings = ", ".join([ID_HEADING, *(column.heading for column in CARDS.columns)])
        raise StudioError(
            f"These rows of a workbook have no heading row. Put it back above them: {headings}."
        )


def _holds_ids(sheet: Sheet, ids: set[str]) -> bool:
    rows = (row[:_SAMPLE_COLUMNS] for row in sheet.rows[:_SAMPLE_ROWS])
    return any(not ids.isdisjoint(row) and sum(map(bool, row)) > 1 for row in rows)


def _shows_kinship(table: Table, here: Mapping[str, Cells]) -> bool:
    title = table.layout.title
    known = (row for row in table.rows if row.id in here)
    return any(len(row.id) >= _LONG_ID_CHARS or row.cells.get(title) == here[row.id][title] for row in known)


def _is_of_a_copy(record: Record, here: Mapping[Kind, Mapping[str, Cells]]) -> bool:
    """A copy keeps its ids. Unrelated packs may share a few, but not with the same texts."""
    shared = sum(
        record.changed(layout, row_id, {layout.title: cells[layout.title]}) == []
        for kind, layout in LAYOUTS.items()
        for row_id, cells in here[kind].items()
    )
    return shared > _COPY_SHARE * min(len(record.rows), sum(map(len, here.values())))


def _add_all(plan: Plan, table: Table | None, here: Mapping[str, Cells]) -> None:
    had = {repeat_key(cells["text"]) for cells in here.values()}
    for row in table.rows if table else ():
        if repeat_key(text := row.cells.get("text", "")) in had:
            plan.unchanged += 1
        else:
            _propose(plan, plan.new, Entry("card", "", text or row.id, cells={"text": text, **row.cells}))
    _leave_out_repeats(plan, here)


def _propose(plan: Plan, entries: list[Entry], entry: Entry) -> None:
    """A row goes in whole or not at all, so a ruder text never arrives without its misspelt rating."""
    try:
        LAYOUTS[entry.kind].values(entry.cells)
    except StudioError as error:
        plan.left_out.append(LeftOut(entry.title, str(error)))
    else:
        entries.append(entry)


class _Comparison:
    """Adds one sheet's rows to a plan."""

    def __init__(
        self,
        plan: Plan,
        table: Table,
        here: Mapping[str, Cells],
        record: Record | None,
        fitted: Mapping[str, str],
    ) -> None:
        self.plan, self.table, self.here, self.record, self.fitted = plan, table, here, record, fitted
        self.layout, self.kind = table.layout, table.layout.kind
        self.newer_here = self.gone_here = 0

    def run(self) -> None:
        matched = match_rows(self.table, self.here, self.record)
        originals = {row_id: self.table.rows[index] for index, row_id in matched.items()}
        for index, row in enumerate(self.table.rows):
            if index not in matched:
                self._new(row, originals.get(row.id))
            elif matched[index] in self.here:
                self._known(row, matched[index])
            else:
                self._gone(row)
        for row_id, cells in self.here.items():
            if row_id not in originals:
                self._missing(row_id, cells)
        self._note()

    def _since_export(self, row_id: str, cells: Cells) -> list[str] | None:
        return self.record.changed(self.layout, row_id, cells) if self.record else None

    def _known(self, row: Row, row_id: str) -> None:
        here = self.here[row_id]
        differing, edited = self.layout.differing(here, row.cells), self._since_export(row_id, row.cells)
        cells = {key: row.cells[key] for key in differing if edited is None or key in edited}
        if not cells:
            self.plan.unchanged += 1
            self.newer_here += bool(differing)
            return
        changed_here = self._since_export(row_id, here)
        if changed_here is None:
            # A row that the record lacks may have been changed on either side.
            changed_here = differing if self.record else []
        changed_here = [key for key in changed_here if key in differing or key not in row.cells]
        rewrite = "text" in cells and is_rewrite(self.fitted.get(row_id, here["text"]), cells["text"])
        if rewrite:
            # Words that were changed alike on both sides are still the author's choice for the new text.
            cells |= {key: row.cells[key] for key in FIT_WORDS if key in (edited or ())}
        title = here[self.layout.title]
        entry = Entry(self.kind, row_id, title, here, cells, bool(changed_here), changed_here, rewrite)
        _propose(self.plan, self.plan.changed, entry)

    def _new(self, row: Row, original: Row | None) -> None:
        """`original` is the row whose id it shares."""
        title, cells = row.cells.get(self.layout.title, ""), dict(row.cells)
        if original and original.cells == cells:
            return
        if self.kind == "face":
            self.plan.left_out.append(
                LeftOut(title or row.id, "A new face needs a photo, so add it under Faces.")
            )
            return
        if original and is_rewrite(original.cells.get("text", ""), title):
            cells |= {key: "" for key in FIT_WORDS if cells.get(key) == original.cells.get(key)}
        named = title or row.id or ", ".join(filter(None, cells.values()))
        _propose(self.plan, self.plan.new, Entry("card", "", named, cells={"text": title, **cells}))

    def _gone(self, row: Row) -> None:
        title, edited = row.cells.get(self.layout.title, ""), self._since_export(row.id, row.cells)
        if not edited:
            self.gone_here += 1
        elif self.kind == "face":
            self.plan.left_out.append(LeftOut(title or row.id, "This face is no longer in the pack."))
        else:
            # Its old text went with it, so no new one can be shown to be a typo fix.
            stale = {key: "" for key in FIT_WORDS if "text" in edited and key not in edited}
            cells = {"text": title, **row.cells, **stale}
            _propose(
                self.plan, self.plan.new, Entry("card", row.id, title or row.id, {}, cells, question=True)
            )

    def _missing(self, row_id: str, here: Cells) -> None:
        changed_here = self._since_export(row_id, here)
        # One that was added since the export was never in the workbook.
        if changed_here is not None or self.record is None:
            title = here[self.layout.title]
            entry = Entry(self.kind, row_id, title, here, {}, bool(changed_here), changed_here or ())
            self.plan.missing.append(entry)

    def _note(self) -> None:
        notes, sheet = self.plan.notes, self.layout.sheet
        if not self.table.has_ids:
            title = self.layout.columns[0].heading.lower()
            notes.append(
                f"{sheet} has no ID column, so rows were matched by their {title}. "
                "One that was changed much counts as new, and its old self as missing."
            )
        if absent := [each.heading for each in self.layout.columns if each.key not in self.table.keys]:
            notes.append(f"{sheet} has no column called {' or '.join(absent)}, so none of that was read.")
        if self.newer_here:
            notes.append(f"Kept the Studio’s newer version of {counted(self.newer_here, self.kind)}.")
        if self.gone_here:
            gone = counted(self.gone_here, f"unedited {self.kind}")
            notes.append(f"Passed over {gone} that this pack does not have.")


def _leave_out_repeats(plan: Plan, here: Mapping[str, Cells]) -> None:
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
