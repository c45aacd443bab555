"""Questions about how a name is spelt: "does it start with a vowel?", "is it longer than five letters?"."""

import operator
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from studio.opponent.reading.meaning import Meaning, Named, Not
from studio.opponent.reading.words import unaccented
from studio.pack.values import Face

VOWELS = "aeiou"
NUMBERS = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
).split()
_LONG_NAME = 6

ABOUT_NAMES = re.compile(
    r"\b(?:(?:sur|first|last)?name[sd]?|initials?|letters?|alphabet\w*|vowels?|consonants?|spel[lt]\w*"
    r"|(?:start|begin|end)\w* (?:with|in|on|w)(?: an?)? \w(?= ,|$| or | to ))\b"
)
_NUMBER = rf"(?:\d{{1,3}}|{'|'.join(NUMBERS)})"
_LETTERS = r"(?:letters?|characters?|chars)"
_THE = r"(?:(?:either|one of|any of|an?|the|any|some|letters?|number|digit|capital|that is|that comes) ){0,4}"
_RANGE = rf"(?:between {_THE}\w and {_THE}\w|(?:from |in the range |in )?\w (?:to|through|thru|until) \w)\b"
_HALF = (
    r"(?:(?:in|from|at|near|towards?) )?(?:the )?(?:first|1st|second|2nd|last|latter|back|front|top|bottom"
    r"|early|late|start|beginning|end)(?: half| part)? (?:of|in) (?:the )?alphabet"
)
_ORDER = rf"(?:before|after|earlier than|later than|past) {_THE}\w\b(?: in the alphabet)?"
_ONE = rf"{_THE}(?:vowel|consonant|digit|number|\w)s?\b"
_LIST = rf"{_ONE}(?: (?:, or|, and|or|nor|,) {_ONE}(?= ,|$| or | nor | and | in | any| some))*"
_SET = rf"{_THE}(?:{_RANGE}|{_HALF}|{_ORDER})|{_LIST}"
_ANY = rf"(?P<set>{_SET}|{_THE}\w{{2,12}}\b)"
_IS = r"(?: (?:of|in) (?:\w+ ){0,3}?name)?(?: (?:is|come|comes|fall|falls|be|somewhere))*(?P<no> not)?"
_COMPARISONS: dict[str, tuple[Callable[[int, int], bool], str]] = {
    "more than|longer than|over|above|greater than": (operator.gt, "more than"),
    "less than|fewer than|shorter than|under|below": (operator.lt, "fewer than"),
    "at least|or more|or longer|plus|or over": (operator.ge, "at least"),
    "at most|up to|or less|or fewer|or shorter|or under|max": (operator.le, "at most"),
}
_COMPARE = "|".join(_COMPARISONS)


class Test(NamedTuple):
    label: str
    passes: Callable[[str], bool]
    """Takes a name as `spelling` gives it."""


@lru_cache(maxsize=2048)
def spelling(name: str) -> str:
    """Lower-case letters and digits without accents, in words."""
    return " ".join(re.findall(r"[^\W_]+", unaccented(name.casefold()).replace("'", "").replace("’", "")))


def listed(items: Sequence[str], joiner: str = "or") -> str:
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else items[0]


def _options(text: str) -> tuple[str, tuple[str, ...]]:
    """A label, and the letters (or the one longer piece of a name) that the text stands for."""
    words = text.split()
    letters = [word for word in words if len(word) == 1 and word != ","]
    span = None
    if re.search(_HALF, text):
        early = re.search(r"first|1st|front|top|early|start|beginning", text)
        span = ("a", "m") if early else ("n", "z")
    elif re.search(_RANGE, text):
        span = (
            (letters[-2], letters[-1])
            if "between" not in words
            else (words[words.index("and") - 1], words[-1])
        )
    elif re.search(_ORDER, text):
        after = re.search("after|later|past", text)
        chosen = [each for each in ascii_lowercase if (each > letters[-1] if after else each < letters[-1])]
        return f"a letter {'after' if after else 'before'} {letters[-1].upper()}", tuple(chosen)
    if span:
        low, high = sorted(span)
        chosen = [each for each in "0123456789" + ascii_lowercase if low <= each <= high]
        return f"{low.upper()} to {high.upper()}", tuple(chosen)
    groups = {
        "vowel": VOWELS,
        "consonant": [each for each in ascii_lowercase if each not in VOWELS],
        "digit": "0123456789",
        "number": "0123456789",
    }
    labels: list[str] = []
    options: list[str] = []
    for piece in re.split(r" (?:, or|, and|or|nor|,) ", text):
        last = piece.split()[-1]
        group = groups.get(last.removesuffix("s"))
        labels.append(f"a {last.removesuffix('s')}" if group else last.upper())
        options.extend(group or [last])
    return listed(labels), tuple(options)


def _starts(found: re.Match[str]) -> Test:
    label, options = _options(found["set"])
    return Test(f"starts with {label}", lambda name: name.startswith(options))


def _ends(found: re.Match[str]) -> Test:
    label, options = _options(found["set"])
    return Test(f"ends in {label}", lambda name: name.endswith(options))


def _contains(found: re.Match[str]) -> Test:
    label, options = _options(found["set"])
    return Test(f"contains {label}", lambda name: any(option in name for option in options))


def _number(word: str) -> int:
    return NUMBERS.index(word) if word in NUMBERS else int(word)


def _length(name: str) -> int:
    return len(name.replace(" ", ""))


def _counts(found: re.Match[str]) -> Test:
    numbers = [_number(word) for word in re.findall(rf"\b{_NUMBER}\b", found[0])]
    unit = "vowel" if "vowel" in found[0] else "word" if "word" in found[0] else "letter"
    count: Callable[[str], int] = {
        "vowel": lambda name: sum(char in VOWELS for char in name),
        "word": lambda name: len(name.split()),
        "letter": _length,
    }[unit]
    unit += "" if numbers[-1] == 1 else "s"
    if comparison := next((pair for words, pair in _COMPARISONS.items() if re.search(words, found[0])), None):
        holds, label = comparison
        return Test(f"has {label} {numbers[0]} {unit}", lambda name: holds(count(name), numbers[0]))
    if re.search(" (?:to|and) ", found[0]):
        low, high = min(numbers), max(numbers)
        return Test(f"has {low} to {high} {unit}", lambda name: low <= count(name) <= high)
    return Test(f"has {listed(list(map(str, numbers)))} {unit}", lambda name: count(name) in numbers)


def _parity(found: re.Match[str]) -> Test:
    odd = found[1] == "odd"
    return Test(f"has an {found[1]} number of letters", lambda name: _length(name) % 2 == odd)


def _size(found: re.Match[str]) -> Test:
    if "long" in found[0]:
        return Test(f"has at least {_LONG_NAME} letters", lambda name: _length(name) >= _LONG_NAME)
    return Test(f"has fewer than {_LONG_NAME - 1} letters", lambda name: _length(name) < _LONG_NAME - 1)


def _double(_: re.Match[str]) -> Test:
    return Test("has a double letter", lambda name: re.search(r"(\w)\1", name) is not None)


_UNIT = rf"(?:{_LETTERS}|vowels?|words?)"
_RULES = [
    (re.compile(rf"\b(?:{pattern})"), rule)
    for pattern, rule in (
        (r"(?:double|doubled) letters?|same letter twice in a row", _double),
        (rf"(odd|even) (?:number|amount) of {_LETTERS}", _parity),
        (rf"(?:start|begin|commenc)\w* (?:off )?(?:with |in |on |w |by )?{_ANY}", _starts),
        (rf"(?:end|finish)(?!s? of)\w* (?:with|in|on|w) {_ANY}", _ends),
        (
            rf"(?:(?:first|1st|starting|opening) (?:letter|initial)|initial(?: letter)?)"
            rf"{_IS} (?P<set>{_SET})",
            _starts,
        ),
        (rf"(?:last|final|ending) letter{_IS} (?P<set>{_SET})", _ends),
        (
            rf"(?:(?:{_COMPARE}|exactly|between) )?{_NUMBER}(?: (?:or|to|and|,) {_NUMBER})*"
            rf"(?: (?:{_COMPARE}))?"
            rf" {_UNIT}(?: long)?(?: (?:{_COMPARE}))?\b|(?:longer|shorter) than {_NUMBER}\b",
            _counts,
        ),
        (rf"(?P<set>{_HALF}|{_RANGE}|{_ORDER})(?: (?:in|of) the alphabet| alphabetically)?", _starts),
        (r"(?:long|short) (?:\w+ )?name|name (?:is )?(?:a |quite |very )?(?:long|short)\b", _size),
        (rf"(?P<set>{_LIST}) (?:any\w+ |some\w+ )?in (?:\w+ ){{0,3}}?(?:(?:sur)?name|it)\b", _contains),
        (rf"(?:contain\w*|includ\w*|spel[lt]\w* with) {_ANY}", _contains),
        (rf"(?:ha(?:ve|s)|got|with|without|no) (?P<set>{_LIST})(?= ,|$| and | or | but )", _contains),
    )
]
_LEFT_OVER = re.compile(r"\b(?:(?:first|last|sur|given|family) ?name|alphabet\w*|letters?|spel[lt]\w*)\b")


def _part_asked(question: str) -> slice:
    """Which words of a name the question is about."""
    if re.search(r"\b(?:last ?|sur|family )name", question):
        return slice(-1, None)
    return slice(1 if re.search(r"\b(?:first ?|given )name", question) else None)


def _tests(text: str, start: int, end: int) -> Iterator[tuple[re.Match[str], Test]]:
    for pattern, rule in _RULES:
        if found := pattern.search(text, start, end):
            yield from _tests(text, start, found.start())
            yield found, rule(found)
            yield from _tests(text, found.end(), end)
            return


def spelling_tests(words: Sequence[str], faces: Sequence[Face]) -> Iterator[tuple[int, int, Meaning | None]]:
    """(start, end, meaning) for each run of words that tests the name; None for words that only frame one."""
    text = " ".join(words)
    if not ABOUT_NAMES.search(text):
        return

    def span(found: re.Match[str]) -> tuple[int, int]:
        return text.count(" ", 0, found.start()), text.count(" ", 0, found.end()) + 1

    tests = list(_tests(text, 0, len(text)))
    if tests:
        yield from ((*span(found), None) for found in _LEFT_OVER.finditer(text))
    part = _part_asked(text)
    names = {face.id: " ".join(spelling(face.name).split()[part]) for face in faces}
    for found, test in tests:
        ids = frozenset(face for face, name in names.items() if test.passes(name))
        named = Named(f"name {test.label}", ids)
        denied = found.groupdict().get("no") or found[0].startswith(("without ", "no "))
        yield *span(found), Not(named) if denied else named
