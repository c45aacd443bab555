"""Splits text into words, and reduces them to the forms that the lexicon uses."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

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
        (r"\(", ", eg "),
        (r"[?!.;:)…—–]+|\s-\s", ","),
        (r"'", ""),
    )
]
_WORD = re.compile(r"[^\W_]+|[,\u2600-\u27bf\U0001f300-\U0001faff]")

# Their singulars mean something else.
_ALWAYS_PLURAL = frozenset(
    "glasses shades shorts specs bangs does its news cans notes waves checks wings chops bills steps locks"  # noqa: SIM905
    " bunches weights goods sports frames hers horns flies overalls mains leaves tears skis scrubs"
    " lights eyeglasses blues".split()
)
_INTERCHANGEABLE = {
    **dict.fromkeys(["onto", "upon", "atop"], "on"),
    **dict.fromkeys(["into", "within"], "in"),
    **dict.fromkeys(["anything", "somethin", "sth", "smth", "summat", "owt"], "something"),
    "round": "around",
    "color": "colour",
    "colors": "colour",
    "colored": "coloured",
}
_IRREGULAR = dict(
    pair.split(">")
    for pair in (  # noqa: SIM905
        "ate>eat eaten>eat bought>buy brought>bring broke>break broken>break built>build caught>catch "
        "came>come cried>cry drank>drink drove>drive driven>drive fell>fall fallen>fall fed>feed felt>feel "
        "fought>fight forgot>forget forgotten>forget found>find gave>give given>give went>go gone>go goes>go "
        "grew>grow grown>grow held>hold hid>hide hidden>hide kept>keep knew>know known>know left>leave "
        "lied>lie lying>lie lost>lose made>make met>meet paid>pay ran>run rode>ride said>say sang>sing "
        "sat>sit saw>see seen>see sent>send slept>sleep sold>sell spent>spend spoke>speak stole>steal "
        "stolen>steal stood>stand swam>swim swore>swear taught>teach thought>think threw>throw "
        "thrown>throw told>tell took>take taken>take woke>wake won>win wore>wear worn>wear wrote>write "
        "written>write used>use using>use children>child"
    ).split()
)
_KEYS = {
    key: complex(column + row / 2, row)
    for row, keys in enumerate(("qwertyuiop", "asdfghjkl", "zxcvbnm"))
    for column, key in enumerate(keys)
}
_NEXT_KEY = 1.5
_SOUND_ALIKE = ({"c", "k"}, {"c", "s"}, {"g", "j"})
_SHORT_SYLLABLE = re.compile(r"[^aeiou]*[aeiouy][^aeiouwxy]")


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
def singular(word: str) -> str:
    """The same for a noun and its plural. Not always a word: "hoodies" and "hoodie" give "hoody"."""
    if word in _INTERCHANGEABLE:
        return _INTERCHANGEABLE[word]
    if len(word) < 4 or word in _ALWAYS_PLURAL:
        return word
    if word.endswith(("sses", "shes", "xes")):
        return word[:-2]
    if word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    if word.endswith("che"):
        return word[:-1]
    return word[:-2] + "y" if word.endswith("ie") and len(word) > 3 else word


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    """The same for every form of a verb, while "hat" and "hated" stay apart."""
    word = singular(_IRREGULAR.get(word, word))
    if word.endswith("ied") and len(word) > 4:
        return word[:-3] + "y"
    base = re.sub(r"(?<!e)ed$|ing$", "", word)
    if base != word and len(base) > 1 and re.search("[aeiouy]", base):
        if len(base) > 3 and base[-1] == base[-2] and base[-1] not in "sfl":
            return base[:-1]
        word = base + "e" if _SHORT_SYLLABLE.fullmatch(base) else base
    if len(word) > 3 and word.endswith("e") and not _SHORT_SYLLABLE.fullmatch(word[:-1]):
        return word[:-1]
    return word[:-1] if len(word) > 5 and word.endswith("ll") else word


def _could_start(typed: str, meant: str) -> bool:
    """People know a first letter, so only a slip of the finger changes it: "wibble" is not "nibble"."""
    if typed[0] == meant[0] or typed[1:] != meant[1:] or {typed[0], meant[0]} in _SOUND_ALIKE:
        return True
    if typed[0] not in _KEYS or meant[0] not in _KEYS:
        return False
    return abs(_KEYS[typed[0]] - _KEYS[meant[0]]) < _NEXT_KEY


def corrected(word: str, known: Sequence[str]) -> str | None:
    """The known word that this is a typo of. A real word is never a typo: "bread" is not "beard"."""
    if len(word) < 3 or not word.isalpha():
        return None
    slips = 1 if len(word) < 7 else 2
    near = process.extract(word, known, scorer=OSA.distance, score_cutoff=slips, limit=None)
    near = [match for match in near if _could_start(word, match[0])]
    if not near or is_english(word):
        return None

    def unlikeliness(match: tuple[str, int, int]) -> tuple[int, bool, bool, bool, int]:
        other, distance, rank = match
        return distance, other[0] != word[0], set(other) != set(word), len(other) <= len(word), rank

    best, distance, _ = min(near, key=unlikeliness)
    same_letters = set(best) == set(word)
    if (len(word) < 4 and not same_letters and len(best) < 4) or (distance > 1 and best[0] != word[0]):
        return None
    return best
