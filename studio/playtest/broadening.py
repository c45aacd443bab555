"""A word or two that would make a narrow card even."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain, combinations

import numpy as np

from studio.pack.balance import is_even
from studio.pack.fits import share_by_votes
from studio.pack.values import Card, Pack
from studio.playtest.fit_table import NO, UNKNOWN, YES, FitTable, word_row

_WORDS_TRIED = 6


@dataclass(frozen=True, slots=True)
class Broadening:
    words: tuple[str, ...]
    fits: int
    """How many faces the card would then fit."""


def broadenings(pack: Pack, table: FitTable, rows: Iterable[int]) -> dict[int, Broadening]:
    """By row, where there is one. Its words are those that other cards use most beside the card's own."""
    has = cache(lambda word: word_row(pack.faces, word))
    using: dict[str, list[Card]] = defaultdict(list)
    for card in pack.cards:
        for word in card.suits:
            using[word].append(card)
    beside = cache(lambda word: Counter(other for card in using[word] for other in card.suits))
    found = {}
    for row in rows:
        card = pack.cards[row]
        # A word would overrule the votes, though the joke fits nobody new.
        if any(share_by_votes(card, face) is not None for face in pack.faces):
            continue
        companions = sum(map(beside, card.suits), Counter[str]())
        words = [word for word, _ in companions.most_common() if word not in card.suits + card.unless]
        # Marks and "unless" outrank the word.
        free = np.array([face.id not in card.marks for face in pack.faces], dtype=bool)
        for word in card.unless:
            free &= has(word) == NO
        gains = {word: np.where(free, has(word), NO) for word in words[:_WORDS_TRIED]}
        if broadening := _fewest_words(table[row], gains):
            found[row] = broadening
    return found


def _fewest_words(row: FitTable, gains: Mapping[str, FitTable]) -> Broadening | None:
    for words in chain(combinations(gains, 1), combinations(gains, 2)):
        broader = np.max([row, *(gains[word] for word in words)], axis=0)
        fits, known = int((broader == YES).sum()), int((broader != UNKNOWN).sum())
        # A word on which some faces are unchecked would only hide their "no".
        if is_even(fits, known) and known >= np.count_nonzero(row):
            return Broadening(words, fits)
    return None
