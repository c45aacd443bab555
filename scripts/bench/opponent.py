"""How often the computer wins, and how quickly it thinks.

Fails if a target for wins is missed. Times are CPU time, and are goals only.
"""

import argparse
import math
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from statistics import quantiles

from studio.games.judgments import Deal, Ending, Move, Settings, View, deal
from studio.library.bundled import read_shipped
from studio.opponent.evidence import Evidence
from studio.opponent.judge import Judge
from studio.opponent.player import Level, choose_move, warm_up
from studio.pack.values import Card, Face, Pack
from studio.playtest.even_player import careful_move, even_move
from studio.playtest.report import build_report
from studio.playtest.selfplay import Mover, NoisyJudge, deals, play_out
from studio.playtest.simulate import simulate

PACKS = Path(__file__).parents[2] / "packs"
NOISES = (0.05, 0.1)
PLAIN_PLAYERS = {"even": even_move, "careful": careful_move}
TARGETS = ("normal-easy", "hard-normal", "hard-even")


@dataclass(frozen=True, slots=True)
class Cell:
    """The matches of two players on one pack at one noise, half of them from each seat."""

    matches: int
    wins: float
    """The first-named player's share."""
    wrong_guesses: float
    """The share that ended on anyone's wrong guess."""

    @property
    def margin(self) -> float:
        """Half the width of a 95% interval."""
        return 1.96 * math.sqrt(self.wins * (1 - self.wins) / self.matches)

    def __str__(self) -> str:
        return f"{self.wins:.1%} ± {self.margin:.1%}"


def mover(player: str, judge: Judge, rng: Random) -> Mover:
    if player in PLAIN_PLAYERS:
        return partial(PLAIN_PLAYERS[player], judge=judge, rng=rng)
    return partial(choose_move, judge=judge, level=Level(player), rng=rng, cards_only=True)


def play_cell(boards: list[tuple[Deal, Judge]], players: list[str], noise: float, rng: Random) -> Cell:
    wins = wrong_guesses = 0
    for dealt, judge in boards:
        state = play_out(dealt, [mover(player, NoisyJudge(judge, noise, rng), rng) for player in players])
        if state.winner is None:
            raise AssertionError("A match did not end.")
        wins += state.winner == 0
        wrong_guesses += state.ending is Ending.WRONG_GUESS
    return Cell(len(boards), wins / len(boards), wrong_guesses / len(boards))


def play_pack(pack: Pack, duels: list[str], matches: int, seed: int) -> list[str]:
    """Prints its rows, and gives the targets missed. Noises are never averaged."""
    rng, evidence, missed = Random(seed), Evidence(cards=pack.cards), []
    # As a room deals, with cards that split the board likelier.
    dealt = [deal(pack, Settings(), rng, number % 2, splitting=True) for number in range(matches)]
    boards = [(each, Judge(each.faces, evidence)) for each in dealt]
    for name in duels:
        players = name.split("-")
        cells = [play_cell(boards, players, noise, Random(f"{seed} {noise}")) for noise in NOISES]
        wrong = " / ".join(f"{cell.wrong_guesses:.0%}" for cell in cells)
        print_row(" v ".join(players), pack.name, f"{matches:,}", *map(str, cells), wrong)
        missed += [
            f"{players[0]} does not clearly beat {players[1]} on {pack.name} at {noise:.0%}"
            for noise, cell in zip(NOISES, cells, strict=True)
            if name in TARGETS and cell.wins - cell.margin <= 0.5
        ]
    return missed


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


def check_wins(packs: list[Pack], duels: list[str], matches: int, seed: int) -> list[str]:
    """The targets missed: at each noise, the first-named player's interval must lie above a half."""
    print_head(
        "Players", "Pack", "Matches a cell", *(f"{noise:.0%} noise" for noise in NOISES), "Wrong guesses"
    )
    with ProcessPoolExecutor(len(packs)) as pool:
        by_pack = pool.map(partial(play_pack, duels=duels, matches=matches, seed=seed), packs)
        return [target for missed in by_pack for target in missed]


def main() -> None:
    slugs = sorted(path.parent.name for path in PACKS.glob("*/pack.json"))
    duels = [f"{level}-{rival}" for level in Level for rival in (*Level, *PLAIN_PLAYERS) if rival != level]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pack", action="append", choices=slugs, help="all, unless some are named")
    parser.add_argument("--duel", action="append", choices=duels, help=f"by default {', '.join(TARGETS)}")
    parser.add_argument("--matches", type=int, default=1000, help="for each pack and noise")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=("wins", "times"))
    options = parser.parse_args()
    packs = {slug: read_shipped(PACKS / slug).pack for slug in slugs}  # Votes go by the pictures.
    if options.only != "wins":
        print_times(packs[options.pack[0] if options.pack else "original"], options.seed)
    chosen = [packs[slug] for slug in options.pack or slugs]
    if options.only != "times" and (
        missed := check_wins(chosen, options.duel or list(TARGETS), options.matches, options.seed)
    ):
        raise SystemExit(f"Missed: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
