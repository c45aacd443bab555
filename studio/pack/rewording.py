"""Whether a card's new text is a typo fix or a rewrite.

What is unclear is a rewrite: a missed one leaves wrong fits behind, and a needless question costs one tap.
"""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby

from rapidfuzz.distance import OSA

from studio.pack import limits
from studio.pack.dictionary import is_english
from studio.pack.text import tidy

# A number keeps its decimal point, and a symbol such as an emoji is a word of its own.
_TOKEN = re.compile(r"\d+(?:[.:]\d+)*|[^\W\d_]+|\S")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_APOSTROPHES = re.compile("['‘’`´ʼ]")
_LATIN_ACCENTS = re.compile("(?<=[A-Za-z])[\u0300-\u036f]+|[\ufe0e\ufe0f]")
_UNSPACED_SCRIPTS = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_NEGATED = re.compile(r"(is|are|was|were|has|have|had|do|does|did|would|could|should|must)nt")
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_IN_FULL = {"cant": "can not", "cannot": "can not", "wont": "will not", "&": "and", "ok": "okay"}
_IN_FULL |= {word: str(number) for number, word in enumerate(_NUMBERS)}

_FILLERS = frozenset({"a", "an", "the", "to", "of", "that"})
_OPPOSITE_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non", "anti", "mis", "a", "de", "ex")
_MIXED_UP = (
    "a an, their there theyre, your youre, to too, then than, lose loose, loses looses, losing loosing, "
    "whose whos, who whom, were where, affect effect, affects effects, accept except, weather whether, "
    "from form, quiet quite, though thought through, breath breathe, choose chose, advice advise, "
    "passed past, of have, is are, was were, has have, do does, go goes, practice practise, grey gray"
)
_CONFUSED = [frozenset(group.split()) for group in _MIXED_UP.split(",")]
_BRITISH = re.compile(
    r"(?<=\w{3})our|(?<=\w{3})[iy]s(?=e|ing|ation)|(?<=\w{2}[tb])re\b|(?<=\w{3}e)ll(?=ed|ing|er)"
)
_AMERICAN = {"our": "or", "is": "iz", "ys": "yz", "re": "er", "ll": "l"}
_LONG_WORD = 7


# Replacing text in every card asks twice: for the question, and with its answer.
@lru_cache(limits.MAX_CARDS)
def is_rewrite(old: str, new: str) -> bool:
    """False where only case, punctuation, spacing, spelling or a slip of grammar differs."""
    plain_old, plain_new = _plain(old), _plain(new)
    before, after = _words(plain_old), _words(plain_new)
    if not before or not after:
        return tidy(old) != tidy(new)
    names = _names(plain_old) | _names(plain_new)
    edits = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return not all(_is_slip(before[a:b], after[c:d], names) for _, a, b, c, d in edits)


def _plain(text: str) -> str:
    unaccented = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", _APOSTROPHES.sub("", tidy(text))))
    return _THOUSANDS.sub("", unicodedata.normalize("NFC", unaccented))


def _words(plain: str) -> list[str]:
    """In lower case, with contractions in full and a doubled word once."""
    words: list[str] = []
    for token in _TOKEN.findall(plain.casefold()):
        if negated := _NEGATED.fullmatch(token):
            words += [negated[1], "not"]
        elif token in _IN_FULL:
            words += _IN_FULL[token].split()
        elif not unicodedata.category(token[0]).startswith("P"):
            words.append(token)
    return [word for word, _ in groupby(words)]


def _names(plain: str) -> set[str]:
    """The words that have a capital in mid-sentence."""
    return {token.casefold() for token in _TOKEN.findall(plain)[1:] if token.istitle()}


def _is_slip(old: Sequence[str], new: Sequence[str], names: set[str]) -> bool:
    if old == new:
        return True
    if "".join(old) == "".join(new):
        # Only the spaces moved, which makes "1 5" no "15".
        return not any(word.isdigit() for word in (*old, *new))
    if len(old) != len(new):
        old, new = ([word for word in side if word not in _FILLERS] for side in (old, new))
    return len(old) == len(new) and all(_same_word(*pair, names) for pair in zip(old, new, strict=True))


def _same_word(one: str, other: str, names: set[str]) -> bool:
    short, long = sorted((one, other), key=len)
    if one == other or {one, other} <= _FILLERS or any({one, other} <= group for group in _CONFUSED):
        return True
    if not (one + other).isalpha() or _UNSPACED_SCRIPTS.search(one + other):
        return False
    if any(long == prefix + short for prefix in _OPPOSITE_PREFIXES):
        return False
    if _american(one) == _american(other) or (len(short) > 2 and long in _plurals(short)):
        return True
    return _is_misspelling(short, long, is_name=one in names and other in names)


def _is_misspelling(short: str, long: str, *, is_name: bool) -> bool:
    """Of two close words, just one is English. "Tired" and "fired" both are."""
    slips = OSA.distance(short, long)
    if slips > (2 if len(long) >= _LONG_WORD else 1) and _undoubled(short) != _undoubled(long):
        return False
    if is_name and len(short) < _LONG_WORD - 1:
        return False
    known = [word for word in (short, long) if is_english(word) or is_english(word.title())]
    if not known:
        # In another language, only swapped or doubled letters are surely slips.
        return slips == 1 and (sorted(short) == sorted(long) or _undoubled(short) == _undoubled(long))
    # People know a word's first letter, so a new one more likely makes a word that the dictionary lacks.
    other_start = short[0] != long[0] and short[1:] == long[1:]
    return len(known) == 1 and not other_start


def _american(word: str) -> str:
    return _BRITISH.sub(lambda match: _AMERICAN[match[0]], word)


def _plurals(word: str) -> tuple[str, ...]:
    hisses = word.endswith(("s", "x", "z", "ch", "sh"))
    return (word + "es" if hisses else word + "s", word.removesuffix("y") + "ies")


def _undoubled(word: str) -> str:
    return "".join(letter for letter, _ in groupby(word))
