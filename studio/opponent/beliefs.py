"""A probability for every face, from the answers so far.

Two people never judge quite alike, so a face that disagrees with an answer only grows less likely. How alike
they judge is unknown too: each belief is held once for every degree of rapport, and the match weighs them.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import log

import numpy as np
from numpy.typing import NDArray

from studio.games.judgments import Question, View
from studio.opponent.evidence import Judgment
from studio.opponent.judge import Judge

Floats = NDArray[np.float64]

# Powers of a verdict's odds: a rival who judges as we do, an ordinary one, and one who often differs.
_RAPPORT = np.array([[5.0], [1.0], [0.55]])
_RAPPORT_PRIOR = np.array([[0.25], [0.35], [0.4]])
_MOST_CERTAIN = 0.98
# A verdict that few faces share is the likelier to be our own quirk, so each leans towards the commoner one.
_LEAN = 0.4
_USUAL_LOG_ODDS = 1.7
_USUAL_YESES, _USUAL_NOES = 3, 5
# A face that disagrees with more answers than the favourite stays up only while it is about as likely.
_STILL_A_RIVAL = 0.9


@dataclass(frozen=True)
class Split:
    """How a question divides the board."""

    fits: NDArray[np.bool_]
    """Our own verdict, by face."""
    yes: Floats
    """The chance that the rival says yes, by rapport and face."""
    trust: float
    """The chance that the surest verdict is right."""

    @cached_property
    def agreement(self) -> Floats:
        """By rapport: the chance that the rival shares our verdict on a face."""
        agreement: Floats = 0.5 + np.abs(self.yes - 0.5).sum(axis=1) / len(self.fits)
        return agreement


def _entropy(chance: Floats) -> Floats:
    return -chance * np.log2(chance) - (1 - chance) * np.log2(1 - chance)


@lru_cache(maxsize=512)
def split_from(chances: tuple[float, ...]) -> Split:
    plain = np.array(chances).clip(1 - _MOST_CERTAIN, _MOST_CERTAIN)
    log_odds, fits = np.log(plain / (1 - plain)), plain > 0.5
    yeses = np.count_nonzero(fits)
    lean = _LEAN * log((yeses + _USUAL_YESES) / (len(chances) - yeses + _USUAL_NOES))
    leaning = lean * np.minimum(np.abs(log_odds) / _USUAL_LOG_ODDS, 1)
    yes = 1 / (1 + np.exp(-_RAPPORT * log_odds - leaning))
    return Split(fits, yes, max(*chances, 1 - min(chances)))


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

    def information(self, questions: Floats) -> Floats:
        """The bits that each question is expected to give, from its `Split.yes`."""
        weights, yes = self.joint.ravel(), questions.reshape(len(questions), -1)
        return _entropy(yes @ weights) - _entropy(yes) @ weights

    def outcomes(self, questions: Floats) -> tuple[Floats, Floats]:
        """By answer and question: the chance of that answer, and of the favourite after it."""
        yes = (questions * self.joint).sum(axis=1)
        both = np.array([yes, self.chances - yes])
        answers = both.sum(axis=2)
        return answers, both.max(axis=2) / answers
