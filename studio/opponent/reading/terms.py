"""Stage 1: mends typos, then cuts a question into the terms that explain most of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from studio.opponent.reading.board import DETERMINERS, Board
from studio.opponent.reading.lexicon import Entry, Role
from studio.opponent.reading.meaning import Meaning, negated
from studio.opponent.reading.names import ABOUT_NAMES, spelling_tests
from studio.opponent.reading.words import corrected, is_english, singular, split_words, stem

_CONTENT = (Role.FEATURE, Role.WEAK, Role.KIND, Role.PART, Role.QUALITY, Role.UNKNOWN)
_NOT_THE_NAME = frozenset({"title", "country"})
_LONGEST = 120

# A phrase scores the square of its length, so one long phrase beats two short ones. These break the ties.
_WEIGHTS = {Role.FILLER: 0.5, Role.WEAK: 0.9, Role.QUALITY: 1.05}
_SKIPPED_WORD = 0.45
_UNKNOWN_WORD = -20
_OWN_TAG = 0.5
_OWN_TAG_INFLECTED = -0.6
_NAME = 0.8
_SPELLING_TEST = 100


@dataclass(frozen=True, slots=True)
class Term:
    role: Role
    text: str
    word: str = ""
    meaning: Meaning | None = None


class _Option(NamedTuple):
    score: float
    entry: Entry
    end: int


def _respelt(word: str, may_be_name: bool, board: Board) -> list[str]:
    lexicon = board.lexicon
    if word == "," or singular(word) in lexicon.singulars or word in board.words or board.has_tag_like(word):
        return [word]
    root = word.removesuffix("less")
    if root in board.free_tags or lexicon.entry([root]).role in (Role.FEATURE, Role.KIND):
        return ["without", root]
    if may_be_name:
        return [corrected(word, board.spellings) or word]
    if better := corrected(word, [*lexicon.spellings, *board.spellings]) or lexicon.by_stem.get(stem(word)):
        return [better]
    if word.removesuffix("y") in board.free_tags:
        return [word[:-1]]
    halves = ([word[:cut], word[cut:]] for cut in range(3, len(word) - 2))
    joined = next((pair for pair in halves if lexicon.singulars.issuperset(map(singular, pair))), None)
    return joined if joined and not is_english(word) else [word]


def _options(words: list[str], capitals: list[bool], board: Board) -> Iterator[list[_Option]]:
    """For each word, the phrases that could start there."""
    lexicon, singulars, stems = board.lexicon, list(map(singular, words)), list(map(stem, words))
    spelt = list(spelling_tests(words, board.faces)) if _NOT_THE_NAME.isdisjoint(words) else []
    for start, word in enumerate(words):
        options = [_Option(_UNKNOWN_WORD, Entry(Role.UNKNOWN), start + 1)]
        for entry, end, length, skipped in lexicon.phrases.matches(singulars, start, lexicon.skippable):
            if entry.role is Role.FILLER and word == "or" and words[end : end + 1] not in ([], [","]):
                continue  # "Or something" ends a question, but "or something sharp" goes on.
            # "In picture" finds "in the picture", and no looser wording.
            is_determined = entry.role in (Role.FILLER, Role.PLACE) and " ".join(skipped) in DETERMINERS
            if not skipped or is_determined or (entry.role in _CONTENT and word != "a"):
                score = _WEIGHTS.get(entry.role, 1) * length**2 + _SKIPPED_WORD * len(skipped)
                meaning = negated(entry.meaning) if entry.meaning and "not" in skipped else entry.meaning
                options.append(_Option(score, replace(entry, meaning=meaning), end))
        for tag, end, exact in board.tags_at(words, stems, start):
            score = (end - start) ** 2 + (_OWN_TAG if exact else _OWN_TAG_INFLECTED)
            options.append(_Option(score, Entry(Role.FEATURE, meaning=tag), end))
        for name, end in board.names_at(words, start, capitals[start]):
            options.append(_Option((end - start) ** 2 + _NAME, Entry(Role.NAME, meaning=name), end))
        for first, end, test in spelt:
            if first == start:
                entry = Entry(Role.NAME if test else Role.FILLER, meaning=test)
                options.append(_Option(_SPELLING_TEST if test else (end - start) ** 2 + _NAME, entry, end))
        if len(options) == 1 and (stranger := board.stranger_at(words, start, capitals[start])):
            options.append(_Option(0, Entry(Role.NAME, meaning=stranger), start + 1))
        yield options


def _best_terms(words: list[str], options: list[list[_Option]], as_typed: list[str]) -> list[Term]:
    """The way through the words that scores most, built from the last word back."""
    best: dict[int, tuple[float, list[Term]]] = {len(words): (0, [])}
    for start in reversed(range(len(words))):
        score, entry, end = max(options[start], key=lambda each: each.score + best[each.end][0])
        text = " ".join((as_typed if entry.role is Role.UNKNOWN else words)[start:end])
        term = Term(entry.role, text, entry.word, entry.meaning)
        best[start] = score + best[end][0], [term, *best[end][1]]
    return best[0][1]


def read_terms(text: str, board: Board, *, fix_typos: bool = True) -> tuple[list[Term], tuple[str, ...]]:
    """The terms, and the words that were taken for typos."""
    typed = split_words(text)[:_LONGEST]
    shouting = not any(word[0].islower() for word in typed)
    of_spelling = ABOUT_NAMES.search(text.casefold())
    words: list[str] = []
    capitals: list[bool] = []
    typos, as_typed = [], []
    for at, word in enumerate(typed):
        capital, lower = at > 0 and word[0].isupper() and not shouting, word.casefold()
        is_exact = of_spelling and is_english(lower)  # "Fewer" is not "few".
        respelt = _respelt(lower, capital, board) if fix_typos and not is_exact else [lower]
        if len(respelt) == 1 and stem(respelt[0]) != stem(lower) and not is_english(lower):
            typos.append(word)
        as_typed += [lower] if len(respelt) == 1 else respelt
        words += respelt
        capitals += [capital] * len(respelt)
    return _best_terms(words, list(_options(words, capitals, board)), as_typed), tuple(typos)
