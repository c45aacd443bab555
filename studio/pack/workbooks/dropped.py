"""What was dropped or pasted on the cards page: the pack's own workbook, or any other list."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from studio.errors import StudioError
from studio.pack.cardlists.preview import list_json, preview_json
from studio.pack.cardlists.reader import read_spreadsheet
from studio.pack.values import Pack
from studio.pack.workbooks.comparing import plan_sheets
from studio.pack.workbooks.earlier_updates import Update
from studio.pack.workbooks.plan import Plan
from studio.pack.workbooks.reading import sheets_at


def plan_or_list(
    path: Path,
    name: str | None,
    column: int | None,
    pack: Pack,
    fitted: Mapping[str, str],
    earlier: Sequence[Update],
) -> Plan | bytes:
    """As `plan_file`, or else `preview_json`, but a spreadsheet is parsed once. A `column` means a list."""
    try:
        sheets, notes = sheets_at(path, name or "") if column is None else ([], ())
    except StudioError:
        # The list's own reader says what is wrong with it.
        sheets, notes = [], ()
    if sheets and (plan := plan_sheets(sheets, notes, pack, fitted, earlier)):
        return plan
    existing, faces = [card.text for card in pack.cards], {face.id: face.name for face in pack.faces}
    # A table in text has one sheet with no name, and may yet be a chat.
    if sheets and sheets[0].name:
        return list_json(read_spreadsheet(sheets, notes), existing, faces)
    return preview_json(path, name, column, existing, faces)
