"""Learns which traits a roast line's words point to, from the bundled cards, bios and the computer's jokes.

Run it after changing those or habits.txt. It rewrites studio/opponent/reading/data/trait_weights.json.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from studio.opponent.beliefs import Floats
from studio.opponent.reading.hints import WEIGHTS_FILE, Hints, Weights
from studio.opponent.reading.roasts import jokes
from studio.pack.schema import load_manifest
from studio.pack.values import Card, Pack
from studio.pack.vocabulary import TRAITS

PACKS = Path(__file__).resolve().parents[1] / "packs"
_FOLDS = 5
_RIDGE = 2.0
_TRAITS_A_WORD = 4
_NEWTON_STEPS = 8

Words = dict[str, dict[str, float]]


@dataclass(frozen=True, slots=True)
class Example:
    hints: Hints
    traits: tuple[str, ...]


def load_packs() -> dict[str, Pack]:
    manifests = sorted(PACKS.glob("*/pack.json"))
    return {path.parent.name: load_manifest(path.read_bytes()).pack for path in manifests}


def _labels(examples: Sequence[Example]) -> Floats:
    return np.array([[trait in each.traits for trait in TRAITS] for each in examples], dtype=float)


def _word_weights(examples: Sequence[Example]) -> Words:
    """Ridge regression from stems to traits. A line also counts for the traits that often go with its own."""
    stems = sorted({word for each in examples for word in each.hints.topic})
    columns = {word: column for column, word in enumerate(stems)}
    bags = np.zeros((len(examples), len(stems)), dtype=np.float32)
    for bag, each in zip(bags, examples, strict=True):
        bag[[columns[word] for word in each.hints.topic]] = max(1, len(each.hints.topic)) ** -0.5
    labels = _labels(examples)
    targets = (labels - labels.mean(axis=0)) @ (np.eye(len(TRAITS)) + np.corrcoef(labels.T)) / 2
    weights = bags.T @ np.linalg.solve(bags @ bags.T + _RIDGE * np.eye(len(bags)), targets)
    return {
        word: {TRAITS[at]: float(row[at]) for at in np.argsort(-row)[:_TRAITS_A_WORD]}
        for word, row in zip(stems, weights, strict=True)
        if not word.isdigit()
    }


def _terms(hints: Hints, words: Words) -> Floats:
    """By trait: what cues, long cues and words each add at a weight of one."""
    none = dict.fromkeys(TRAITS, 0.0)
    alone = (Weights(none, 1, 0, {}), Weights(none, 0, 1, {}), Weights(none, 0, 0, words))
    return np.array([list((none | hints.log_odds(weights)).values()) for weights in alone]).T


def _logistic(terms: Floats, labels: Floats) -> list[float]:
    weights = np.zeros(terms.shape[1])
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-terms @ weights))
        weights += np.linalg.solve((terms.T * chances * (1 - chances)) @ terms, terms.T @ (labels - chances))
    return [float(weight) for weight in weights]


def learn(cards: Iterable[Card], packs: Iterable[Pack]) -> Weights:
    """The packs give only bios. Each card is weighed by words learnt without it, as a new line will be."""
    lines = [Example(Hints.of(card.text), card.suits) for card in cards]
    others = [Example(Hints.of(joke.text), joke.traits) for joke in jokes()]
    others += [Example(Hints.of(face.bio), face.traits) for pack in packs for face in pack.faces]
    without = [
        _word_weights([line for at, line in enumerate(lines) if at % _FOLDS != fold] + others)
        for fold in range(_FOLDS)
    ]
    labels = _labels(lines)
    shares = labels.mean(axis=0)
    usual = np.column_stack([np.ones(len(TRAITS)), shares])
    terms = [np.hstack([usual, _terms(line.hints, without[at % _FOLDS])]) for at, line in enumerate(lines)]
    base, by_share, cue, long_cue, by_word = _logistic(np.vstack(terms), labels.ravel())
    return Weights(
        {
            trait: round(base + by_share * float(share), 2)
            for trait, share in zip(TRAITS, shares, strict=True)
        },
        round(cue, 2),
        round(long_cue, 2),
        {
            word: {trait: round(by_word * weight, 2) for trait, weight in row.items()}
            for word, row in _word_weights(lines + others).items()
        },
    )


def main() -> None:
    packs = load_packs().values()
    weights = learn((card for pack in packs for card in pack.cards), packs)
    head = json.dumps({"cue": weights.cue, "long_cue": weights.long_cue, "base": weights.base})[:-1]
    rows = ",\n".join(f"{json.dumps(word)}: {json.dumps(row)}" for word, row in weights.words.items())
    Path(str(WEIGHTS_FILE)).write_text(f'{head}, "words": {{\n{rows}\n}}}}\n', encoding="utf-8", newline="\n")
    print(f"Learnt {len(weights.words):,} words.")


if __name__ == "__main__":
    main()
