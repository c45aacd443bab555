"""How people's text is tidied, counted and compared."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby

from studio.errors import StudioError
from studio.pack import limits

# web/static/js/lib/text.js mirrors these two classes, so that both sides count alike.
_SPACES = re.compile("[\t-\r \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff"
    "\ud800-\udfff]"
)
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")
_SHORT_CHARS = 256


def tidy(text: str) -> str:
    """One line in NFC with single spaces. Its `len` is the character count that limits use."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    text = _SPACES.sub(" ", _INVISIBLE.sub("", text)).strip(" ")
    if len(text) > _SHORT_CHARS and not unicodedata.is_normalized("NFC", text):
        text = _with_accents_in_order(text)
    return unicodedata.normalize("NFC", text)


def _with_accents_in_order(text: str) -> str:
    """The same as NFD, whose own sort takes quadratic time on a pile of accents."""
    pieces = (text[start : start + _SHORT_CHARS] for start in range(0, len(text), _SHORT_CHARS))
    decomposed = "".join(unicodedata.normalize("NFD", piece) for piece in pieces)
    runs = groupby(decomposed, lambda char: unicodedata.combining(char) > 0)
    return "".join("".join(sorted(run, key=unicodedata.combining)) for _, run in runs)


def checked(text: str, what: str, most: int, *, required: bool = True) -> str:
    """The tidied text, or an error that starts with `what` ("A card")."""
    text = tidy(text)
    if required and not text:
        raise StudioError(f"{what} cannot be empty.")
    if len(text) > most:
        raise StudioError(f"{what} can have {most:,} characters at most, and this one has {len(text):,}.")
    return text


def repeat_key(text: str) -> str:
    """Equal for two cards that differ only in case, spacing, quote style or closing punctuation."""
    folded = tidy(text).casefold().translate(_PLAIN_QUOTES)
    return folded.rstrip(".!?… ") or folded


def checked_words(words: Iterable[str]) -> tuple[str, ...]:
    """Tags or traits in lower case, in order, without blanks or repeats."""
    tidied = (checked(word.lower(), "A tag", limits.MAX_TAG_CHARS, required=False) for word in words)
    unique = tuple(dict.fromkeys(word for word in tidied if word))
    if len(unique) > limits.MAX_TAGS:
        raise StudioError(f"A list of tags can have {limits.MAX_TAGS} at most, and this has {len(unique):,}.")
    return unique


def slugify(text: str, fallback: str) -> str:
    """A short ASCII name that is safe in a URL, a header and a file name."""
    plain = unicodedata.normalize("NFKD", re.sub("['’]", "", text.casefold()))
    plain = "".join(char for char in plain if not unicodedata.combining(char))
    return re.sub("[^a-z0-9]+", "-", plain)[:48].strip("-") or fallback


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
