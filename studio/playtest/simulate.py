"""How a pack plays, from seeded matches between two computers."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import islice
from random import Random
from typing import Any

from studio.errors import StudioError
from studio.games.judgments import Ending, Phase, Settings
from studio.opponent.evidence import Evidence
from studio.opponent.judge import Judge
from studio.opponent.player import Level, choose_move
from studio.pack.values import Pack
from studio.playtest.selfplay import NoisyJudge, deals, play_out

MOST_MATCHES = 1_000_000
NOISE = 0.05
"""How often each simulated player judges a face against the pack's evidence, as people do."""


@dataclass(frozen=True, slots=True)
class Simulation:
    matches: int
    seed: int
    turns: Mapping[int, int]
    """Finished matches by their length: the questions and guesses of both players together."""
    first_player_wins: int
    wrong_guesses: int
    """Matches that ended on one."""
    cards_played: int
    questions_written: int
    hunches: int
    """Answers given without evidence."""

    @property
    def finished(self) -> int:
        return sum(self.turns.values())

    @property
    def mean_turns(self) -> float:
        return sum(turns * matches for turns, matches in self.turns.items()) / max(1, self.finished)

    def to_json(self) -> dict[str, Any]:
        lengths = range(min(self.turns, default=1), max(self.turns, default=0) + 1)
        return {
            "matches": self.matches,
            "seed": self.seed,
            "finished": self.finished,
            "mean_turns": round(self.mean_turns, 2),
            "histogram": [{"turns": turns, "matches": self.turns.get(turns, 0)} for turns in lengths],
            "first_player_wins": self.first_player_wins,
            "wrong_guesses": self.wrong_guesses,
            "cards_played": self.cards_played,
            "questions_written": self.questions_written,
            "hunches": self.hunches,
        }


def require_match_count(matches: int) -> None:
    if not 1 <= matches <= MOST_MATCHES:
        raise StudioError(f"The number of matches must be from 1 to {MOST_MATCHES:,}, not {matches:,}.")


def simulate(
    pack: Pack,
    matches: int,
    seed: int,
    evidence: Evidence | None = None,
    progress: Callable[[int, int], None] | None = None,
    *,
    cards_only: bool = False,
) -> Simulation:
    """Plays under the default settings. `progress` is told the matches done and the total after each one."""
    require_match_count(matches)
    evidence = evidence or Evidence(cards=pack.cards)
    rng = Random(seed)
    move = partial(choose_move, level=Level.NORMAL, rng=rng, cards_only=cards_only)
    turns: Counter[int] = Counter()
    kinds: Counter[str] = Counter()
    first_wins = wrong_guesses = hunches = 0
    for done, dealt in enumerate(islice(deals(pack, Settings(), rng), matches), start=1):
        judge = Judge(dealt.faces, evidence)
        state = play_out(dealt, [partial(move, judge=NoisyJudge(judge, NOISE, rng)) for _ in range(2)])
        if state.phase is Phase.OVER:
            turns[len(state.history)] += 1
        first_wins += state.winner == dealt.first
        wrong_guesses += state.ending is Ending.WRONG_GUESS
        hunches += sum(asked.hunch for asked in state.history)
        kinds.update(asked.kind for asked in state.history)
        if progress:
            progress(done, matches)
    return Simulation(matches, seed, turns, first_wins, wrong_guesses, kinds["card"], kinds["typed"], hunches)
