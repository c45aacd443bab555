"""Roast lines matched to traits by their words, beside a sentence encoder.

DIR holds model_quantized.onnx and tokenizer.json of Xenova/all-MiniLM-L6-v2. The Studio does not use the
encoder, so install onnxruntime and tokenizers 0.22 first.
"""

import argparse
import json
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from statistics import fmean

import numpy as np

from scripts.bench.questions import FOLDS, PLAIN_ROASTS
from scripts.learn_traits import learn, load_packs
from studio.opponent.beliefs import Floats
from studio.opponent.reading.hints import Hints
from studio.opponent.reading.roasts import jokes
from studio.pack.fits import card_fits
from studio.pack.values import Card, Pack
from studio.pack.vocabulary import TRAITS

_RIDGE = 1.0
_TRAITS_A_LINE = 3

Guesser = Callable[[str], Sequence[str]]


def encoder(folder: Path) -> Callable[[str], Floats]:
    session = import_module("onnxruntime").InferenceSession(str(folder / "model_quantized.onnx"))
    tokenizer = import_module("tokenizers").Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    known: dict[str, Floats] = {}

    def encode(text: str) -> Floats:
        if text not in known:
            ids = np.array([tokenizer.encode(text).ids])
            inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            mean = session.run(None, inputs)[0][0].mean(axis=0)
            known[text] = mean / np.linalg.norm(mean)
        return known[text]

    return encode


def by_words(cards: Sequence[Card], packs: Sequence[Pack]) -> Guesser:
    weights = learn(cards, packs)
    return lambda text: Hints.of(text).leaning(weights)


def by_encoder(cards: Sequence[Card], packs: Sequence[Pack], encode: Callable[[str], Floats]) -> Guesser:
    """Ridge regression on the same cards, jokes and bios that the word weights are learnt from."""
    lines = [(card.text, card.suits) for card in cards] + [(joke.text, joke.traits) for joke in jokes()]
    lines += [(face.bio, face.traits) for pack in packs for face in pack.faces]
    lines += [(f"This person is {trait}.", (trait,)) for trait in TRAITS]
    vectors = np.array([encode(text) for text, _ in lines])
    labels = np.array([[trait in traits for trait in TRAITS] for _, traits in lines], dtype=float)
    centre, usual = vectors.mean(axis=0), labels.mean(axis=0)
    vectors -= centre
    weights = np.linalg.solve(
        vectors.T @ vectors + _RIDGE * np.eye(len(centre)), vectors.T @ (labels - usual)
    )
    return lambda text: [
        TRAITS[at] for at in np.argsort(-((encode(text) - centre) @ weights + usual))[:_TRAITS_A_LINE]
    ]


def agreement(lines: Sequence[tuple[Card, Pack, Guesser]]) -> str:
    agreed: dict[bool, list[bool]] = {True: [], False: []}
    for card, pack, guess in lines:
        traits = set(guess(card.text))
        for face in pack.faces:
            said = not traits.isdisjoint(face.traits)
            agreed[said].append(said == card_fits(card, face))
    return f"{fmean(agreed[True]):.0%} of yeses and {fmean(agreed[False]):.0%} of noes agree"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.bench.roast_encoder", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR")
    encode, packs = encoder(parser.parse_args().folder), load_packs()
    cards, every = [(card, pack) for pack in packs.values() for card in pack.cards], list(packs.values())
    plain = json.loads(PLAIN_ROASTS.read_text(encoding="utf-8"))
    ways: dict[str, Callable[[Sequence[Card]], Guesser]] = {
        "Words": lambda some: by_words(some, every),
        "Encoder": lambda some: by_encoder(some, every, encode),
    }
    for name, train in ways.items():
        folds = [
            train([card for at, (card, _) in enumerate(cards) if at % FOLDS != fold]) for fold in range(FOLDS)
        ]
        print(
            f"{name}, bundled cards:",
            agreement([(*each, folds[at % FOLDS]) for at, each in enumerate(cards)]),
        )
        guess = train([card for card, _ in cards])
        asked = [(Card("", text, tuple(suits)), packs["original"], guess) for text, suits in plain.items()]
        print(f"{name}, plain questions:", agreement(asked))


if __name__ == "__main__":
    main()
