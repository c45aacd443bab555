"""A printout as a PDF, typeset by Typst. Users' text reaches it only as JSON strings, never as markup."""

import io
import json
from dataclasses import replace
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
from studio.printing.kit import Part
from studio.printing.printout import Page, Printout

_JPEG_QUALITY = 90
_CODES_SHOWN = 4
_FIRST_BATCH_PAGES, _BATCH_PAGES = 100, 20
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

    def typeset(template: str, pages: list[Page], **inputs: object) -> bytes:
        (folder / "printout.json").write_bytes(orjson.dumps(replace(printout, pages=pages)))
        return cast(bytes, _compiler(template, folder, fonts, inputs).compile(format="pdf", pdf_tags=False))

    batches = {f"{number}.pdf": pages for number, pages in enumerate(_batches(printout.pages))}
    if len(batches) == 1:
        return typeset("pdf.typ", printout.pages, fonts=families)
    for name, pages in batches.items():
        (folder / name).write_bytes(typeset("pdf.typ", pages, fonts=families))
    return typeset("joined.typ", [], batches=[(name, len(pages)) for name, pages in batches.items()])


def _batches(pages: list[Page]) -> list[list[Page]]:
    """Typst holds nearly 1 MB a page from its last ten documents, so a long one is made in small batches.

    Every page with pictures is in the first, so that the file holds each picture once.
    """
    first = max(_FIRST_BATCH_PAGES, sum(page.part is not Part.QUESTIONS for page in pages))
    return [pages[:first], *(pages[at : at + _BATCH_PAGES] for at in range(first, len(pages), _BATCH_PAGES))]


def _compiler(template: str, folder: Path, fonts: typst.Fonts, inputs: dict[str, object]) -> typst.Compiler:
    as_json = {name: json.dumps(value, ensure_ascii=False) for name, value in inputs.items()}
    return typst.Compiler((files(__package__) / template).read_bytes(), folder, fonts, sys_inputs=as_json)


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
    compiler = _compiler("missing.typ", folder, fonts, {"fonts": families, "words": words})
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
