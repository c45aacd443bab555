"""Reading the other player: how alike we judge, and whether they have flipped our secret down.

We know their questions and our answers, but not their verdicts. So we imagine many rivals who differ from us
here and there, replay the match on each one's board, and believe those who would have acted as this one did.
"""

from dataclasses import replace
from functools import cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from studio.games.judgments import View
from studio.games.judgments.state import BOARD_FACES
from studio.opponent.beliefs import Beliefs, Floats, judgment_of, split_of
from studio.opponent.judge import Judge

# Many for the last decision, and fewer while it is only being planned for.
_RIVALS = 2048
_RIVALS_EARLIER = 512
_TURNS_IMAGINED = 16
_DIE = 255
# People play the most even of a few cards and flip by their verdicts, but not always.
_CARDS_COMPARED = 4
_USUAL_SHARE = 0.3
_ODD_CARD = 0.05
_ODD_COUNT = 0.003


@cache
def _luck(turn: int, rivals: int) -> NDArray[np.uint8]:
    """By face and imagined rival. The same dice at every call, so that a view always reads the same."""
    return np.random.default_rng(turn).integers(_DIE, size=(BOARD_FACES, rivals), dtype=np.uint8)


def read_rival(beliefs: Beliefs, view: View, judge: Judge, standing: int) -> tuple[Beliefs, Floats]:
    """The beliefs, weighed by what the rival's play gives away, and the rival's aim by rapport.

    That is the chance that our secret will still be standing when they reach their last face.
    """
    rapport = beliefs.joint.sum(axis=1)
    rivals = _RIVALS if standing == 1 else _RIVALS_EARLIER
    boards = np.ones((len(rapport), BOARD_FACES, rivals), dtype=np.uint8)
    counts = boards.sum(axis=1, dtype=np.uint8)
    weights = np.ones(counts.shape)
    agreements = []
    for turn, asked in enumerate(each for each in view.history if each.asker != view.seat):
        if asked.face is not None:
            boards[:, beliefs.ids.index(asked.face)] = 0
            counts = boards.sum(axis=1, dtype=np.uint8)
            continue
        split = split_of(judgment_of(asked, judge), view)
        stays = np.rint(_DIE * (split.yes if asked.answer else 1 - split.yes)).astype(np.uint8)
        kept = (_luck(turn % _TURNS_IMAGINED, rivals) < stays[:, :, None]).view(np.uint8) & boards
        left = kept.sum(axis=1, dtype=np.uint8)
        weights *= _appeal().take(counts.astype(np.intp) * (BOARD_FACES + 1) + left)
        emptied = (left == 0).view(np.uint8)  # Nobody flips their last faces down.
        boards, counts = kept | boards & emptied[:, None], left + counts * emptied
        agreements.append(split.agreement)
    weights *= (counts == standing) + _ODD_COUNT
    likelihood = weights.sum(axis=1)
    aims = (weights * boards[:, beliefs.ids.index(view.secret or "")]).sum(axis=1) / likelihood
    if agreements:
        aims *= (sum(agreements) / len(agreements)) ** np.log2(standing)
    likelihood /= rivals
    return replace(beliefs, joint=beliefs.joint * likelihood[:, None] / (rapport @ likelihood)), aims


@cache
def _appeal() -> Floats:
    """How many times likelier than average a card is to be picked, by faces standing and on one side."""
    appeal = np.full((BOARD_FACES + 1, BOARD_FACES + 1), _ODD_CARD)
    for standing in range(2, BOARD_FACES + 1):
        sides = np.arange(standing + 1)
        ways = np.array([comb(standing, side) for side in range(standing + 1)])
        smaller = np.minimum(sides, standing - sides)
        dealt = np.bincount(smaller, ways * _USUAL_SHARE**sides * (1 - _USUAL_SHARE) ** (standing - sides))
        picked = np.diff(dealt.cumsum() ** _CARDS_COMPARED, prepend=0)
        appeal[standing, sides] += (picked / dealt)[smaller]
    return appeal
