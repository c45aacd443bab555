"""Tells what kind of card list a file is, from its content, and hands it to that reader."""

import io
import re
from dataclasses import replace
from zipfile import ZipFile

from studio.errors import StudioError
from studio.pack import zips
from studio.pack.cardlists.chat import read_chat
from studio.pack.cardlists.delimited import split_table
from studio.pack.cardlists.plain import read_lines
from studio.pack.cardlists.tables import Sheet, read_tables
from studio.pack.cardlists.values import MAX_LINES, CardList
from studio.pack.cardlists.workbook import read_sheets
from studio.pack.decoding import decode, refuse_stacked_marks, unfenced
from studio.pack.limits import MAX_CARD_LIST_BYTES
from studio.pack.wording import listed, quoted

_PASTE = "Open it, copy the cards and paste them here."
_RESAVE = "Save it as .xlsx or CSV, or copy the cards and paste them here."
_OTHER_FILES = (
    (rb"%PDF-", f"is a PDF. {_PASTE}"),
    (
        rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0|....ftyp(hei|mif|avi)",
        "is a picture. Add it under Faces, or type the cards that it shows.",
    ),
    (rb"\xd0\xcf\x11\xe0", f"is an old Office file (.xls or .doc), or has a password. {_RESAVE}"),
    (rb"\{\\rtf", f"is rich text (.rtf). {_PASTE}"),
    (rb"(?i:(\xef\xbb\xbf)?\s*<(!doctype html|html[ >]|\?xml ))", f"is a web page or XML. {_PASTE}"),
    (rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf", "is a compressed file. Unpack it, and add the list that is inside."),
)
_OTHER_ZIPS = (
    ("word/document.xml", f"is a Word document. {_PASTE}"),
    ("ppt/presentation.xml", f"is a slide show. {_PASTE}"),
    ("xl/workbook.bin", f"is a binary workbook (.xlsb). {_RESAVE}"),
    ("content.xml", f"is an OpenDocument file. {_RESAVE}"),
    (".iwa", f"is a Numbers or Pages file. {_RESAVE}"),
    ("pack.json", "is a whole pack. Import it from the library."),
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_JSON = re.compile(r'\s*(\{\s*"[^"\n]*"\s*:|\[\s*(\{\s*"|"[^\n]*"\s*[,\]]))')
_SAMPLE_CHARS = 4_096


def read_card_list(data: bytes, filename: str = "", column: int | None = None) -> CardList:
    """`column` indexes the `columns` of an earlier reading. It is ignored where there is no table."""
    what = quoted(filename) if filename else "This file"
    if len(data) > MAX_CARD_LIST_BYTES:
        advice = " If it is a chat, export it without media." if data.startswith(b"PK") else ""
        raise StudioError(f"{zips.too_big(what, MAX_CARD_LIST_BYTES)}{advice}")
    if data.startswith((b"PK\3\4", b"PK\5\6")):
        return _read_zip(zips.open_zip(io.BytesIO(data), what), what, column)
    return _read_file(data, filename, what, column)


def read_pasted(text: str, column: int | None = None) -> CardList:
    if len(text) > MAX_CARD_LIST_BYTES or len(text.encode(errors="replace")) > MAX_CARD_LIST_BYTES:
        raise zips.too_big("The pasted text", MAX_CARD_LIST_BYTES)
    return _read_text(text, "", column)


def _read_file(data: bytes, filename: str, what: str, column: int | None) -> CardList:
    for signature, problem in _OTHER_FILES:
        if re.match(signature, data[:_SAMPLE_CHARS], re.DOTALL):
            raise StudioError(f"{what} {problem}")
    decoded = decode(data)
    sample = decoded.text.rstrip("\0")[:_SAMPLE_CHARS]
    if not decoded.text.strip():
        raise StudioError(f"{what} is empty.")
    if len(_CONTROL.findall(sample)) > 1 + len(sample) // 50:
        raise StudioError(f"{what} is not text. Use a text file, CSV, .xlsx or a WhatsApp export.")
    if _JSON.match(sample):
        raise StudioError(f"{what} is JSON. Use a text file with one card on each line, CSV or .xlsx.")
    found = _read_text(decoded.text, filename, column)
    return replace(found, notes=decoded.notes + found.notes)


def _read_text(text: str, filename: str, column: int | None) -> CardList:
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise StudioError(f"A card list can have {MAX_LINES:,} lines at most. Split this one into parts.")
    refuse_stacked_marks(text)
    lines = unfenced(text).split("\n")
    if chat := read_chat(lines):
        return chat
    if rows := split_table(lines, filename):
        return read_tables([Sheet("", rows)], column)
    return read_lines(lines)


def _read_zip(archive: ZipFile, what: str, column: int | None) -> CardList:
    if "xl/workbook.xml" in archive.namelist():
        sheets, notes = read_sheets(archive, what)
        found = read_tables(sheets, column)
        return replace(found, notes=found.notes + notes)
    files = {
        zips.entry_name(entry): entry
        for entry in archive.infolist()
        if not (zips.is_folder(entry) or zips.is_litter(entry.filename))
    }
    for ending, problem in _OTHER_ZIPS:
        if any(name.endswith(ending) for name in files):
            raise StudioError(f"{what} {problem}")
    texts = [name for name in files if name.lower().endswith((".txt", ".csv", ".tsv"))]
    texts = [name for name in texts if re.search(r"(?i)(^|/)_chat\.txt$|whatsapp[^/]*$", name)] or texts
    if not texts:
        raise StudioError(f"{what} has no chat or text file in it. If it holds photos, add it under Faces.")
    if len(texts) > 1:
        raise StudioError(f"{what} holds several lists ({listed(texts)}). Unzip it, and add one at a time.")
    (name,) = texts
    found = _read_file(
        zips.read_entry(archive, files.pop(name), MAX_CARD_LIST_BYTES), name, quoted(name), column
    )
    others = (
        (f"Read {quoted(name)}, and left out the rest of the zip: {listed(list(files))}.",) if files else ()
    )
    return replace(found, notes=found.notes + others)
