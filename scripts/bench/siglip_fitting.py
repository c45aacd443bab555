"""Fits the computer's eyes to labelled portraits, and scores verdicts against labels."""

import json
import random
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from studio.opponent.eyes import TAG_SLOPE, Calibration, PhotoEyes
from studio.opponent.sights import SIGHTS, Subject
from studio.pack.values import Face

DATA = Path(__file__).parent / "data"
BOARD = 16
BOARDS_A_FACE = 4
# How far a threshold is expected to lie from 0. It keeps one or two examples from deciding alone.
_THRESHOLD_SPREAD = 0.02
_THRESHOLDS = np.linspace(-0.06, 0.06, 241)

Truth = Mapping[str, bool]
"""By face id. A face that could go either way is left out."""
Numbers = NDArray[np.float64]


class Labels:
    def __init__(self) -> None:
        self.portraits = json.loads((DATA / "siglip_portraits.json").read_text(encoding="utf-8"))
        self._wordings = tomllib.loads((DATA / "siglip_wordings.toml").read_text(encoding="utf-8"))
        features = {tag for label in self.portraits.values() for tag in label["tags"]}
        self.tags = {tag: self.truth(tag) for tag in sorted(features & SIGHTS[Subject.PERSON].keys())}
        self.tags |= {tag: self.truth(None) for tag in self._wordings["absent_tags"]}

    def truth(self, feature: str | None) -> Truth:
        labels = self.portraits.items()
        return {name: feature in label["tags"] for name, label in labels if feature not in label["unsure"]}

    def wordings(self, part: str) -> dict[str, Truth]:
        chosen = self._wordings[part]
        features = chosen["somebody"] | dict.fromkeys(chosen["nobody"])
        return {phrase: self.truth(feature) for phrase, feature in features.items()}


@dataclass
class Tally:
    """One question's verdicts."""

    pairs: list[tuple[float, bool]]

    def count(self, truth: bool) -> int:
        return sum(actual == truth for _, actual in self.pairs)

    def yeses(self, truth: bool) -> int:
        return sum(chance > 0.5 for chance, actual in self.pairs if actual == truth)

    @property
    def balanced(self) -> float:
        return (self.yeses(True) / self.count(True) + 1 - self.yeses(False) / self.count(False)) / 2


def boards_with(face: Face, faces: Sequence[Face]) -> list[list[Face]]:
    others, dealer = [other for other in faces if other != face], random.Random(face.id)
    return [[face, *dealer.sample(others, BOARD - 1)] for _ in range(BOARDS_A_FACE)]


class Fitter:
    """Scores the portraits once, then fits to any subset of their labels. Uses only the tuning wordings."""

    def __init__(self, eyes: PhotoEyes, faces: Sequence[Face], labels: Labels) -> None:
        self._tags, self._wordings = labels.tags, labels.wordings("tuning")
        self._scores = {tag: eyes.sight_scores(SIGHTS[Subject.PERSON][tag], faces) for tag in self._tags}
        self._clues = {
            (phrase, face.id): [
                eyes.phrase_clues(phrase, board)[face.id] for board in boards_with(face, faces)
            ]
            for phrase in self._wordings
            for face in faces
        }

    def fit(self, without: str | None = None) -> Calibration:
        thresholds = {
            tag: _threshold(
                (self._scores[tag][face], fits) for face, fits in truth.items() if face != without
            )
            for tag, truth in sorted(self._tags.items())
            # Which hat it is cannot be learnt from people who wear none.
            if not SIGHTS[Subject.PERSON][tag].needs
        }
        rows = []
        for phrase, truth in self._wordings.items():
            known = {face: fits for face, fits in truth.items() if face != without}
            for face, fits in known.items():
                # Each question's yeses weigh as much as its noes.
                weight = 1 / list(known.values()).count(fits)
                rows += [(*clue, fits, weight) for clue in self._clues[phrase, face]]
        table = np.array(rows)
        weights = _logistic(table[:, :-2], table[:, -2], table[:, -1])
        return Calibration(thresholds, [round(float(weight), 3) for weight in weights])


def _threshold(examples: Iterable[tuple[float, bool]]) -> float:
    """The likeliest threshold, with the rarer answer weighed up to match the commoner."""
    scores, fits = map(np.array, zip(*examples, strict=True))
    cost = (_THRESHOLDS / _THRESHOLD_SPREAD) ** 2 / 2
    for side, sign in ((scores[fits], -1), (scores[~fits], 1)):
        if len(side):
            losses = np.logaddexp(0, sign * TAG_SLOPE * (side[:, None] - _THRESHOLDS))
            cost += losses.mean(axis=0) * np.sqrt(len(scores))
    return round(float(_THRESHOLDS[cost.argmin()]), 4)


def _logistic(clues: Numbers, answers: Numbers, weights: Numbers) -> Numbers:
    """Weighted logistic regression by Newton's method."""
    fitted = np.zeros(clues.shape[1])
    for _ in range(12):
        chances = 1 / (1 + np.exp(-clues @ fitted))
        curvature = (clues.T * weights * chances * (1 - chances)) @ clues
        fitted -= np.linalg.solve(curvature, clues.T @ (weights * (chances - answers)))
    return fitted
