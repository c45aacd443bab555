"""How often the computer wins, and how quickly it thinks.

Fails if a target for wins is missed. Times are CPU time, and are goals only.
"""

import argparse
import math
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice, product
from pathlib import Path
from random import Random
from statistics import fmean, quantiles

from studio.games.judgments import Move, Settings, View
from studio.opponent.evidence import Evidence
from studio.opponent.judge import Judge
from studio.opponent.player import Level, choose_move
from studio.pack.schema import load_manifest
from studio.pack.values import Card, Face, Pack
from studio.playtest.even_player import even_move
from studio.playtest.report import build_report
from studio.playtest.selfplay import Mover, NoisyJudge, deals, play_out
from studio.playtest.simulate import simulate

PACKS = Path(__file__).parents[2] / "packs"
NOISES = (0.0, 0.05, 0.1)
EVEN = "even"
HARD_TARGET = 0.6


def mover(player: str, judge: Judge, rng: Random) -> Mover:
    if player == EVEN:
        return partial(even_move, judge=judge, rng=rng)
    return partial(choose_move, judge=judge, level=Level(player), rng=rng, cards_only=True)


def win_rates(pack: Pack, players: tuple[str, str], noise: float, matches: int, seed: int) -> list[float]:
    """The first-named player's share of wins going first, and going second, over `matches` each."""
    rng = Random(f"{seed} {noise}")
    evidence = Evidence(cards=pack.cards)
    wins = [0, 0]
    for dealt in islice(deals(pack, Settings(), rng), 2 * matches):
        judge = Judge(dealt.faces, evidence)
        state = play_out(dealt, [mover(player, NoisyJudge(judge, noise, rng), rng) for player in players])
        if state.winner is None:
            raise AssertionError("A match did not end.")
        wins[dealt.first] += state.winner == 0
    return [won / matches for won in wins]


def duel(pack: Pack, players: tuple[str, str], matches: int, seed: int) -> tuple[float, float]:
    """Prints a row of the table, and returns its mean with the half-width of a 95% interval."""
    with ProcessPoolExecutor(len(NOISES)) as pool:
        by_noise = pool.map(partial(win_rates, pack, players, matches=matches, seed=seed), NOISES)
        rates = [rate for both_seats in by_noise for rate in both_seats]
    mean = fmean(rates)
    margin = 1.96 * math.sqrt(sum(rate * (1 - rate) for rate in rates) / matches) / len(rates)
    cells = " | ".join(
        f"{first:.1%} / {second:.1%}" for first, second in zip(rates[::2], rates[1::2], strict=True)
    )
    print(f"| {' v '.join(players)} | {matches:,} | {cells} | {mean:.1%} ± {margin:.1%} |", flush=True)
    return mean, margin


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
    loading = cpu_seconds(partial(simulate, names_only, 1, seed))
    print(f"a first match, which loads the word lists: {loading:.2f} s")
    for label, each, matches in (("tagged", pack, 1000), ("names only", names_only, 25)):
        seconds = decision_times(each, seed)
        median, p99 = (quantiles(seconds, n=100)[percent - 1] * 1000 for percent in (50, 99))
        print(
            f"{label}: {len(seconds):,} decisions, median {median:.1f} ms, 99th percentile {p99:.1f} ms,"
            f" slowest {max(seconds) * 1000:.1f} ms (goal 50)"
        )
        thousand = cpu_seconds(partial(simulate, each, matches, seed)) * 1000 / matches
        print(f"{label}: {thousand:.1f} s for 1,000 matches, from {matches:,} (goal 20)")
    reports = []
    for faces, cards in ((250, 1700), (500, 3400)):
        large = enlarged(pack, faces, cards)
        reports.append(cpu_seconds(partial(build_report, large, Evidence(cards=large.cards))))
        print(f"report on {faces} faces and {cards:,} cards: {reports[-1]:.2f} s")
    print(f"four times the pairs take {reports[1] / reports[0]:.1f} times as long")


def check_wins(pack: Pack, matches: int, ladder_matches: int, seed: int) -> list[str]:
    """The targets missed."""
    print(f"| Players | Matches a cell | {' | '.join(f'{noise:.0%} noise' for noise in NOISES)} | Mean |")
    print("| --- " * (len(NOISES) + 3) + "|")
    missed = []
    if duel(pack, (Level.HARD, EVEN), matches, seed)[0] < HARD_TARGET:
        missed.append(f"hard wins under {HARD_TARGET:.0%} against the even-card player")
    for better, worse in ((Level.HARD, Level.NORMAL), (Level.NORMAL, Level.EASY)):
        mean, margin = duel(pack, (better, worse), ladder_matches, seed)
        if mean - margin <= 0.5:
            missed.append(f"{better} does not clearly beat {worse}")
    return missed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pack", default="original", help="a bundled pack's slug")
    parser.add_argument("--matches", type=int, default=3000, help="for each seat and noise")
    parser.add_argument("--ladder-matches", type=int, default=500, help="the same, between levels")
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
