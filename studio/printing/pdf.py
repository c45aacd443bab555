"""A printout as a PDF, typeset by Typst. Users' text reaches it only as JSON strings, never as markup."""

import io
import json
from importlib.resources import files
from pathlib import Path
from typing import cast

import orjson
import typst
from PIL import Image

from studio.errors import StudioError
from studio.pack.text import counted
from studio.pack.wording import quoted
from studio.printing.fonts import find_fonts, preferences
from studio.printing.printout import Printout

_JPEG_QUALITY = 90
_CODES_SHOWN = 4
_CALLED = {"question": "the card", "name": "the name", "title": "the pack’s name"}


class NoFont(StudioError):
    """A PDF would show boxes. A browser may have fonts that Typst cannot reach."""

    details = {"no_font": True}  # noqa: RUF012


def make_pdf(printout: Printout, tiles: dict[str, bytes], folder: Path) -> bytes:
    """`folder` is empty, and the only one that Typst may read. This is slow work, for a child process."""
    fonts = find_fonts()
    families = preferences(fonts.families())
    _require_fonts(printout, fonts, families["usual"], folder)
    for digest, tile in tiles.items():
        _save_jpeg(tile, folder / f"{digest}.jpg")
    (folder / "printout.json").write_bytes(orjson.dumps(printout))
    given = {"fonts": json.dumps(families)}
    compiler = typst.Compiler(_source("pdf.typ"), folder, fonts, sys_inputs=given)
    return cast(bytes, compiler.compile(format="pdf", pdf_tags=False))


def _source(name: str) -> bytes:
    return (files(__package__) / name).read_bytes()


def _save_jpeg(tile: bytes, path: Path) -> None:
    """A PDF holds a JPEG as it is, and any other picture at several times the size."""
    with Image.open(io.BytesIO(tile)) as picture:
        flat = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    flat.convert("RGB").save(path, quality=_JPEG_QUALITY, subsampling=0)


def _require_fonts(printout: Printout, fonts: typst.Fonts, families: list[str], folder: Path) -> None:
    texts: dict[str, str] = {}
    for name, text in printout.texts():
        texts.setdefault(text, _CALLED.get(name, "the printed text"))
    words = sorted({word for text in texts for word in text.split() if not word.isascii()})
    given = {"fonts": json.dumps(families), "words": json.dumps(words, ensure_ascii=False)}
    compiler = typst.Compiler(_source("missing.typ"), folder, fonts, sys_inputs=given)
    missing = json.loads(compiler.query("metadata", "value"))
    if spoilt := [text for text in texts if any(each in text for each in missing)]:
        first, *others = spoilt
        character = min((each for each in missing if each in first), key=first.index)
        codes = " ".join(f"U+{ord(each):04X}" for each in character[:_CODES_SHOWN])
        raise NoFont(
            f"The PDF has no font on this computer for “{character}” ({codes}), in"
            f" {texts[first]} {quoted(first)}."
            + (f" It lacks one for {counted(len(others), 'more text')} too." if others else "")
        )
