"""A workbook that comes back a second time: what it did the first time is no edit made in the Studio."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from studio.pack.workbooks.layout import FIT_WORDS, LAYOUTS, Cells, Kind
from studio.pack.workbooks.reading import Workbook
from studio.pack.workbooks.record import Record, Starts


@dataclass(frozen=True, slots=True)
class CellChange:
    kind: Kind
    id: str
    key: str
    before: str
    after: str

    @property
    def may_be_cleared(self) -> bool:
        """A rewrite clears fit words that the workbook still shows."""
        return self.key in FIT_WORDS and not self.after


Update = Sequence[CellChange]
"""What one workbook changed in the pack."""


def starts_of(
    book: Workbook, record: Record, here: Mapping[Kind, Mapping[str, Cells]], updates: Iterable[Update]
) -> Starts:
    """The record, moved on by those of the updates, oldest first, that this workbook made.

    An update counts as this workbook's if most of its edits are still there, as they were or edited again.
    """
    rows = {kind: {row.id: row.cells for row in table.rows} for kind, table in book.tables.items()}
    starts = Starts(record.copy(), record.copy())

    def started_as(source: Record, change: CellChange, cells: Cells) -> bool:
        cell = {change.key: cells.get(change.key, change.before)}
        return source.changed(LAYOUTS[change.kind], change.id, cell) == []

    def is_edited(change: CellChange) -> bool:
        return not started_as(record, change, rows.get(change.kind, {}).get(change.id, {}))

    for update in updates:
        changes = [each for each in update if started_as(starts.studio, each, {})]
        edits = [each for each in changes if not each.may_be_cleared]
        if 2 * sum(map(is_edited, edits)) <= len(edits):
            continue
        for change in changes:
            # One that was undone, or reset away, is there to be made again.
            if started_as(record, change, here[change.kind].get(change.id, {})):
                continue
            cell = LAYOUTS[change.kind], change.id, change.key, change.after
            if not change.may_be_cleared:
                starts.workbook.restart(*cell)
            # A cell that is back as it was exported may be from someone else's copy, so it stays a question.
            if change.may_be_cleared or is_edited(change):
                starts.studio.restart(*cell)
    return starts
