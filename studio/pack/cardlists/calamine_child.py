"""A program that reads a workbook from standard input and prints its sheets as JSON, or null if too large.

Its arguments are the most sheets, cells and characters. It imports nothing of ours, so it starts quickly.
It first prints an empty line, to show that calamine has loaded and any later failure is the workbook's.
"""

import io
import json
import sys

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def _sheets(most_sheets: int, cells: int, characters: int) -> list[tuple[str, list[list[str]], bool]] | None:
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    wanted = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    if len(wanted) > most_sheets:
        return None
    sheets = []
    for each in wanted:
        sheet = book.get_sheet_by_name(each.name)
        if (cells := cells - (sheet.total_height + 1) * (sheet.total_width + 1)) < 0:
            return None
        values = sheet.to_python(skip_empty_area=False)
        rows = [[f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in row] for row in values]
        if (characters := characters - sum(len(cell) for row in rows for cell in row)) < 0:
            return None
        sheets.append((each.name, rows, each.visible != SheetVisibleEnum.Visible))
    return sheets


if __name__ == "__main__":
    print(flush=True)
    json.dump(_sheets(*map(int, sys.argv[1:])), sys.stdout)
