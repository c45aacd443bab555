"""Reading the other player: how alike we judge, and whether they have flipped our secret down.

We know their questions and our answers, but not their verdicts. So we imagine many rivals who differ from us
here and there, replay the match on each one's board, and believe those who would have acted as this one did.
"""

from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from studio.games.judgments import View
from studio.games.judgments.state import BOARD_FACES
from studio.opponent.beliefs import Beliefs, judgment_of, split_of
from studio.opponent.judge import Judge

Boards = NDArray[np.uint16]
"""By rapport and imagined rival, with one bit for each face."""

_RIVALS = 512
_TURNS_IMAGINED = 16
# People pick cards that divide their board and flip by their verdicts, but not always.
_ODD_CARD = 0.05
_ODD_COUNT = 0.003


@cache
def _luck(turn: int) -> NDArray[np.float32]:
    """The same dice at every call, so that a view always reads the same."""
    return np.random.default_rng(turn).random((_RIVALS, BOARD_FACES), dtype=np.float32)


def read_rival(beliefs: Beliefs, view: View, judge: Judge, standing: int) -> tuple[Beliefs, float]:
    """The beliefs, weighed by what the rival's play gives away, and the rival's aim.

    That is the chance that our secret will still be standing when they reach their last face.
    """
    rapport = beliefs.joint.sum(axis=1)
    boards: Boards = np.full((len(rapport), _RIVALS), 2**BOARD_FACES - 1, dtype=np.uint16)
    weights = np.ones(boards.shape)
    agreements = []
    for turn, asked in enumerate(each for each in view.history if each.asker != view.seat):
        if asked.face is not None:
            boards &= ~np.uint16(1 << beliefs.ids.index(asked.face))
            continue
        split = split_of(judgment_of(asked, judge), view)
        stays = (split.yes if asked.answer else 1 - split.yes).astype(np.float32)
        kept = np.packbits(_luck(turn % _TURNS_IMAGINED) < stays[:, None], bitorder="little")
        kept = kept.view("<u2").reshape(boards.shape) & boards
        weights *= _appeal()[np.bitwise_count(boards), np.bitwise_count(kept)]
        boards = np.where(kept, kept, boards)
        agreements.append(0.5 + np.abs(split.yes - 0.5).mean(axis=1))
    weights *= (np.bitwise_count(boards) == standing) + _ODD_COUNT
    likelihood = weights.sum(axis=1)
    with_secret = (weights * (boards >> beliefs.ids.index(view.secret or "") & 1)).sum(axis=1)
    total = rapport @ likelihood
    survives_the_rest = np.mean(agreements, axis=0) ** np.log2(standing) if agreements else 1.0
    aim = rapport @ (with_secret * survives_the_rest) / total
    return replace(beliefs, joint=beliefs.joint * likelihood[:, None] / total), float(aim)


@cache
def _appeal() -> NDArray[np.float64]:
    """How likely a question is to be picked, by the faces standing and the faces on one side of it."""
    standing, side = np.indices((BOARD_FACES + 1, BOARD_FACES + 1))
    evenness = np.minimum(side, standing - side).clip(0) / np.maximum(standing // 2, 1)
    appeal: NDArray[np.float64] = _ODD_CARD + evenness**3
    return appeal
