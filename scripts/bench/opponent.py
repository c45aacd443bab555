"""How often the computer wins, and how quickly it thinks.

Fails if a target for wins is missed. Times are CPU time, and are goals only.
"""

import argparse
import math
import time
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import islice, product
from pathlib import Path
from random import Random
from statistics import fmean, quantiles

from studio.games.judgments import Ending, Move, Settings, View
from studio.opponent.evidence import Evidence
from studio.opponent.judge import Judge
from studio.opponent.player import Level, choose_move, warm_up
from studio.pack.schema import load_manifest
from studio.pack.values import Card, Face, Pack
from studio.playtest.even_player import careful_move, even_move
from studio.playtest.report import build_report
from studio.playtest.selfplay import Mover, NoisyJudge, deals, play_out
from studio.playtest.simulate import simulate

PACKS = Path(__file__).parents[2] / "packs"
NOISES = (0.0, 0.05, 0.1)
PLAIN_PLAYERS = {"even": even_move, "careful": careful_move}
HARD_TARGET = 0.6


@dataclass(frozen=True, slots=True)
class Cell:
    """Shares of the matches at one noise, for the first-named player."""

    wins: tuple[float, ...]
    """Going first, and going second."""
    own_wrong_guesses: float
    all_wrong_guesses: float


def mover(player: str, judge: Judge, rng: Random) -> Mover:
    if player in PLAIN_PLAYERS:
        return partial(PLAIN_PLAYERS[player], judge=judge, rng=rng)
    return partial(choose_move, judge=judge, level=Level(player), rng=rng, cards_only=True)


def play_cell(pack: Pack, players: tuple[str, str], noise: float, matches: int, seed: int) -> Cell:
    """Plays `matches` from each seat."""
    rng = Random(f"{seed} {noise}")
    evidence = Evidence(cards=pack.cards)
    wins, wrong_guesses = [0, 0], [0, 0]
    for dealt in islice(deals(pack, Settings(), rng), 2 * matches):
        judge = Judge(dealt.faces, evidence)
        state = play_out(dealt, [mover(player, NoisyJudge(judge, noise, rng), rng) for player in players])
        if state.winner is None:
            raise AssertionError("A match did not end.")
        wins[dealt.first] += state.winner == 0
        wrong_guesses[1 - state.winner] += state.ending is Ending.WRONG_GUESS
    played = 2 * matches
    return Cell(tuple(won / matches for won in wins), wrong_guesses[0] / played, sum(wrong_guesses) / played)


def duel(
    pool: Executor, pack: Pack, players: tuple[str, str], matches: int, seed: int
) -> tuple[float, float]:
    """Prints a row of the table, and returns its mean with the half-width of a 95% interval."""
    cells = list(pool.map(partial(play_cell, pack, players, matches=matches, seed=seed), NOISES))
    rates = [rate for cell in cells for rate in cell.wins]
    mean = fmean(rates)
    margin = 1.96 * math.sqrt(sum(rate * (1 - rate) for rate in rates) / matches) / len(rates)
    print_row(
        " v ".join(players),
        f"{matches:,}",
        *(" / ".join(f"{rate:.1%}" for rate in cell.wins) for cell in cells),
        f"{mean:.1%} ± {margin:.1%}",
        f"{fmean(cell.own_wrong_guesses for cell in cells):.0%}"
        f" / {fmean(cell.all_wrong_guesses for cell in cells):.0%}",
    )
    return mean, margin


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_head(*cells: str) -> None:
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))


def cpu_seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def decision_times(pack: Pack, seed: int) -> list[float]:
    """Every move of hard, under all settings. Each starts from a new judge, as it does after a restart."""
    rng, evidence = Random(seed), Evidence(cards=pack.cards)
    seconds = []

    def timed(view: View) -> Move:
        began = time.thread_time()
        move = choose_move(view, Judge(view.faces, evidence), Level.HARD, rng)
        seconds.append(time.thread_time() - began)
        return move

    for switches in product((True, False), repeat=4):
        play_out(next(deals(pack, Settings(*switches), rng)), [timed, timed])
    return seconds


def enlarged(pack: Pack, faces: int, cards: int) -> Pack:
    """Faces and cards made by shuffling the pack's own words."""
    rng = Random(0)
    traits = sorted({trait for face in pack.faces for trait in face.traits})
    return Pack(
        pack.id,
        pack.name,
        faces=tuple(
            Face(f"f{n}", f"Face {n}", "", traits=tuple(rng.sample(traits, 4)), fully_tagged=True)
            for n in range(faces)
        ),
        cards=tuple(Card(f"c{n}", f"Card {n}", suits=tuple(rng.sample(traits, 3))) for n in range(cards)),
    )


def print_times(pack: Pack, seed: int) -> None:
    names_only = Pack(
        pack.id,
        pack.name,
        faces=tuple(Face(face.id, face.name, face.image) for face in pack.faces),
        cards=tuple(Card(card.id, card.text) for card in pack.cards),
    )
    loading = cpu_seconds(warm_up)
    packs = (pack, names_only)
    decisions = [decision_times(each, seed) for each in packs]
    print_head("", "Goal", "Tagged", "Names only")
    print_row("Decisions timed", "", *(f"{len(seconds):,}" for seconds in decisions))
    for label, percent in (("median", 50), ("99th percentile", 99)):
        times = (quantiles(seconds, n=100)[percent - 1] for seconds in decisions)
        print_row(f"Decision, {label}", "50 ms", *(f"{1000 * each:.1f} ms" for each in times))
    print_row("Decision, slowest", "50 ms", *(f"{1000 * max(seconds):.1f} ms" for seconds in decisions))
    thousands = (cpu_seconds(partial(simulate, each, 1000, seed)) for each in packs)
    print_row("1,000 simulated matches", "20 s", *(f"{seconds:.1f} s" for seconds in thousands))
    print(f"\nWarming up, once in a process: {loading:.2f} s")
    reports = []
    for faces, cards in ((250, 1700), (500, 3400)):
        large = enlarged(pack, faces, cards)
        reports.append(cpu_seconds(partial(build_report, large, Evidence(cards=large.cards))))
        print(f"report on {faces} faces and {cards:,} cards: {reports[-1]:.2f} s")
    print(f"four times the pairs take {reports[1] / reports[0]:.1f} times as long")


def check_wins(pack: Pack, matches: int, ladder_matches: int, seed: int) -> list[str]:
    """The targets missed."""
    noises = (f"{noise:.0%} noise" for noise in NOISES)
    print_head("Players", "Matches a cell", *noises, "Mean", "Wrong guesses")
    missed = []
    with ProcessPoolExecutor(len(NOISES)) as pool:
        if duel(pool, pack, (Level.HARD, "even"), matches, seed)[0] < HARD_TARGET:
            missed.append(f"hard wins under {HARD_TARGET:.0%} against the even-card player")
        for better, worse in ((Level.HARD, Level.NORMAL), (Level.NORMAL, Level.EASY)):
            mean, margin = duel(pool, pack, (better, worse), ladder_matches, seed)
            if mean - margin <= 0.5:
                missed.append(f"{better} does not clearly beat {worse}")
        for level in reversed(Level):
            duel(pool, pack, (level, "careful"), max(1, ladder_matches // 4), seed)
    return missed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pack", default="original", help="a bundled pack's slug")
    parser.add_argument("--matches", type=int, default=3000, help="for each seat and noise")
    parser.add_argument("--ladder-matches", type=int, default=400, help="the same, between levels")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=("wins", "times"))
    options = parser.parse_args()
    path = PACKS / options.pack / "pack.json"
    if not path.exists():
        parser.error(f"there is no pack called {options.pack}")
    pack = load_manifest(path.read_bytes()).pack
    print(f"{pack.name}: {len(pack.faces)} faces, {len(pack.cards)} cards")
    if options.only != "wins":
        print_times(pack, options.seed)
    if options.only != "times" and (
        missed := check_wins(pack, options.matches, options.ladder_matches, options.seed)
    ):
        raise SystemExit(f"Missed: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
