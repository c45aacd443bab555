"""Writes fresh questions that split the faces still in play."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from random import Random
from typing import Literal

from studio.opponent.judge import Judge


@dataclass(frozen=True, slots=True)
class Written:
    text: str
    kind: Literal["feature", "roast", "name"]


def write_questions(
    judge: Judge, asked: Collection[str], rng: Random, weights: Mapping[str, float]
) -> list[Written]:
    words = sorted({word for face in judge.faces for word in face.tags + face.traits})
    fresh = [text for word in words if (text := f"Does “{word}” describe them?") not in asked]
    return [Written(text, "feature") for text in rng.sample(fresh, min(36, len(fresh)))]
