"""Cards as a CSV file that a spreadsheet shows as text."""

import csv
import io
import re
from collections.abc import Iterable

HEADER = "Card"
_FORMULA_START = "[=+\\-@＝＋－＠\t\r]"
_FORMULA = re.compile(_FORMULA_START)
# Apostrophes before a formula sign get one more too, so that reading back can always remove exactly one.
_NEEDS_GUARD = re.compile(f"'*{_FORMULA_START}")
_GUARDED = re.compile(f"'+{_FORMULA_START}")


def write_csv(texts: Iterable[str]) -> bytes:
    """Excel needs the byte order mark to see UTF-8, and the quotes where its separator is a semicolon."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, quoting=csv.QUOTE_ALL)
    writer.writerow([HEADER])
    writer.writerows([f"'{text}" if _NEEDS_GUARD.match(text) else text] for text in texts)
    return buffer.getvalue().encode("utf-8-sig")


def looks_like_formula(text: str) -> bool:
    return bool(_FORMULA.match(text))


def unguarded(cell: str) -> str:
    return cell[1:] if _GUARDED.match(cell) else cell
