"""From a file to a plan: whether it is a workbook, whose it is, and what it would change."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from studio.errors import StudioError
from studio.pack.cardlists.tables import Sheet
from studio.pack.text import repeat_key
from studio.pack.values import Pack
from studio.pack.wording import quoted
from studio.pack.workbooks.checks import leave_out_repeats, note_unknown_words, propose
from studio.pack.workbooks.earlier_updates import Update, starts_of
from studio.pack.workbooks.layout import CARDS, ID_HEADING, LAYOUTS, Cells, Kind
from studio.pack.workbooks.plan import Entry, Plan
from studio.pack.workbooks.reading import Table, Workbook, sheets_at, workbook_of
from studio.pack.workbooks.record import Record, record_in
from studio.pack.workbooks.three_way import Comparison

_LONG_ID_CHARS = 8
"""A shorter id, such as 12, may be in two unrelated lists by chance."""
_COPY_SHARE = 0.25
_SAMPLE_ROWS = 50
_SAMPLE_COLUMNS = 10


def plan_file(
    path: Path,
    filename: str,
    pack: Pack,
    fitted: Mapping[str, str],
    earlier: Sequence[Update] = (),
    *,
    trust_ids: bool = False,
) -> Plan | None:
    """`None` for an ordinary card list, whose own reader says what is wrong with one that cannot be read."""
    try:
        sheets, notes = sheets_at(path, filename)
    except StudioError:
        if trust_ids:
            raise
        return None
    return plan_sheets(sheets, notes, pack, fitted, earlier, trust_ids=trust_ids)


def plan_sheets(
    sheets: Sequence[Sheet],
    notes: Sequence[str],
    pack: Pack,
    fitted: Mapping[str, str],
    earlier: Sequence[Update] = (),
    *,
    trust_ids: bool = False,
) -> Plan | None:
    """`fitted` gives, by id, the earlier text that a card's fits were made for, where it has one.
    `earlier` holds what workbooks have done to the pack.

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
    if "card" not in book.tables:
        plan.notes.append(f"It has no {CARDS.sheet} sheet that can be read, so the cards are left alone.")
    starts = starts_of(book, record, here, earlier) if record else None
    for kind, table in book.tables.items():
        Comparison(plan, table, here[kind], starts, fitted).run()
    leave_out_repeats(plan, here["card"])
    note_unknown_words(plan, pack)
    return plan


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
            propose(plan, plan.new, Entry("card", "", text or row.id, cells={"text": text, **row.cells}))
    leave_out_repeats(plan, here)
