"""The computer's next move, from its own view alone. It keeps nothing between moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from random import Random
from statistics import median_low

import numpy as np

from studio.games.base import IllegalMove, Level
from studio.games.judgments import (
    Answer,
    AskFace,
    AskQuestion,
    Choose,
    Confirm,
    Guess,
    Move,
    Phase,
    PlayCard,
    Redraw,
    View,
)
from studio.opponent.beliefs import Beliefs, Floats, judgment_of, split_of
from studio.opponent.fresh_cards import fresh_cards
from studio.opponent.judge import Judge
from studio.opponent.judge import warm_up as load_word_lists
from studio.opponent.lookahead import best_drawn, imagined_cards, value_of_last_question
from studio.opponent.rival import read_rival
from studio.opponent.strategy import (
    PATIENT_RIVALS,
    STYLES,
    USUAL_AIM,
    Position,
    Style,
    solve_usual_races,
)
from studio.opponent.writer import Kind, write_questions

__all__ = ["Level", "choose_move", "warm_up"]

MOST_QUESTIONS = 14
"""After this many turns it only guesses, so that every match ends."""
# It opens with cards even where it has only hunches about them, because the cards are the fun.
_OPENING_CARDS = 2
_USEFUL_BITS = 0.1
# With the rival down to this many faces, a question is picked for the guess that it leads to.
_LAST_LAP = 2
_WINS_PER_BIT = 0.03
_LEAST_TRUST = 0.8
# The kind of question whose turn it is gets asked if it gives this share of the best one's information.
_GOOD_ENOUGH = 0.4
# The writer offers its most even questions first, and names leave no doubt to weigh.
_WEIGHED: dict[Kind, int] = {"feature": 4, "roast": 4, "name": 1}


@cache
def warm_up() -> None:
    """Does the work that would otherwise slow a process's first decisions."""
    load_word_lists()
    solve_usual_races()
    imagined_cards(_LEAST_TRUST)


def choose_move(view: View, judge: Judge, level: Level, rng: Random, *, cards_only: bool = False) -> Move:
    """A legal move for a seat that the match is waiting for. With `cards_only` it writes no questions."""
    if view.seat is None or view.seat not in view.waiting_for:
        raise IllegalMove("It is not the computer's turn.")
    match view.phase:
        case Phase.CHOOSING:
            return Choose(rng.choice(view.faces).id)
        case Phase.ANSWERING:
            return _answer(view, judge)
        case Phase.FLIPPING:
            return Confirm(Beliefs.of(view, judge).down)
        case _:
            return _Turn.of(view, view.seat, judge, STYLES[level], rng).move(cards_only)


def _answer(view: View, judge: Judge) -> Answer:
    question = view.history[-1]
    judgment = judgment_of(question, judge)
    yes = judgment.verdicts[view.secret or ""].yes
    # A hunch is marked by the board, never by the secret's own verdict: that would give the secret away.
    return Answer(yes, not judgment.can_tell, judgment.understood if question.kind == "typed" else None)


@dataclass(frozen=True, slots=True)
class _Option:
    move: Move
    bits: float
    """The information that it is expected to give."""
    value: float
    """The chance of winning after it."""


@dataclass
class _Turn:
    """The choice between asking, redrawing and guessing."""

    view: View
    judge: Judge
    style: Style
    rng: Random
    beliefs: Beliefs
    position: Position
    aims: Floats | None
    """The rival's aim by rapport, once it has read them."""
    number: int
    """How many turns it has had."""

    @classmethod
    def of(cls, view: View, seat: int, judge: Judge, style: Style, rng: Random) -> "_Turn":
        beliefs, aim, aims = Beliefs.of(view, judge), USUAL_AIM, None
        theirs = max(1, view.standing[1 - seat])
        lives = [view.settings.strikes_to_lose - strikes for strikes in view.strikes]
        if style.reads_rival and theirs <= _LAST_LAP:
            beliefs, aims = read_rival(beliefs, view, judge, theirs)
            aim = float(beliefs.joint.sum(axis=1) @ aims)
        position = Position(theirs, lives[seat], lives[1 - seat], aim)
        number = sum(asked.asker == seat for asked in view.history)
        return cls(view, judge, style, rng, beliefs, position, aims, number)

    def move(self, cards_only: bool) -> Move:
        if self.number >= MOST_QUESTIONS or self._chances.max() >= self.style.sure_at:
            return self._guess()
        if self.style.trusts_board and len(self.beliefs.down) == len(self.beliefs.ids) - 1:
            return self._guess()
        if self.view.settings.new_questions and not cards_only:
            return self._best(self._written() or self._cards()[0])
        only_hunches = self._has_only_hunches()
        if only_hunches and not cards_only and self.number >= _OPENING_CARDS:
            written = self._written()
            # Where a question of its own would be a hunch too, the pack's cards are more fun.
            telling = any(option.bits >= _USEFUL_BITS for option in written)
            return self._best(written if telling else self._cards()[0] or written)
        cards, redraw = self._cards()
        if only_hunches:
            if cards and self.number < _OPENING_CARDS:
                return max(cards, key=self._appeal).move
        elif self.view.can_redraw and not self._guessing_beats(redraw):
            content_with = self.style.content_with * self._worth(redraw)
            if all(self._worth(card) < content_with for card in cards):
                return Redraw()
        useful = [card for card in cards if card.bits >= min(_USEFUL_BITS, redraw.bits / 2)]
        if cards_only and not cards and self.view.hand and not self._guessing_beats(redraw):
            return PlayCard(self.view.hand[0].id)  # An echo, but it has nothing else to ask.
        return self._best(useful or ([] if cards_only else self._written()) or cards)

    @cached_property
    def _chances(self) -> Floats:
        return self.beliefs.chances

    @cached_property
    def _value_of_guessing(self) -> float:
        return self.position.value_of_guessing(self._chances)

    def _has_only_hunches(self) -> bool:
        played = (asked.card for asked in self.view.history if asked.card)
        return not any(self.judge.card(card).can_tell for card in (*self.view.hand, *played))

    def _guessing_beats(self, option: _Option) -> bool:
        least = self.style.gambles_at
        if least is None or (self.position.lives == 1 and self._chances.max() < least):
            return False
        return self._value_of_guessing > option.value

    def _weigh(self, questions: Floats) -> Floats:
        """Two rows: each question's bits, and the chance of winning after it."""
        position = self.position
        if self.aims is None or position.theirs == 1 or max(position.lives, position.their_lives) > 1:
            values = position.value_of_asking(*self.beliefs.outcomes(questions))
        else:
            values = PATIENT_RIVALS * value_of_last_question(self.beliefs.joint, questions, self.aims)
            values += (1 - PATIENT_RIVALS) * (1 - position.aim / position.theirs)
        return np.array([self.beliefs.information(questions), values])

    def _cards(self) -> tuple[list[_Option], _Option]:
        """The cards that it would play, and the best card that a redraw can be expected to bring."""
        hand = fresh_cards(self.view)
        splits = [split_of(self.judge.card(card), self.view) for card in hand]
        trust = max(_LEAST_TRUST, median_low(split.trust for split in splits) if splits else 0)
        unseen = imagined_cards(round(trust, 2))
        weighed = self._weigh(np.concatenate([*(split.yes[None] for split in splits), unseen]))
        cards = map(_Option, (PlayCard(card.id) for card in hand), *weighed.tolist())
        return list(cards), _Option(Redraw(), *best_drawn(weighed[:, len(hand) :]).tolist())

    def _written(self) -> list[_Option]:
        """Fresh questions: features and roast lines by turns, and names where those say too little."""
        asked = [question.text for question in self.view.history if question.kind == "typed"]
        written = write_questions(self.judge, asked, self.rng, self.beliefs.by_id, _WEIGHED)
        if not written:
            return []
        yes = np.array([split_of(self.judge.question(each.text), self.view).yes for each in written])
        moves = (AskQuestion(each.text) for each in written)
        options = list(map(_Option, moves, *self._weigh(yes).tolist()))
        enough = _GOOD_ENOUGH * max(option.bits for option in options)
        good = [
            (each.kind, option)
            for each, option in zip(written, options, strict=True)
            if option.bits >= enough
        ]
        for wanted in ("roast", "feature") if self.number % 2 else ("feature", "roast"):
            if chosen := [option for kind, option in good if kind == wanted]:
                return chosen
        return [option for _, option in good] or options

    def _best(self, options: Sequence[_Option]) -> Move:
        best = max(options, key=self._appeal, default=None)
        return self._guess() if best is None or self._guessing_beats(best) else best.move

    def _worth(self, option: _Option) -> float:
        if self.aims is not None:
            return option.value + _WINS_PER_BIT * option.bits
        return option.bits

    def _appeal(self, option: _Option) -> float:
        return self._worth(option) + self.style.whim * self.rng.random()

    def _guess(self) -> Move:
        best = self._chances.max()
        likeliest = np.flatnonzero(self._chances >= best * (1 - 1e-9))
        face = self.beliefs.ids[self.rng.choice(likeliest.tolist())]
        return AskFace(face) if self.position.lives > 1 and best < self.style.sure_at else Guess(face)
