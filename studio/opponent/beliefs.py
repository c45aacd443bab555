"""A probability for every face, from the answers so far.

Two people never judge quite alike, so a face that disagrees with an answer only grows less likely. How alike
they judge is unknown too: each belief is held once for every degree of rapport, and the match weighs them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from studio.games.judgments import Question, View
from studio.opponent.evidence import Judgment
from studio.opponent.judge import Judge

Floats = NDArray[np.float64]

# Powers of a verdict's odds: a rival who judges as we do, an ordinary one, and one who often differs.
_RAPPORT = np.array([[5.0], [1.25], [0.85]])
_RAPPORT_PRIOR = np.array([[0.3], [0.35], [0.35]])
_MOST_CERTAIN = 0.98
# A face that disagrees with more answers than the favourite stays up only while it is about as likely.
_STILL_A_RIVAL = 0.9


@dataclass(frozen=True, slots=True)
class Split:
    """How a question divides the board."""

    fits: NDArray[np.bool_]
    """Our own verdict, by face."""
    yes: Floats
    """The chance that the rival says yes, by rapport and face."""
    doubt: Floats
    """The entropy of `yes`, in bits."""
    trust: float
    """The chance that the surest verdict is right."""


def _entropy(chance: Floats) -> Floats:
    return -chance * np.log2(chance) - (1 - chance) * np.log2(1 - chance)


@lru_cache(maxsize=512)
def split_from(chances: tuple[float, ...]) -> Split:
    plain = np.clip(chances, 1 - _MOST_CERTAIN, _MOST_CERTAIN)
    odds = (plain / (1 - plain)) ** _RAPPORT
    yes = odds / (1 + odds)
    return Split(plain > 0.5, yes, _entropy(yes), max(*chances, 1 - min(chances)))


def split_of(judgment: Judgment, view: View) -> Split:
    verdicts = judgment.verdicts
    return split_from(tuple([verdicts[face.id].chance for face in view.faces]))


def judgment_of(question: Question, judge: Judge) -> Judgment:
    return judge.card(question.card) if question.card else judge.question(question.text)


@dataclass(frozen=True, slots=True)
class Beliefs:
    ids: tuple[str, ...]
    joint: Floats
    """By rapport and face. It sums to one."""
    disagreements: NDArray[np.int64]
    """By face: how many answers went against our verdict."""

    @classmethod
    def of(cls, view: View, judge: Judge) -> "Beliefs":
        ids = tuple([face.id for face in view.faces])
        joint = _RAPPORT_PRIOR.repeat(len(ids), axis=1)
        disagreements = np.zeros(len(ids), dtype=np.int64)
        for asked in view.history:
            if asked.asker != view.seat or asked.answer is None:
                continue
            if asked.face is None:
                split = split_of(judgment_of(asked, judge), view)
                joint *= split.yes if asked.answer else 1 - split.yes
                disagreements += split.fits != asked.answer
            elif not asked.answer:
                joint[:, ids.index(asked.face)] = 0
        return cls(ids, joint / joint.sum(), disagreements)

    @property
    def chances(self) -> Floats:
        """By face."""
        chances: Floats = self.joint.sum(axis=0)
        return chances

    @property
    def by_id(self) -> dict[str, float]:
        return dict(zip(self.ids, self.chances.tolist(), strict=True))

    @property
    def down(self) -> frozenset[str]:
        """The faces to have flipped. They stand again when the evidence turns."""
        chances = self.chances
        favourite = chances.argmax()
        doubted = self.disagreements > self.disagreements[favourite]
        out = (doubted & (chances < _STILL_A_RIVAL * chances[favourite])) | (chances == 0)
        return frozenset(face for face, flipped in zip(self.ids, out.tolist(), strict=True) if flipped)

    def information(self, splits: Sequence[Split]) -> Floats:
        """The bits that each question is expected to give."""
        weights = self.joint.ravel()
        yes = np.array([split.yes.ravel() for split in splits]) @ weights
        return _entropy(yes) - np.array([split.doubt.ravel() for split in splits]) @ weights

    def outcomes(self, splits: Sequence[Split]) -> tuple[Floats, Floats]:
        """By answer and question: the chance of that answer, and of the favourite after it."""
        yes = (np.array([split.yes for split in splits]) * self.joint).sum(axis=1)
        both = np.array([yes, self.chances - yes])
        answers = both.sum(axis=2)
        return answers, both.max(axis=2) / answers

    def even_split(self, trust: float) -> Split:
        """The best question that could be hoped for, if its verdicts are right with the chance `trust`."""
        chances = self.chances.tolist()
        sides, verdicts = [0.0, 0.0], [0.0] * len(chances)
        for face in sorted(range(len(chances)), key=chances.__getitem__, reverse=True):
            lighter = sides[1] < sides[0]
            sides[lighter] += chances[face]
            verdicts[face] = trust if lighter else 1 - trust
        return split_from(tuple(verdicts))
