"""Splits text into words, and reduces them to the forms that the lexicon uses."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from studio.opponent.reading.phrases import data_lines
from studio.pack.dictionary import is_english as is_english

_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"[‘’`´]", "'"),
        (r"\b(?:can'?t|cannot)\b", "can not"),
        (r"\bwon'?t\b", "will not"),
        (r"\bain'?t\b", "is not"),
        (r"\b(is|are|was|were|do|does|did|has|have|had|would|could|should|need)n'?t\b", r"\1 not"),
        (r"\b(he|she|it|who|that|there|what)'s\b", r"\1 is"),
        (r"(?<=\w)'d\b", " would"),
        (r"(?<=\w)'(?:s|re|ve|ll|m)\b", ""),
        (r"\bw/o\b", " without "),
        (r"\bw/", " with "),
        (r"\band/or\b|/", " or "),
        (r"(?<=\d)\+", " plus "),
        (r"[&+]|\s'n'?\s", " and "),
        (r"\b([a-z])\s?[-–—]\s?([a-z])\b", r"\1 to \2"),
        (r"\b(?:e\.g|i\.e)\b\.?", " eg "),
        (r" and (?=[\w ]+ (?:counts?|included)\b)", " or "),
        (r"[(,?.]\s*([\w ]+?) (?:do not|does not|not) (?:count|included)\b", r", eg not \1"),
        (r"[(,?.]\s*([\w ]+?) (?:counts?|included)\b(?: too)?", r", eg or \1"),
        (r"[(,] ?even\b(?! if| when| though)|,?(?<!not) even(?: if \w+(?: is| are)?)?(?= on\b)", " or "),
        (r", ?right\W*$|, ?i (?:think|guess|reckon|suppose|bet)(?= ?,)", ""),
        (r"\b(on (?:their|his|her)) top\b(?! \w)", r"\1 clothes"),
        (r"\(", ", eg "),
        (r"[?!.;:)…—–]+|\s-\s", ","),
        (r"'", ""),
    )
]
_WORD = re.compile(r"[^\W_]+|[,\u2600-\u27bf\U0001f300-\U0001faff]")

_FORMS = {left: right.split(", ") for _, left, right in data_lines("forms.txt")}
_STANDARD = {form: form if left == "*" else left for left, forms in _FORMS.items() for form in forms}
# Neighbours here are neighbours on a keyboard, or sound alike.
_SLIPS = "qwertyuiop asdfghjkl zxcvbnm qawsedrftgyhujikolp azsxdcfvgbhnjmk kcs gj"


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))


def split_words(text: str) -> list[str]:
    """Words with their case kept, contractions opened, and "," for every pause."""
    return list(_split(text))


@lru_cache(maxsize=4096)
def _split(text: str) -> tuple[str, ...]:
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return tuple(_WORD.findall(unaccented(text)))


def plain_words(text: str) -> list[str]:
    return [word.casefold() for word in split_words(text) if word != ","]


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    """The lemma: the same for every form of a verb or a noun, while "hat" and "hated" stay apart."""
    from simplemma import lemmatize  # Slow to load, and most processes read no question.

    if word in _STANDARD or not word.isalpha():
        return _STANDARD.get(word, word)
    lemma = lemmatize(word, "en", low_memory=True).casefold()
    is_unlisted_plural = lemma == word and re.fullmatch(r"\w{2,}[^sui]s", word) and not is_english(word)
    return word[:-1] if is_unlisted_plural else lemma


def singular(word: str) -> str:
    """The same for a noun and its plural, while "hooded" and "hood" stay apart."""
    return stem(word) if word in _STANDARD or (len(word) > 3 and word.endswith("s")) else word


def _could_start(typed: str, meant: str) -> bool:
    """People know a first letter, so only a slip of the finger changes it: "wibble" is not "nibble"."""
    pair = typed[0] + meant[0]
    return typed[0] == meant[0] or typed[1:] != meant[1:] or pair in _SLIPS or pair[::-1] in _SLIPS


def corrected(word: str, known: Sequence[str]) -> str | None:
    """The known word that this is a typo of. A real word is never a typo: "bread" is not "beard"."""
    if len(word) < 3 or not word.isalpha():
        return None
    slips = 1 if len(word) < 7 else 2
    near = process.extract(word, known, scorer=OSA.distance, score_cutoff=slips, limit=None)
    near = [match for match in near if _could_start(word, match[0])]
    if not near or is_english(word):
        return None
    # The fewest slips, then the same first letter, the same letters, a letter left out, and the first listed.
    distance, _, _, _, _, best = min(
        (slip, other[0] != word[0], set(other) != set(word), len(other) <= len(word), rank, other)
        for other, slip, rank in near
    )
    is_too_short = max(len(word), len(best)) < 4 and set(best) != set(word)
    return None if is_too_short or (distance > 1 and best[0] != word[0]) else best
