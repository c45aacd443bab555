"""The computer's next move, from its own view alone. It keeps nothing between moves."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np

from studio.games.base import IllegalMove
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
from studio.opponent.beliefs import Beliefs, Floats, Split, judgment_of, read_rival, split_of
from studio.opponent.evidence import Source
from studio.opponent.judge import Judge
from studio.opponent.strategy import STYLES, Level, Position, Style
from studio.opponent.writer import Written, write_questions
from studio.pack.text import repeat_key

__all__ = ["Level", "choose_move"]

MOST_QUESTIONS = 14
"""After this many turns it only guesses, so that every match ends."""
# It opens with cards even where it has only hunches about them, because the cards are the fun.
_OPENING_CARDS = 2
_USEFUL_BITS = 0.1
_WINS_PER_BIT = 0.1
_LEAST_TRUST = 0.87
# The kind of question whose turn it is gets asked if it gives this share of the best one's information.
_GOOD_ENOUGH = 0.4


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
    verdict = judgment.verdicts[view.secret or ""]
    # Marked by the board and not by this one verdict, or the mark would point at the faces without evidence.
    hunch = not judgment.can_tell or (
        verdict.source is Source.HUNCH and all(v.source is Source.HUNCH for v in judgment.verdicts.values())
    )
    return Answer(verdict.yes, hunch, judgment.understood if question.kind == "typed" else None)


@dataclass
class _Turn:
    view: View
    judge: Judge
    style: Style
    rng: Random
    beliefs: Beliefs
    position: Position

    @classmethod
    def of(cls, view: View, seat: int, judge: Judge, style: Style, rng: Random) -> "_Turn":
        beliefs, aim = Beliefs.of(view, judge), 1.0
        theirs = max(1, view.standing[1 - seat])
        if style.reads_rival:
            beliefs, aim = read_rival(beliefs, view, judge, theirs)
        lives = [view.settings.strikes_to_lose - strikes for strikes in view.strikes]
        return cls(view, judge, style, rng, beliefs, Position(theirs, lives[seat], lives[1 - seat], aim))

    def move(self, cards_only: bool) -> Move:
        view = self.view
        turns = sum(asked.asker == view.seat for asked in view.history)
        if turns >= MOST_QUESTIONS or self._chances.max() >= self.style.sure_at:
            return self._guess()
        if view.settings.new_questions and not cards_only:
            return self._write(turns)
        if not view.hand:
            return self._guess() if cards_only else self._write(turns)
        splits = [split_of(self.judge.card(card), view) for card in view.hand]
        trust = max(_LEAST_TRUST, *(each.chance for each in self.judge.card(view.hand[0]).verdicts.values()))
        splits.append(self.beliefs.even_split(trust))
        bits, values = self.beliefs.information(splits), self._values(splits)
        if self._guessing_beats(values[-1]):
            return self._guess()
        best_bits = bits[:-1].max()
        opening = turns < _OPENING_CARDS
        guesswork = opening and not any(self.judge.card(card).can_tell for card in view.hand)
        if view.can_redraw and not guesswork and best_bits < self.style.content_with * bits[-1]:
            return Redraw()
        useful = bits[:-1] >= min(_USEFUL_BITS, bits[-1] / 2)
        if not (useful.any() or guesswork or cards_only):
            return self._write(turns)
        pick = self._pick(bits[:-1] - (useful.any() & ~useful) * 100, values[:-1])
        return self._guess() if self._guessing_beats(values[pick]) else PlayCard(view.hand[pick].id)

    @cached_property
    def _chances(self) -> Floats:
        return self.beliefs.chances

    @cached_property
    def _value_of_guessing(self) -> float:
        return self.position.value_of_guessing(self._chances)

    def _values(self, splits: list[Split]) -> Floats:
        return self.position.value_of_asking(*self.beliefs.outcomes(splits))

    def _guessing_beats(self, value_of_asking: float) -> bool:
        return self.style.races and self._value_of_guessing > value_of_asking

    def _pick(self, bits: Floats, values: Floats) -> int:
        if self.style.reads_rival:
            return int(np.argmax(values + _WINS_PER_BIT * bits))
        return int(np.argmax(bits + [self.style.whim * self.rng.random() for _ in bits]))

    def _guess(self) -> Move:
        likeliest = np.flatnonzero(self._chances >= self._chances.max() * (1 - 1e-9))
        face = self.beliefs.ids[self.rng.choice(likeliest.tolist())]
        return AskFace(face) if self.position.lives > 1 and self._chances.max() < 0.5 else Guess(face)

    def _write(self, turns: int) -> Move:
        written = self._fresh_questions()
        if not written:
            return self._guess()
        splits = [split_of(self.judge.question(each.text), self.view) for each in written]
        bits, values = self.beliefs.information(splits), self._values(splits)
        good = bits >= _GOOD_ENOUGH * bits.max()
        kinds = np.array([each.kind for each in written])
        wanted = good & (kinds == ("roast" if turns % 2 else "feature"))
        choices = next(each for each in (wanted, good & (kinds != "name"), bits == bits.max()) if each.any())
        pick = self._pick(bits - ~choices * 100, values)
        return self._guess() if self._guessing_beats(values[pick]) else AskQuestion(written[pick].text)

    def _fresh_questions(self) -> list[Written]:
        asked = [question.text for question in self.view.history]
        taken = {repeat_key(text) for text in (*asked, *(card.text for card in self.view.hand))}
        written = write_questions(self.judge, asked, self.rng, self.beliefs.by_id)
        return [each for each in written if repeat_key(each.text) not in taken]
