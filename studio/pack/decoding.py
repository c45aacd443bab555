"""Bytes to text, in whatever encoding a person's program saved them."""

import codecs
import re
import unicodedata
from dataclasses import dataclass

import charset_normalizer

from studio.errors import StudioError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# Short Western texts fool statistical detection, so these are tried first, the likeliest leading.
_LATIN = ("cp1252", "cp1250", "mac_roman", "cp850")
_OTHERS = ["cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874", "koi8_r", "cp866"]
_OTHERS += ["cp932", "gb18030", "cp949", "cp950", "euc_jp"]
_SAMPLE_BYTES = 32_768
_FOREIGN = re.compile(r"[^\x00-\x7f]")
_FOREIGN_RUN = re.compile(r"[^\x00-\x7f]{4,}|(?<![A-Za-z])[^\x00-\x7f]{3}(?![A-Za-z])")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_MAX_STACKED_MARKS = 500
_SYMBOL_RUN = re.compile(rf"(?<![^\w \n])[^\w \n]{{{_MAX_STACKED_MARKS},}}")
_FENCED = re.compile(r"\s*+```\w*+(?=\r?\n)(.*\n)```\s*", re.DOTALL)
_WESTERN = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str
    notes: tuple[str, ...] = ()


def decode(data: bytes) -> Decoded:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked_utf16(data)
    try:
        return Decoded(data.decode(encoding or "utf-8"))
    except UnicodeDecodeError:
        pass
    if encoding in (None, "utf-8-sig"):
        text = data.decode("utf-8-sig", "surrogateescape")
        sample = text[:_SAMPLE_BYTES]
        # Other encodings seldom form valid UTF-8, so this is UTF-8 with something pasted into it.
        if encoding or len(_FOREIGN.findall(sample)) >= 2 * len(_STRAY_BYTE.findall(sample)) > 0:
            return Decoded(
                text.translate(_WESTERN), ("Part of the file is not UTF-8, so check the accents.",)
            )
    if encoding:
        return Decoded(data.decode(encoding, "replace"), ("Some characters are damaged, and show as �.",))
    encoding = _likeliest(data)
    note = f"The file is not UTF-8, so it was read as {encoding}. If accents look wrong, save it as UTF-8."
    return Decoded(data.decode(encoding, "replace"), (note,))


def unfenced(text: str) -> str:
    """Without the ``` lines that a copy from a chat assistant brings along. Line numbers stay."""
    fenced = _FENCED.fullmatch(text)
    return fenced[1] if fenced else text


def refuse_stacked_marks(text: str) -> None:
    """Normalising a pile of accents takes quadratic time, so one small file could hang the reader."""
    for run in _SYMBOL_RUN.findall(text):
        if sum(unicodedata.category(char) == "Mn" for char in run) >= _MAX_STACKED_MARKS:
            raise StudioError(
                f"This text piles {_MAX_STACKED_MARKS} or more accents on one letter. Remove them."
            )


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[0:_SAMPLE_BYTES:2].count(0), data[1:_SAMPLE_BYTES:2].count(0)
    if max(even, odd) <= max(1, 8 * min(even, odd), min(len(data), _SAMPLE_BYTES) // 40):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _likeliest(data: bytes) -> str:
    lines = (line for line in data.splitlines() if not line.isascii())
    sample = b"\n".join(lines)[:_SAMPLE_BYTES]
    oddness = {name: _oddness(sample.decode(name, "replace")) for name in _LATIN}
    latin = min(_LATIN, key=oddness.__getitem__)
    western = sample.decode("latin-1")
    in_runs = sum(map(len, _FOREIGN_RUN.findall(western)))
    if 3 * in_runs < len(_FOREIGN.findall(western)):
        return latin
    best = charset_normalizer.from_bytes(
        sample.rsplit(b"\n", 1)[0] if len(sample) == _SAMPLE_BYTES else sample, cp_isolation=_OTHERS
    ).best()
    return best.encoding if best else latin


def _oddness(text: str) -> int:
    """How many characters stand where a language written in Latin letters would not put them."""
    text = f" {text} "
    odd = 0
    for match in _FOREIGN.finditer(text):
        before, char, after = text[match.start() - 1], match[0], text[match.end()]
        if char.isalpha():
            odd += (char.isupper() and before.islower()) or char in "ƒˆˇªºµÿŸÐðÞþ"
            odd += char in "ÒÓÔÕ" and not (before.isupper() or after.isupper())
        elif char == "\ufffd" or unicodedata.category(char) == "Cc":
            odd += 3
        elif char not in "’´–—…\xa0":
            odd += (before.isalpha() and after.isalpha()) or char not in "‘“”„«»¡¿€£¥°•·©®™×½¼¾²§"
    return odd
