"""Tells what kind of card list a file is, from its content, and hands it to that reader."""

import io
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO
from zipfile import ZipFile

from studio.errors import StudioError
from studio.pack import zips
from studio.pack.cardlists import anki, chats, json_list, rich_text, word
from studio.pack.cardlists.chats import unknown
from studio.pack.cardlists.delimited import split_table
from studio.pack.cardlists.export import HEADER
from studio.pack.cardlists.files import PASTE, ZIP_SIGNATURES, checked_size, named, piped, source_of
from studio.pack.cardlists.other_workbooks import read_other_sheets
from studio.pack.cardlists.plain import read_lines
from studio.pack.cardlists.source import HEAD_CHARS, Source
from studio.pack.cardlists.tables import Sheet, read_tables
from studio.pack.cardlists.values import CardList
from studio.pack.cardlists.workbook import read_sheets, too_large
from studio.pack.cardlists.zipped import read_zipped
from studio.pack.limits import MAX_CARD_LIST_BYTES

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_RESAVE = "Save it as .docx, .xlsx or CSV, or copy the cards and paste them here."
_OTHER_ZIPS = (
    ("ppt/presentation.xml", f"is a slide show. {PASTE}"),
    ("content.xml", f"is an OpenDocument file, and no spreadsheet. {_RESAVE}"),
    (".iwa", f"is a Numbers or Pages file. {_RESAVE}"),
    (".anki2", "is an Anki package. Export it again as “Notes in Plain Text”."),
    ("pack.json", "is a whole pack. Import it from the library."),
)
_SPREADSHEET = b"application/vnd.oasis.opendocument.spreadsheet"


def read_card_list(data: bytes, filename: str = "", column: int | None = None) -> CardList:
    """`column` indexes the `columns` of an earlier reading. It is ignored where there is no choice."""
    return _read(io.BytesIO(data), filename, column)


def read_card_file(path: Path, filename: str = "", column: int | None = None) -> CardList:
    """As `read_card_list`, but a zip stays on disk, and a file past its limit is never loaded."""
    with zips.open_file(path, named(filename)) as file:
        return _read(file if file.seekable() else io.BytesIO(piped(file)), filename, column)


def read_pasted(text: str, column: int | None = None) -> CardList:
    if len(text) > MAX_CARD_LIST_BYTES or len(text.encode(errors="replace")) > MAX_CARD_LIST_BYTES:
        raise zips.too_big("The pasted text", MAX_CARD_LIST_BYTES)
    return _read_text(Source(text), column)


def read_all_sheets(file: BinaryIO, filename: str) -> tuple[list[Sheet], tuple[str, ...]]:
    """Every cell of a workbook or a table in text, with notes. Any other list has no sheets."""
    what, start = named(filename), file.read(HEAD_CHARS)
    file.seek(0)
    if start.startswith(ZIP_SIGNATURES):
        return _zipped_sheets(file, zips.open_zip(file, what), what) or ([], ())
    if start.startswith(_OLD_OFFICE):
        return read_other_sheets(file.read(), what), ()
    source = source_of(file.read(), filename)
    rows = None if source.is_json or source.is_page else split_table(source.lines, source.name)
    return [Sheet("", rows)] if rows else [], source.notes


def read_spreadsheet(sheets: list[Sheet], notes: tuple[str, ...], column: int | None = None) -> CardList:
    """The list in a spreadsheet whose cells have been read."""
    found = read_tables(sheets, column)
    return replace(found, notes=found.notes + notes)


def _read(file: BinaryIO, filename: str, column: int | None, *, nested: bool = False) -> CardList:
    what = named(filename)
    start = file.read(HEAD_CHARS)
    checked_size(start, file.seek(0, io.SEEK_END), what)
    file.seek(0)
    if start.startswith(ZIP_SIGNATURES):
        return _read_zip(file, what, column, nested=nested)
    if start.startswith(_OLD_OFFICE):
        return read_tables(read_other_sheets(file.read(), what), column)
    if start.startswith(rich_text.SIGNATURE):
        return _read_text(Source(rich_text.rich_text(file.read(), what), "", what), column)
    source = source_of(file.read(), filename)
    if source.is_json and source.json is None:
        raise StudioError(f"{what} is JSON that is damaged or was cut short. Export or download it again.")
    found = chats.read(source, column) if source.is_page else _read_text(source, column)
    if not found:
        raise StudioError(f"{what} is a web page or XML, and no chat export that we know. {PASTE}")
    return replace(found, notes=source.notes + found.notes)


def _read_text(source: Source, column: int | None) -> CardList:
    # In our own CSV, a card that looks like a chat's header is still a card.
    if source.text.startswith(f'"{HEADER}"\n') and (found := _read_table(source, column)):
        return found
    for read in (chats.read, json_list.read, anki.read, _read_table, unknown.read):
        if found := read(source, column):
            return found
    return read_lines(source.lines)


def _read_table(source: Source, column: int | None) -> CardList | None:
    rows = split_table(source.lines, source.name)
    return read_tables([Sheet("", rows)], column) if rows else None


def _zipped_sheets(file: BinaryIO, archive: ZipFile, what: str) -> tuple[list[Sheet], tuple[str, ...]] | None:
    """`None` for a zip that is no workbook."""
    names = set(archive.namelist())
    if "xl/workbook.xml" in names:
        return read_sheets(archive, what)
    kind = (
        zips.read_entry(archive, archive.getinfo("mimetype"), MAX_CARD_LIST_BYTES)
        if "mimetype" in names
        else b""
    )
    if "xl/workbook.bin" not in names and not kind.startswith(_SPREADSHEET):
        return None
    if file.seek(0, io.SEEK_END) > MAX_CARD_LIST_BYTES:
        raise too_large(what)
    file.seek(0)
    return read_other_sheets(file.read(), what), ()


def _read_zip(file: BinaryIO, what: str, column: int | None, *, nested: bool) -> CardList:
    archive = zips.open_zip(file, what)
    names = set(archive.namelist())
    if workbook := _zipped_sheets(file, archive, what):
        return read_spreadsheet(*workbook, column)
    if word.BODY in names:
        return _read_text(Source(word.word_text(archive, what), "", what), column)
    files = {
        "/".join(zips.path_parts(zips.entry_name(entry))): entry
        for entry in archive.infolist()
        if not (zips.is_folder(entry) or zips.is_litter(entry.filename))
    }
    for ending, problem in _OTHER_ZIPS:
        if any(name.endswith(ending) for name in files):
            raise StudioError(f"{what} {problem}")
    if nested:
        raise StudioError(f"{what} is a zip inside a zip. Unzip it, and add the list that is inside.")
    return read_zipped(
        archive, files, what, column, lambda data, name, at: _read(io.BytesIO(data), name, at, nested=True)
    )
