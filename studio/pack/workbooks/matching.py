"""Which of the pack's cards or faces each row of a sheet is."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress

from rapidfuzz import fuzz, process

from studio.errors import StudioError
from studio.pack.text import repeat_key
from studio.pack.workbooks.layout import Cells
from studio.pack.workbooks.reading import Row, Table
from studio.pack.workbooks.record import Record

_ALIKE = 85
_MOST_PAIRS = 4_000_000
_TOO_MANY_STRAYS = 4


def match_rows(
    table: Table, here: Mapping[str, Cells], record: Record | None, added: Collection[str] = ()
) -> dict[int, str]:
    """The id that each row stands for, by the row's index. No id is given twice.

    An id that is not in `here` is of a row that was exported and has left the pack since.
    `added` are the ids that rows without one were given when the workbook came back before.
    """
    matcher = _Matcher(table, here, record)
    matcher.by_id()
    matcher.refuse_strays()
    matcher.by_key(lambda row: _number_or_lower(row.id), _number_or_lower)
    matcher.by_key(lambda row: repeat_key(matcher.title(row)), lambda each: repeat_key(matcher.titles[each]))
    matcher.by_likeness()
    matcher.by_likeness_among(added)
    return matcher.matched


def likest(text: str, others: Collection[str]) -> str:
    """The one that is this text, or a touched-up form of it. Empty if none is."""
    if text in others:
        return text
    few = len(others) ** 2 <= _MOST_PAIRS
    best = few and process.extractOne(text, list(others), scorer=fuzz.ratio, score_cutoff=_ALIKE)
    return best[0] if best else ""


def _number_or_lower(row_id: str) -> str:
    """A spreadsheet that takes ids for numbers turns 007 into 7, and 12e3 into 12000."""
    with suppress(ValueError):
        return f"{float(row_id):.15g}"
    return row_id.casefold()


class _Matcher:
    """Each step takes only the rows and ids that the earlier ones left."""

    def __init__(self, table: Table, here: Mapping[str, Cells], record: Record | None) -> None:
        self.table, self.layout, self.record = table, table.layout, record
        self.titles = {row_id: cells[self.layout.title] for row_id, cells in here.items()}
        self.matched: dict[int, str] = {}

    def title(self, row: Row) -> str:
        return row.cells.get(self.layout.title, "")

    def _was_exported(self, row_id: str) -> bool:
        return self.record is not None and self.record.has(self.layout, row_id)

    def _has_first_title(self, row: Row) -> bool:
        title = {self.layout.title: self.title(row)}
        return self.record is not None and self.record.changed(self.layout, row.id, title) == []

    def _left(self) -> tuple[dict[int, Row], list[str]]:
        taken = set(self.matched.values())
        rows = {index: row for index, row in enumerate(self.table.rows) if index not in self.matched}
        return rows, [row_id for row_id in self.titles if row_id not in taken]

    def by_id(self) -> None:
        """A row that was copied and then edited shares its id. The one most like the original keeps it."""
        claims: dict[str, list[int]] = defaultdict(list)
        for index, row in enumerate(self.table.rows):
            if row.id in self.titles or self._was_exported(row.id):
                claims[row.id].append(index)

        def likeness(index: int) -> tuple[bool, float]:
            row = self.table.rows[index]
            return self._has_first_title(row), fuzz.ratio(self.title(row), self.titles.get(row.id, ""))

        for row_id, indexes in claims.items():
            self.matched[max(indexes, key=likeness) if len(indexes) > 1 else indexes[0]] = row_id

    def refuse_strays(self) -> None:
        """Sorting only some columns would give every card another's text."""
        owners = {title: row_id for row_id, title in self.titles.items()}
        rows = {row_id: self.table.rows[index] for index, row_id in self.matched.items()}
        moved = {row_id for row_id, row in rows.items() if self.title(row) != self.titles.get(row_id)}
        strays = [
            row_id
            for row_id in moved
            if owners.get(self.title(rows[row_id])) in moved and not self._has_first_title(rows[row_id])
        ]
        if len(strays) >= _TOO_MANY_STRAYS:
            what = self.layout.columns[0].heading.lower()
            raise StudioError(
                f"In {len(strays):,} rows of {self.layout.sheet}, the ID is beside another row’s "
                f"{what}, as when only some columns are sorted. Undo that in the spreadsheet, "
                f"or delete the ID column to match rows by their {what}."
            )

    def by_key(self, of_row: Callable[[Row], str], of_id: Callable[[str], str]) -> None:
        """Match the rows whose key fits exactly one id."""
        rows, ids = self._left()
        if not rows:
            return
        keys = {row_id: of_id(row_id) for row_id in ids}
        counts = Counter(keys.values())
        free = {key: row_id for row_id, key in keys.items() if counts[key] == 1}
        for index, row in rows.items():
            if row_id := free.pop(of_row(row), None):
                self.matched[index] = row_id

    def by_likeness(self) -> None:
        """For a row whose id was spoilt or deleted, and whose text was touched up. An empty id means new."""
        rows, ids = self._left()
        rows = {
            index: row
            for index, row in rows.items()
            if not self.table.has_ids or (row.id and row.id not in self.titles)
        }
        self._pair(rows, [row_id for row_id in ids if rows and self._was_exported(row_id)])

    def by_likeness_among(self, added: Collection[str]) -> None:
        rows, ids = self._left()
        self._pair(
            {index: row for index, row in rows.items() if not row.id}, [each for each in ids if each in added]
        )

    def _pair(self, rows: Mapping[int, Row], ids: list[str]) -> None:
        free = {row_id: self.titles[row_id] for row_id in ids}
        if len(rows) * len(free) > _MOST_PAIRS:
            return
        pairs = []
        for index, row in rows.items():
            if best := process.extractOne(self.title(row), free, scorer=fuzz.ratio, score_cutoff=_ALIKE):
                pairs.append((-best[1], index, best[2]))
        for _, index, row_id in sorted(pairs):
            if free.pop(row_id, None):
                self.matched[index] = row_id
