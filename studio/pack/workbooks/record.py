"""The hidden sheet that says which pack a workbook came from, and what each row started as.

It holds digests, written in digits, so that "replace in all sheets" cannot edit the starting values along
with the cards. Each line ends in a checksum: a damaged one is lost alone, and sorting harms none.
"""

import hashlib
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from studio.errors import StudioError
from studio.pack.cardlists.tables import Sheet
from studio.pack.text import tidy
from studio.pack.values import Pack
from studio.pack.workbooks.layout import LAYOUTS, Cells, Layout

SHEET = "Studio record"
VERSION = 1
_LINE = re.compile(r"(\d{1,20}(?:/\d{1,20}){1,20})/(\d{1,10})", re.ASCII)
_SAMPLE_ROWS = 20
_PURPOSE = "Content Studio reads this sheet to see what you changed. Leave it as it is."


@dataclass(frozen=True, slots=True)
class Record:
    pack: str
    """The digest of the pack's id."""
    pack_name: str
    rows: dict[str, Sequence[str]]
    """The digests of each row's cells, by the digest of its id."""

    def is_of(self, pack: Pack) -> bool:
        return self.pack == _digest(pack.id)

    def has(self, layout: Layout, row_id: str) -> bool:
        return _digest(layout.kind, row_id) in self.rows

    def changed(self, layout: Layout, row_id: str, cells: Cells) -> list[str] | None:
        """The keys of the cells that are not as they were exported. `None` for a row that was not."""
        if (digests := self.rows.get(_digest(layout.kind, row_id))) is None:
            return None
        return [
            column.key
            for column, digest in zip(layout.columns, digests, strict=False)
            if column.key in cells and _digest(column.meaning(cells[column.key])) != digest
        ]

    def copy(self) -> "Record":
        return replace(self, rows=dict(self.rows))

    def add(self, layout: Layout, row_id: str, cells: Cells) -> None:
        self.rows[_digest(layout.kind, row_id)] = _digests(layout, cells)

    def restart(self, layout: Layout, row_id: str, key: str, cell: str) -> None:
        """Count one cell of a known row as having been exported with this text."""
        row = _digest(layout.kind, row_id)
        self.rows[row] = [
            _digest(column.meaning(cell)) if column.key == key else digest
            for column, digest in zip(layout.columns, self.rows[row], strict=False)
        ]


@dataclass(frozen=True, slots=True)
class Starts:
    """What each side's rows are compared with, to tell what that side has changed."""

    workbook: Record
    studio: Record
    added: set[str] = field(default_factory=set)
    """The cards that the workbook added when it came back before."""


def record_rows(pack: Pack) -> Iterator[list[str]]:
    yield [_line(str(VERSION), _digest(pack.id)), pack.name, _PURPOSE]
    for layout in LAYOUTS.values():
        for row_id, cells in layout.rows_of(pack).items():
            yield [_line(_digest(layout.kind, row_id), *_digests(layout, cells))]


def record_in(sheet: Sheet) -> Record | None:
    """Told by its lines, whatever the sheet is called by now."""
    if not any(row and _parts(row[0]) for row in sheet.rows[:_SAMPLE_ROWS]):
        return None
    pack, name = "", ""
    rows: dict[str, Sequence[str]] = {}
    for row in filter(None, sheet.rows):
        match _parts(row[0]):
            case [version, pack]:
                if int(version) > VERSION:
                    raise StudioError(
                        "This workbook was made by a newer version of Content Studio. Update the Studio."
                    )
                name = tidy(row[1]) if len(row) > 1 else ""
            case [row_id, *digests]:
                rows[row_id] = digests
    return Record(pack, name, rows)


def _digest(*texts: str) -> str:
    data = "\n".join(texts).encode(errors="replace")
    return str(int.from_bytes(hashlib.blake2b(data, digest_size=6).digest()))


def _digests(layout: Layout, cells: Cells) -> list[str]:
    return [_digest(column.meaning(cells[column.key])) for column in layout.columns]


def _line(*parts: str) -> str:
    body = "/".join(parts)
    return f"{body}/{zlib.crc32(body.encode())}"


def _parts(cell: str) -> list[str]:
    found = _LINE.fullmatch(cell.strip())
    return found[1].split("/") if found and zlib.crc32(found[1].encode()) == int(found[2]) else []
