"""Packs, zips and workbooks for the tests of the readers."""

import io
import json
import zipfile

from openpyxl import Workbook

from studio.pack.cardlists import read_card_list, read_pasted, review
from studio.pack.values import Card, Face, Pack


def sample_pack(faces=16, cards=20, **changes):
    """Its digests are words, so `str.encode` reads a tile and `bytes.decode` keeps one."""
    values = {
        "id": "club",
        "name": "Book club",
        "faces": tuple(Face(f"f{n}", f"Person {n}", f"tile {n}") for n in range(faces)),
        "cards": tuple(Card(f"c{n}", f"Joke {n}") for n in range(cards)),
    }
    return Pack(**values | changes)


def hand_written(**changes):
    document = {
        "format": 1,
        "name": "Café club",
        "faces": [{"name": "Zoë", "image": "faces/zoë.jpg"}],
        "cards": [{"text": "Owns a boat"}],
    }
    return json.dumps(document | changes, ensure_ascii=False, indent=1)


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name) if isinstance(name, str) else name
            archive.writestr(entry, data, compression)
    return buffer.getvalue()


def with_header_field(data, offset, value):
    """The zip with bytes replaced in the directory record of its last file: flags at 8, size at 24."""
    at = data.rindex(b"PK\1\2") + offset
    return data[:at] + value + data[at + len(value) :]


def link_entry(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = 0o120777 << 16
    return entry


def workbook(hidden=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def workbook_with(rows_xml, **other_parts):
    """A workbook whose one sheet holds exactly this XML."""
    with zipfile.ZipFile(io.BytesIO(workbook(Cards=[]))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts["xl/worksheets/sheet1.xml"] = (
        '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
        f'<dimension ref="A1"/><sheetData>{rows_xml}</sheetData></worksheet>'
    )
    return zipped(parts | other_parts)


def kept(source, filename="", column=None):
    pasted = isinstance(source, str)
    found = read_pasted(source, column) if pasted else read_card_list(source, filename, column)
    return [candidate.text for candidate in review(found.lines, []) if candidate.keep]
