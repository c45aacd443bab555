"""A pack as an .xlsx workbook in which every cell is text."""

import io
import re
from collections.abc import Iterable
from copy import copy
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from studio.pack.cardlists.export import looks_like_formula
from studio.pack.ratings import RATINGS
from studio.pack.values import Pack
from studio.pack.workbooks import record
from studio.pack.workbooks.layout import ID_HEADING, LAYOUTS, Layout

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_TEXT = "@"
_LAST_ROW = 1_048_576
_ID_WIDTH = 19
_ID_HINT = "The Studio knows the row by this. Leave it as it is, and empty in a new row."
# A spreadsheet reads _x0041_ as "A", unless its first underscore is escaped in the same way.
_ESCAPE_START = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_WRAPPED = Alignment(wrap_text=True, vertical="top")


def write_workbook(pack: Pack) -> bytes:
    book = Workbook(write_only=True)
    book.properties.creator = None
    for layout in LAYOUTS.values():
        _write_table(book.create_sheet(layout.sheet), layout, pack)
    sheet: Any = book.create_sheet(record.SHEET)
    sheet.sheet_state = "hidden"
    plain = _style(sheet)
    for row in record.record_rows(pack):
        sheet.append([_cell(sheet, text, plain) for text in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _write_table(sheet: Any, layout: Layout, pack: Pack) -> None:
    _set_up_columns(sheet, layout)
    rows = layout.rows_of(pack)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(layout.columns) + 1)}{len(rows) + 1}"
    heading = _style(sheet, font=Font(name="Calibri", bold=True), fill=PatternFill("solid", fgColor="FFD04D"))
    faint = _style(
        sheet, font=Font(name="Calibri", size=9, color="66566A"), alignment=Alignment(vertical="top")
    )
    plain = _style(sheet, alignment=_WRAPPED)

    def cells(texts: Iterable[str], style: Any) -> list[Any]:
        return [_cell(sheet, text, style) if text else None for text in texts]

    sheet.append(cells([ID_HEADING, *(column.heading for column in layout.columns)], heading))
    for row_id, row in rows.items():
        sheet.append(cells([row_id], faint) + cells(row.values(), plain))


def _set_up_columns(sheet: Any, layout: Layout) -> None:
    """Whole columns are text, so that what is typed into a new row stays as typed too."""
    columns = [("id", _ID_WIDTH, _ID_HINT), *((each.key, each.width, each.hint) for each in layout.columns)]
    for number, (key, width, hint) in enumerate(columns, 1):
        letter = get_column_letter(number)
        dimension = sheet.column_dimensions[letter]
        dimension.width, dimension.number_format, dimension.alignment = width, _TEXT, _WRAPPED
        sheet.data_validations.append(DataValidation(sqref=f"{letter}1", prompt=hint, showInputMessage=True))
        if key == "rating":
            cells, choices = f"{letter}2:{letter}{_LAST_ROW}", f'"{",".join(RATINGS)}"'
            sheet.data_validations.append(DataValidation("list", choices, sqref=cells, allowBlank=True))


def _style(sheet: Any, **looks: Any) -> Any:
    """Made once and shared, since openpyxl is slow to look up a style for every cell."""
    model: Any = WriteOnlyCell(sheet)
    for name, value in {"number_format": _TEXT, **looks}.items():
        setattr(model, name, value)
    return model._style


def _cell(sheet: Any, text: str, style: Any) -> Any:
    cell: Any = WriteOnlyCell(sheet, _ESCAPE_START.sub("_x005F_", text))
    # openpyxl would take "=1+1" for a formula, and "#N/A" for an error.
    cell.data_type, cell._style = "s", style
    if looks_like_formula(text):
        # This keeps it text when someone edits the cell.
        cell._style = copy(style)
        cell.quotePrefix = True
    return cell
