"""The computer's own account of a finished match: what pointed to the rival's secret, or away from it.

It replays its beliefs answer by answer, so it can name only evidence that it had.
"""

from dataclasses import dataclass, replace
from enum import StrEnum

from studio.errors import StudioError
from studio.games.judgments import Ending, Question, View
from studio.opponent.beliefs import Beliefs, judgment_of
from studio.opponent.evidence import Source
from studio.opponent.grounds import Grounds, grounds_of
from studio.opponent.judge import Judge
from studio.pack.text import counted
from studio.pack.values import Face

# An answer is a clue if it made the true face this many times likelier.
_CLUE = 1.1
# Faces whose chances are this near to each other were as good as tied.
_TIED = 0.9
_LIKELY = 0.5


class Outcome(StrEnum):
    DEDUCED = "deduced"
    LUCKY = "lucky"
    MISLED = "misled"
    """An answer went against its verdict on the true face, which then was not among its favourites."""
    GAMBLED = "gambled"
    """It guessed wrongly, though no answer had misled it."""
    UNFINISHED = "unfinished"
    """The rival ended the match first."""
    CLUELESS = "clueless"
    """It had only hunches, or no answer yet."""


@dataclass(frozen=True, slots=True)
class Explanation:
    seat: int
    outcome: Outcome
    headline: str
    detail: str
    turn: int | None = None
    """The question that it speaks of, counted from 1 over both players."""


@dataclass(frozen=True, slots=True)
class _Step:
    """One answer, and what it did for the true face."""

    turn: int
    asked: Question
    gain: float
    """How many times likelier it made that face."""
    agreed: bool
    hunch: bool
    against: int
    """How many faces on the board it counted against."""


def explain(view: View, judge: Judge, seat: int) -> Explanation | None:
    """For the computer in `seat`, from anyone's view. `None` if the rival never chose a secret."""
    if view.reveal is None:
        raise StudioError("A match can be reviewed only when it is over.")
    truth = next((face for face in view.faces if face.id == view.reveal.secrets[1 - seat]), None)
    return _Account(replace(view, seat=seat), judge, seat, truth).explanation() if truth else None


class _Account:
    def __init__(self, view: View, judge: Judge, seat: int, truth: Face) -> None:
        assert view.reveal is not None
        self.view, self.judge, self.seat, self.truth = view, judge, seat, truth
        self.won, self.ending = view.reveal.winner == seat, view.reveal.ending
        last = view.history[-1] if view.history and self.ending is not Ending.RESIGNED else None
        self.guess = next(
            (face for face in view.faces if last and (last.asker, last.face) == (seat, face.id)), None
        )
        known = len(view.history) - bool(self.guess)
        self.chances = self._chances_after(known)
        self.steps = [
            self._step(turn, asked)
            for turn, asked in enumerate(view.history[:known], start=1)
            if asked.asker == seat and asked.face is None and asked.answer is not None
        ]
        best = max(self.chances.values())
        self.favourites = [face for face in view.faces if self.chances[face.id] >= _TIED * best]

    def _chances_after(self, turns: int) -> dict[str, float]:
        return Beliefs.of(replace(self.view, history=self.view.history[:turns]), self.judge).by_id

    def _step(self, turn: int, asked: Question) -> _Step:
        before, after = (self._chances_after(turns)[self.truth.id] for turns in (turn - 1, turn))
        verdicts = judgment_of(asked, self.judge).verdicts
        verdict = verdicts[self.truth.id]
        against = sum(each.yes != asked.answer for each in verdicts.values())
        return _Step(
            turn, asked, after / before, verdict.yes == asked.answer, verdict.source is Source.HUNCH, against
        )

    def explanation(self) -> Explanation:
        evidence = [step for step in self.steps if not step.hunch]
        clues = (step for step in evidence if step.agreed and step.gain >= _CLUE)
        clue = max(clues, key=lambda step: step.gain, default=None)
        if self.guess and self.won:
            return self._found(clue)
        slip = min((step for step in self.steps if not step.agreed), key=lambda step: step.gain, default=None)
        if self.steps and not evidence:
            return self._said(
                Outcome.CLUELESS, f"{self._result()} I had only hunches about {self.truth.name}."
            )
        if slip and self.truth not in self.favourites:
            return self._misled(slip)
        if self.guess:
            standing = "was just as likely" if slip else "fitted all your answers"
            others = f"{self.truth.name} {standing}, and I guessed too soon."
            return self._said(Outcome.GAMBLED, f"I gambled on {self.guess.name}, and lost.", others)
        if clue is None:
            return self._said(Outcome.CLUELESS, f"{self._result()} I had no clue yet.")
        return self._said(
            Outcome.UNFINISHED, f"{self._result()} {self._progress()}", self._best_clue(clue), clue
        )

    def _found(self, clue: _Step | None) -> Explanation:
        name, chance = self.truth.name, self.chances[self.truth.id]
        if clue is None:
            detail = f"I had only hunches about {name}." if self.steps else "I had not even asked a question."
            if not all(step.hunch for step in self.steps):
                detail = f"None of your answers pointed to {name}."
            return self._said(Outcome.LUCKY, "That was pure luck.", detail)
        if chance < _LIKELY or len(self.favourites) > 1:
            odds = f"I put {name} at about 1 in {max(2, round(1 / chance))}."
            return self._said(
                Outcome.LUCKY, "That was a lucky guess.", f"{odds} {self._best_clue(clue)}", clue
            )
        grounds = self._grounds(clue)
        headline = f"{grounds.telltale or f'Your {_word(clue)}'} gave {name} away."
        return self._said(Outcome.DEDUCED, headline, self._best_clue(clue), clue)

    def _misled(self, slip: _Step) -> Explanation:
        name = self.truth.name
        lead = f"I fell for {self.guess.name}." if self.guess else self._result()
        headline = f"{lead} {'A hunch put me off' if slip.hunch else 'We disagreed about'} {name}."
        expected = "no" if slip.asked.answer else "yes"
        detail = f"You said {_word(slip)} to this, and I expected {expected} for {name}."
        return self._said(Outcome.MISLED, headline, f"{detail} {self._grounds(slip).reason}", slip)

    def _result(self) -> str:
        if self.guess:
            return f"{self.guess.name} was a stab in the dark."
        if self.ending is Ending.RESIGNED:
            return "We stopped early."
        return "That win was a gift." if self.won else "You got there first."

    def _progress(self) -> str:
        name, others = self.truth.name, len(self.favourites) - 1
        if self.truth not in self.favourites:
            return f"I was not on to {name} yet."
        return (
            f"I suspected {name} and {counted(others, 'other')}." if others else f"{name} was my top suspect."
        )

    def _best_clue(self, clue: _Step) -> str:
        told = f"Your {_word(clue)} to this told me most: it counted against {counted(clue.against, 'face')}."
        return f"{told} {self._grounds(clue).reason}"

    def _grounds(self, step: _Step) -> Grounds:
        return grounds_of(step.asked, self.judge, self.truth)

    def _said(
        self, outcome: Outcome, headline: str, detail: str = "", step: _Step | None = None
    ) -> Explanation:
        return Explanation(self.seat, outcome, headline, detail.strip(), step.turn if step else None)


def _word(step: _Step) -> str:
    return "yes" if step.asked.answer else "no"
