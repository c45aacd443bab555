"""Editing a pack's workbook as a person would."""

import csv
import io
from dataclasses import replace

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from studio.pack.values import Card
from tests.support.library import tiled_pack

AWKWARD_CARDS = {
    "007": "=1+1",
    "12e3": '=HYPERLINK("#A1", "Click")',
    "2024-01-05": "+44 is how this person answers the phone",
    "1-2": "-5 degrees, and in shorts",
    "TRUE": "@everyone, at 3am",
    "=A1": "#N/A",
    "1234567890123456": "'Tis this person's favourite word",
    "MAR1": "0042",
    "a/b c": "Calls it _x0041_ & <b>“bold”</b> 😂",
    "עברית": "האדם הזה מאחר תמיד",
}


def awkward_pack():
    """Its last ids and texts are what a spreadsheet would take for numbers, dates and formulas."""
    pack = tiled_pack("Club")
    cards = tuple(Card(card_id, text, ("=smug",), rating="family") for card_id, text in AWKWARD_CARDS.items())
    return replace(
        pack, cards=pack.cards + cards, faces=(replace(pack.faces[0], name="=Ada"), *pack.faces[1:])
    )


class Spreadsheet:
    """An open workbook. Its methods work on the Cards sheet unless given another."""

    def __init__(self, data):
        self.book = load_workbook(io.BytesIO(data))

    def rows(self, sheet="Cards"):
        return [[value or "" for value in row] for row in self.book[sheet].iter_rows(values_only=True)]

    def write(self, rows, sheet="Cards"):
        page = self.book[sheet]
        page.delete_rows(1, page.max_row)
        for number, row in enumerate(rows, 1):
            for place, value in enumerate(row, 1):
                cell = page.cell(number, place, value if value != "" else None)
                if isinstance(cell.value, str):
                    cell.data_type = "s"

    def set(self, row_id, sheet="Cards", **cells):
        page = self.book[sheet]
        headings = [cell.value for cell in page[1]]
        row = next(row for row in page.iter_rows() if row[headings.index("ID")].value == row_id)
        for heading, value in cells.items():
            row[headings.index(heading)].value = value

    def add(self, *row, sheet="Cards"):
        self.write([*self.rows(sheet), row], sheet)

    def remove(self, *row_ids, sheet="Cards"):
        self.write([row for row in self.rows(sheet) if row[0] not in row_ids], sheet)

    def saved(self):
        file = io.BytesIO()
        self.book.save(file)
        return file.getvalue()

    def as_csv(self, delimiter=","):
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter).writerows(map(unescape, row) for row in self.rows())
        return text.getvalue().encode()
