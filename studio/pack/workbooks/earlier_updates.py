"""A workbook that comes back a second time: what it did the first time is no edit made in the Studio."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from studio.pack.workbooks.layout import CARDS, FIT_WORDS, LAYOUTS, Cells, Kind
from studio.pack.workbooks.matching import likest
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


@dataclass(frozen=True, slots=True)
class Update:
    """What one workbook did to the pack."""

    changed: Sequence[CellChange]
    added: Mapping[str, Cells]
    """Cards, by the ids that they were given. The workbook does not have those."""


def starts_of(
    book: Workbook, record: Record, here: Mapping[Kind, Mapping[str, Cells]], updates: Iterable[Update]
) -> Starts:
    """The record, moved on by those of the updates, oldest first, that this workbook made."""
    replay = _Replay(book, record, here)
    for update in updates:
        replay.follow(update)
    return replay.starts


class _Replay:
    def __init__(self, book: Workbook, record: Record, here: Mapping[Kind, Mapping[str, Cells]]) -> None:
        self.first, self.starts, self.here = record.copy(), Starts(record.copy(), record.copy()), here
        rows = [(kind, row) for kind, table in book.tables.items() for row in table.rows]
        self.rows = {(kind, row.id): row.cells for kind, row in rows}
        self.without_ids = {
            row.cells.get("text", ""): row.cells for kind, row in rows if kind == "card" and not row.id
        }

    def follow(self, update: Update) -> None:
        """An update is this workbook's if most of its edits are still there, or were edited again."""
        changes = [each for each in update.changed if _started_as(self.starts.studio, each, {})]
        added = {
            card_id: likest(cells["text"], self.without_ids.keys())
            for card_id, cells in update.added.items()
            if not self.first.has(CARDS, card_id)
        }
        still_there = [self._is_edited(each) for each in changes if not each.may_be_cleared]
        still_there += map(bool, added.values())
        if 2 * sum(still_there) > len(still_there):
            for card_id in added.keys() & self.here["card"].keys():
                self._add(card_id, update.added[card_id], self.without_ids.get(added[card_id], {}))
            for change in changes:
                self._restart(change)

    def _is_edited(self, change: CellChange) -> bool:
        return not _started_as(self.first, change, self.rows.get((change.kind, change.id), {}))

    def _add(self, card_id: str, as_added: Cells, in_workbook: Cells) -> None:
        self.rows["card", card_id] = in_workbook
        self.starts.added.add(card_id)
        for record in (self.first, self.starts.workbook, self.starts.studio):
            record.add(CARDS, card_id, as_added)

    def _restart(self, change: CellChange) -> None:
        # One that was undone, or reset away, is there to be made again.
        if _started_as(self.first, change, self.here[change.kind].get(change.id, {})):
            return
        cell = LAYOUTS[change.kind], change.id, change.key, change.after
        if not change.may_be_cleared:
            self.starts.workbook.restart(*cell)
        # A cell that is back as it was exported may be from someone else's copy, so it stays a question.
        if change.may_be_cleared or self._is_edited(change):
            self.starts.studio.restart(*cell)


def _started_as(record: Record, change: CellChange, cells: Cells) -> bool:
    """Whether the record has that cell as `cells` do, or where they lack it, as the change found it."""
    cell = {change.key: cells.get(change.key, change.before)}
    return record.changed(LAYOUTS[change.kind], change.id, cell) == []
