"""The traits that a roast line's words point to, and how far that can be trusted.

The phrases of habits.txt point, and so do weights that `scripts.learn_traits` learns from the bundled cards.
"""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files
from math import exp

from studio.opponent.reading.phrases import Phrases, data_lines, expanded
from studio.opponent.reading.words import plain_words, split_words, stem
from studio.pack.vocabulary import TRAITS

WEIGHTS_FILE = files("studio.opponent.reading") / "data" / "trait_weights.json"

_NEGATORS = frozenset(["not", "never", "no", "refuse", "without", "hate", "avoid"])
_NEGATION_REACH = 6
_MOST_TRAITS = 3
# A face has several traits, so at this chance for one of them about half of the yeses are right.
_LIKELY = 0.35
# "Would they skip the gym?" is about the gym. One keyword in a long joke may be only its scenery.
_MOST_SCENERY = 2
_NEARLY_AS_LIKELY = 0.7


@dataclass(frozen=True, slots=True)
class Weights:
    """Terms of the log-odds that a line suits a trait."""

    base: Mapping[str, float]
    cue: float
    long_cue: float
    words: Mapping[str, Mapping[str, float]]
    """By stem, then trait."""


@cache
def bundled_weights() -> Weights:
    return Weights(**json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))


@cache
def _small_words() -> frozenset[str]:
    return frozenset(stem(words[0]) for *_, line in data_lines("small_words.txt") for words in expanded(line))


@cache
def _cues() -> Phrases[frozenset[str]]:
    cues: Phrases[frozenset[str]] = Phrases()
    lines = [*data_lines("habits.txt"), *data_lines("traits.txt")]
    for _, trait, phrases in [*lines, *(("", trait, trait.replace("-", " ")) for trait in TRAITS)]:
        for words in expanded(phrases):
            phrase = tuple(map(stem, words))
            if len(phrase) > 1 or phrase[0] not in _small_words():
                cues.add(phrase, cues.values.get(phrase, frozenset()) | {trait})
    return cues


@lru_cache(maxsize=1024)
def topic_of(text: str) -> frozenset[str]:
    return frozenset(map(stem, plain_words(text))) - _small_words() - _NEGATORS


@dataclass(frozen=True, slots=True)
class Cue:
    traits: frozenset[str]
    words: int


@dataclass(frozen=True, slots=True)
class Hints:
    topic: frozenset[str]
    cued: tuple[Cue, ...]
    denied: tuple[Cue, ...]
    """Those that the line speaks against: "has never been to a gym"."""

    @classmethod
    def of(cls, text: str) -> "Hints":
        stems = [stem(word.casefold()) for word in split_words(text)]
        cued: list[Cue] = []
        denied: list[Cue] = []
        start, denied_at = 0, -_NEGATION_REACH
        while start < len(stems):
            matches = _cues().matches(stems, start, _small_words())
            if found := max(matches, key=lambda match: match.matched, default=None):
                is_denied = start - denied_at < _NEGATION_REACH
                (denied if is_denied else cued).append(Cue(found.value, found.matched))
            elif stems[start] in _NEGATORS:
                denied_at = start
            elif stems[start] in (",", "but", "and", "because"):
                denied_at = -_NEGATION_REACH
            start = found.end if found else start + 1
        return cls(topic_of(text), tuple(cued), tuple(denied))

    @property
    def is_all_cued(self) -> bool:
        """Whether its habits account for every word of its topic."""
        return len(self.topic) <= sum(cue.words for cue in self.cued + self.denied)

    def reversed(self) -> "Hints":
        return replace(self, cued=self.denied, denied=self.cued)

    def log_odds(self, weights: Weights) -> dict[str, float]:
        """For each trait that anything points to."""
        odds: Counter[str] = Counter()
        for word in sorted(self.topic):
            learnt = weights.words.get(word, {})
            odds.update({trait: each / len(self.topic) ** 0.5 for trait, each in learnt.items()})
        for cue in self.cued:
            weight = weights.cue / len(cue.traits) ** 0.5 + weights.long_cue * (cue.words > 1)
            odds.update(dict.fromkeys(cue.traits, weight))
        return {trait: weights.base[trait] + each for trait, each in odds.items()}

    def _ranked(self, weights: Weights | None) -> list[tuple[float, str]]:
        odds = self.log_odds(weights or bundled_weights())
        return sorted(((1 / (1 + exp(-each)), trait) for trait, each in odds.items()), reverse=True)

    def suits(self, weights: Weights | None = None) -> tuple[str, ...]:
        """The traits that it is fair to answer by. There may be none."""
        cued = [each for each in self._ranked(weights) if any(each[1] in cue.traits for cue in self.cued)]
        is_plain = len(self.topic) - sum(cue.words for cue in self.cued) <= _MOST_SCENERY
        least = min(_LIKELY, _NEARLY_AS_LIKELY * cued[0][0]) if cued and is_plain else _LIKELY
        return tuple(trait for chance, trait in cued[:_MOST_TRAITS] if chance >= least)

    def leaning(self, weights: Weights | None = None) -> tuple[str, ...]:
        """The best guess, however weak."""
        return tuple(trait for _, trait in self._ranked(weights)[:_MOST_TRAITS])
