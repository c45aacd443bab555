"""The plain way to play, which the computer is measured against."""

from random import Random

from studio.games.judgments import Answer, Choose, Confirm, Guess, Move, Phase, PlayCard, Redraw, View
from studio.opponent.beliefs import judgment_of
from studio.opponent.judge import Judge

# It keeps a hand whose best card puts at least this share of its faces on the smaller side.
_EVEN_ENOUGH = 1 / 3
_LEFT_STANDING = 1 / 3


def even_move(view: View, judge: Judge, rng: Random) -> Move:
    """Take the most even card, flip for good, and guess at one face or when the cards run out."""
    standing = [face.id for face in view.faces if face.id not in view.down]
    if view.phase is Phase.CHOOSING:
        return Choose(rng.choice(standing))
    if view.phase is Phase.ASKING:
        return _ask(view, judge, standing, rng)
    question = view.history[-1]
    if question.face is not None:
        return Confirm(view.down if standing else frozenset({question.face}))
    verdicts = judgment_of(question, judge).verdicts
    if view.phase is Phase.ANSWERING:
        return Answer(verdicts[view.secret or ""].yes)
    ruled_out = {face for face in standing if verdicts[face].yes != question.answer}
    return Confirm(view.down if len(ruled_out) == len(standing) else view.down | ruled_out)


def careful_move(view: View, judge: Judge, rng: Random) -> Move:
    """The same, but like a wary person it leaves up a third of the faces that an answer rules out."""
    move = even_move(view, judge, rng)
    if not isinstance(move, Confirm) or view.history[-1].face is not None:
        return move
    return Confirm(
        view.down | {face for face in sorted(move.down - view.down) if rng.random() >= _LEFT_STANDING}
    )


def _ask(view: View, judge: Judge, standing: list[str], rng: Random) -> Move:
    if len(standing) == 1 or not view.hand:
        return Guess(rng.choice(standing))
    smaller_sides = {}
    for card in view.hand:
        verdicts = judge.card(card).verdicts
        fitting = sum(verdicts[face].yes for face in standing)
        smaller_sides[card.id] = min(fitting, len(standing) - fitting)
    best = max(smaller_sides, key=smaller_sides.__getitem__)
    if view.can_redraw and smaller_sides[best] < _EVEN_ENOUGH * len(standing):
        return Redraw()
    return PlayCard(best)
