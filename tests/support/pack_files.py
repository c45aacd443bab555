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


def kept(source, filename="", column=None):
    pasted = isinstance(source, str)
    found = read_pasted(source, column) if pasted else read_card_list(source, filename, column)
    return [candidate.text for candidate in review(found.lines, []) if candidate.keep]
