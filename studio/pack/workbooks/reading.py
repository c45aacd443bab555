"""The rows of an edited workbook, wherever its sheets, columns and heading row have moved to."""

import io
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from studio.errors import StudioError
from studio.pack import limits, zips
from studio.pack.cardlists.files import named
from studio.pack.cardlists.headings import names_cards
from studio.pack.cardlists.reader import read_all_sheets
from studio.pack.cardlists.tables import Sheet
from studio.pack.cardlists.values import MAX_COLUMNS
from studio.pack.text import tidy
from studio.pack.wording import listed, quoted
from studio.pack.workbooks.layout import CARDS, FACES, ID_HEADING, Cells, Kind, Layout
from studio.pack.workbooks.record import Record, record_in

MAX_ROWS = 4 * limits.MAX_CARDS
_LONGEST_HEADING = 40
_TITLE_ROWS = 3
_ID = "id"


@dataclass(frozen=True, slots=True)
class Row:
    id: str
    cells: Cells
    """Tidied. A column that the sheet lacks has no key."""


@dataclass(frozen=True, slots=True)
class Table:
    layout: Layout
    rows: Sequence[Row]
    keys: Collection[str]
    """Of the columns that it has."""

    @property
    def has_ids(self) -> bool:
        return _ID in self.keys


@dataclass(frozen=True, slots=True)
class Workbook:
    tables: dict[Kind, Table]
    record: Record | None
    notes: tuple[str, ...]
    other_sheets: Sequence[Sheet]
    """Those in which no heading row was found."""


@dataclass(frozen=True, slots=True)
class _Heading:
    sheet: Sheet
    layout: Layout
    row: int
    places: dict[str, list[int]]
    """Where each column is, by its key."""


def sheets_at(path: Path, filename: str) -> tuple[list[Sheet], tuple[str, ...]]:
    """With notes on their reading. There are none in a file that is no table, or too large for one."""
    with zips.open_file(path, named(filename)) as file:
        data = file.read(limits.MAX_CARD_LIST_BYTES + 1)
    if len(data) > limits.MAX_CARD_LIST_BYTES:
        return [], ()
    return read_all_sheets(io.BytesIO(data), filename)


def workbook_of(sheets: Sequence[Sheet], notes: Sequence[str] = ()) -> Workbook:
    """Without our record, only a table with a column of ids counts."""
    records = [record_in(sheet) for sheet in sheets]
    record = next(filter(None, records), None)
    found = [(sheet, _heading_of(sheet)) for sheet, each in zip(sheets, records, strict=True) if not each]
    headings = [heading for _, heading in found if heading and (record or _ID in heading.places)]
    tables, passed_over = {}, []
    for layout in (CARDS, FACES):
        # A copy of a sheet, kept as a backup, has a longer name.
        rivals = sorted(
            (each for each in headings if each.layout is layout),
            key=lambda each: (each.sheet.name != each.layout.sheet, each.sheet.hidden),
        )
        if rivals:
            tables[layout.kind] = _table_under(rivals[0])
            passed_over += [each.sheet.name for each in rivals[1:]]
    if passed_over:
        notes = [*notes, f"Read one sheet of each kind, and passed over {listed(passed_over)}."]
    other_sheets = [sheet for sheet, heading in found if not heading]
    return Workbook(tables, record, tuple(notes), other_sheets)


def _heading_of(sheet: Sheet) -> _Heading | None:
    """The row with the most of our headings. A sort may have left it anywhere."""
    layouts = (FACES,) if sheet.name == FACES.sheet else (CARDS, FACES)
    best: _Heading | None = None
    for layout in layouts:
        keys = {_ID: _ID} | {
            name: each.key for each in layout.columns for name in (each.key, each.heading.lower())
        }
        for number, row in enumerate(sheet.rows):
            places = _places(row[:MAX_COLUMNS], keys, is_cards=layout is CARDS)
            alone_will_do = sheet.name == layout.sheet and layout.title in places
            if (len(places) > 1 or alone_will_do) and len(places) > len(best.places if best else ()):
                best = _Heading(sheet, layout, number, places)
                if len(places) > len(layout.columns):
                    break
        if best and layout.title in best.places:
            break
    return best


def _places(row: Sequence[str], keys: dict[str, str], *, is_cards: bool) -> dict[str, list[int]]:
    words = {place: cell.lower().strip(" :*\t\xa0\ufeff") for place, cell in enumerate(row)}
    words = {place: word for place, word in words.items() if 0 < len(word) <= _LONGEST_HEADING}
    places: dict[str, list[int]] = {}
    for place, word in words.items():
        if key := keys.get(word) or keys.get(tidy(word)):
            places.setdefault(key, []).append(place)
    if is_cards and places and "text" not in places:
        renamed = [place for place, word in words.items() if names_cards(word)]
        places |= {"text": renamed[:1]} if renamed else {}
    return places


def _table_under(heading: _Heading) -> Table:
    layout, rows = heading.layout, heading.sheet.rows
    where = f"The sheet {quoted(heading.sheet.name)}" if heading.sheet.name else "The table"
    names = {_ID: ID_HEADING} | {column.key: column.heading for column in layout.columns}
    for key, places in heading.places.items():
        if len(places) > 1:
            raise StudioError(f"{where} has {len(places)} columns called {names[key]}. Rename all but one.")
    above = list(_rows(heading, rows[: heading.row]))
    # What is above the headings is a title, unless they were sorted in among the rows.
    has_ids = _ID in heading.places
    if not (
        any(row.id and any(row.cells.values()) for row in above) if has_ids else len(above) > _TITLE_ROWS
    ):
        above = []
    body = above + list(_rows(heading, rows[heading.row + 1 :]))
    if len(body) > MAX_ROWS:
        raise StudioError(
            f"{where} has {len(body):,} rows, and a pack holds {limits.MAX_CARDS:,} cards at most."
        )
    return Table(layout, body, tuple(heading.places))


def _rows(heading: _Heading, rows: Sequence[Sequence[str]]) -> Iterator[Row]:
    """Without empty rows, or the headings again."""
    places = {key: place for key, (place, *_) in heading.places.items()}
    columns = [column for column in heading.layout.columns if column.key in places]
    headings = [heading.sheet.rows[heading.row][place] for place in places.values()]
    for row in rows:
        raw = {key: row[place] if place < len(row) else "" for key, place in places.items()}
        if any(raw.values()) and list(raw.values()) != headings:
            found = Row(tidy(raw.get(_ID, "")), {each.key: each.tidied(raw[each.key]) for each in columns})
            if found.id or any(found.cells.values()):
                yield found
