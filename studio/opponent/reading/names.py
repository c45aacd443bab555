"""Questions about how a name is spelt: "does it start with a vowel?", "is it longer than five letters?"."""

import operator
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from string import ascii_lowercase, digits
from typing import NamedTuple

from studio.opponent.reading.meaning import Meaning, Named, Not
from studio.opponent.reading.words import unaccented
from studio.pack.values import Face

VOWELS = "aeiou"
NUMBERS = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
).split()
_MOST = 1000
_GROUPS = {"vowel": VOWELS, "consonant": "bcdfghjklmnpqrstvwxyz", "digit": digits, "number": digits}
_UNITS = {"vowel": f"[{VOWELS}]", "word": r"\S+", "letter": r"\S"}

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
    if re.search(_HALF, text):
        text = "a to m" if re.search("first|1st|front|top|early|start|beginning", text) else "n to z"
    letters = re.findall(r"\b\w\b", text)
    if re.search(_RANGE, text):
        low, high = sorted(re.findall(r"\b\w(?= and |$)", text) if "between" in text else letters[-2:])
        chosen = tuple(each for each in digits + ascii_lowercase if low <= each <= high)
        return f"{low.upper()} to {high.upper()}", chosen
    if re.search(_ORDER, text):
        is_later = re.search("after|later|past", text)
        label, holds = ("after", operator.gt) if is_later else ("before", operator.lt)
        chosen = tuple(each for each in ascii_lowercase if holds(each, letters[-1]))
        return f"a letter {label} {letters[-1].upper()}", chosen
    pieces = [piece.split()[-1] for piece in re.split(r" (?:, or|, and|or|nor|,) ", text)]
    labels = [f"a {each.rstrip('s')}" if each.rstrip("s") in _GROUPS else each.upper() for each in pieces]
    return listed(labels), tuple(one for each in pieces for one in _GROUPS.get(each.rstrip("s"), [each]))


def _matching(label: str, pattern: str) -> Test:
    return Test(label, lambda name: re.search(pattern, name) is not None)


def _placed(verb: str, pattern: str, found: re.Match[str]) -> Test:
    label, options = _options(found["set"])
    return _matching(f"{verb} {label}", pattern.format("|".join(options) or "(?!)"))


_starts = partial(_placed, "starts with", "^({})")
_ends = partial(_placed, "ends in", "({})$")
_contains = partial(_placed, "contains", "{}")


def _counts(found: re.Match[str]) -> Test:
    numbers = [int(n) if n.isdigit() else NUMBERS.index(n) for n in re.findall(rf"\b{_NUMBER}\b", found[0])]
    unit = next((each for each in _UNITS if each in found[0]), "letter")
    piece, low, high = _UNITS[unit], min(numbers), max(numbers)
    label, counts = listed(list(map(str, numbers))), set(numbers)
    if comparison := next((pair for words, pair in _COMPARISONS.items() if re.search(words, found[0])), None):
        label, counts = f"{comparison[1]} {low}", {n for n in range(_MOST) if comparison[0](n, low)}
    elif re.search(" (?:to|and) ", found[0]):
        label, counts = f"{low} to {high}", set(range(low, high + 1))
    unit += "" if numbers[-1] == 1 else "s"
    return Test(f"has {label} {unit}", lambda name: len(re.findall(piece, name)) in counts)


_FIRST = r"(?:first|1st|starting|opening) (?:letter|initial)|initial(?: letter)?"
_NUMBER_OF = rf"(?:number|amount) of {_LETTERS}"
_SIZE = r"{0} (?:\w+ )?name|name (?:is )?(?:a |quite |very )?{0}\b"
_UNIT = rf"(?:{_LETTERS}|vowels?|words?)"
_RULES = [
    (re.compile(rf"\b(?:{pattern})"), rule)
    for pattern, rule in (
        (r"doubled? letters?|same letter twice in a row", _matching("has a double letter", r"(\w)\1")),
        (rf"odd {_NUMBER_OF}", _matching("has an odd number of letters", r"^\S(?: ?\S ?\S)*$")),
        (rf"even {_NUMBER_OF}", _matching("has an even number of letters", r"^(?: ?\S ?\S)*$")),
        (rf"(?:start|begin|commenc)\w* (?:off )?(?:with |in |on |w |by )?{_ANY}", _starts),
        (rf"(?:end|finish)(?!s? of)\w* (?:with|in|on|w) {_ANY}", _ends),
        (rf"(?:{_FIRST}){_IS} (?P<set>{_SET})", _starts),
        (rf"(?:last|final|ending) letter{_IS} (?P<set>{_SET})", _ends),
        (
            rf"(?:(?:{_COMPARE}|exactly|between) )?{_NUMBER}(?: (?:or|to|and|,) {_NUMBER})*"
            rf"(?: (?:{_COMPARE}))?"
            rf" {_UNIT}(?: long)?(?: (?:{_COMPARE}))?\b|(?:longer|shorter) than {_NUMBER}\b",
            _counts,
        ),
        (rf"(?:contain\w*|includ\w*|spel[lt]\w* with|ha(?:ve|s)(?= a letter)) {_ANY}", _contains),
        (rf"(?P<set>{_HALF}|{_RANGE}|{_ORDER})(?: (?:in|of) the alphabet| alphabetically)?", _starts),
        (_SIZE.format("long"), _matching("has at least 6 letters", r"(?:\S ?){6}")),
        (_SIZE.format("short"), _matching("has fewer than 5 letters", r"^(?:\S ?){0,4}$")),
        (rf"(?P<set>{_LIST}) (?:any\w+ |some\w+ )?in (?:\w+ ){{0,3}}?(?:(?:sur)?name|it)\b", _contains),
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
            yield found, rule if isinstance(rule, Test) else rule(found)
            yield from _tests(text, found.end(), end)
            return


def spelling_tests(words: Sequence[str], faces: Sequence[Face]) -> Iterator[tuple[int, int, Meaning | None]]:
    """(start, end, meaning) for each run of words that tests the name; None for words that only frame one."""
    text = " ".join(words)
    if not ABOUT_NAMES.search(text):
        return

    def span(found: re.Match[str]) -> tuple[int, int]:
        return text.count(" ", 0, found.start()), text.count(" ", 0, found.end()) + 1

    if tests := list(_tests(text, 0, len(text))):
        yield from ((*span(found), None) for found in _LEFT_OVER.finditer(text))
    part = _part_asked(text)
    names = {face.id: " ".join(spelling(face.name).split()[part]) for face in faces}
    for found, test in tests:
        ids = frozenset(face for face, name in names.items() if test.passes(name))
        named = Named(f"name {test.label}", ids)
        denied = found.groupdict().get("no") or found[0].startswith(("without ", "no "))
        yield *span(found), Not(named) if denied else named
