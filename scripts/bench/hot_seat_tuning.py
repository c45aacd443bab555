"""Hot Seat's points and timers, by seeded simulation. The figures do not depend on the machine.

With --search it also ranks other tables of points, on rounds that the figures do not use.
"""

import argparse
import math
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from studio.games import hot_seat
from studio.games.hot_seat import Pace, Phase, State, moves, timing
from studio.games.hot_seat.dealing import BOARD_FACES, HAND_CARDS, POINTS, QUESTIONS
from studio.library.bundled import install_bundled
from studio.library.transfer import stored_pack
from studio.opponent.evidence import Evidence
from studio.opponent.hot_seat import beliefs, evenness
from studio.pack.values import Pack
from studio.playtest.hot_seat import Knowledge, Mover, computers, play_out
from studio.settings import Settings
from studio.storage.store import Store

Floats = NDArray[np.float64]

SLIPS = (0.0, 0.05, 0.15)
GUESSERS = 8
MEDIAN_SECONDS = {Phase.PICK: 8.0, Phase.JUDGE: 15.0, Phase.ANSWER: 4.0}
"""Assumed, not measured on people. The hot seat's yes or no takes as long as a lock."""
SPREAD = 0.5
"""Of the logarithm: one action in twenty takes over 2.3 times the median."""
TIMER_SCALES = (0.6, 0.8, 1.0, 1.5, 2.0)


def rounds_of(pack: Pack, count: int, slips: float, careful: bool, rng: Random) -> tuple[Floats, Floats]:
    """By guesser and answer: the chance that a standing face is right, and how many faces stand.

    A `careful` picker takes the card that best splits their own board, and any other takes one at random.
    """
    right, standing = [], []
    noise = np.random.default_rng(rng.getrandbits(32))
    for _ in range(count):
        dealt, knowledge = hot_seat.deal(pack, 3, rng, rounds=1), Knowledge(pack, Evidence(pack.cards))
        (board,) = dealt.boards
        faces, deck = [dealt.faces[at] for at in board.faces], [dealt.cards[at] for at in board.deck]
        misses, boards = np.zeros((GUESSERS, BOARD_FACES), int), []
        for picker in range(QUESTIONS):
            hand, believed = deck[:HAND_CARDS], beliefs(misses[picker].tolist())
            worth = [evenness(knowledge.chances(faces, text), believed) * careful for text in hand]
            fits = np.array(knowledge.chances(faces, hand.pop(worth.index(max(worth))))) > 0.5
            deck = deck[HAND_CARDS:] + hand
            answer = fits[board.secret] != (noise.random() < slips)
            misses += (fits != (noise.random(misses.shape) < slips)) != answer
            boards.append(misses == misses.min(axis=1, keepdims=True))
        stands = np.stack(boards, axis=1)
        standing.append(stands.sum(axis=2))
        right.append(stands[:, :, board.secret] / standing[-1])
    return np.concatenate(right), np.concatenate(standing)


def earnings(right: Floats, standing: Floats, points: tuple[int, ...]) -> tuple[Floats, Floats]:
    """By guesser: at each fixed moment, and on locking when one face stands or else at the last call."""
    fixed = right * np.array(points)
    sure = standing == 1
    sure[:, -1] = True
    return fixed, fixed[np.arange(len(fixed)), sure.argmax(axis=1)]


def lead(right: Floats, standing: Floats, points: tuple[int, ...]) -> tuple[float, float]:
    """Of waiting until confident over the best fixed moment, as a share, with its 95% margin over rounds."""
    fixed, confident = earnings(right, standing, points)
    best = fixed[:, fixed.mean(axis=0).argmax()]
    gains = (confident - best).reshape(-1, GUESSERS).mean(axis=1) / best.mean()
    return float(gains.mean()), float(1.96 * gains.std() / math.sqrt(len(gains)))


def cases(packs: list[Pack], count: int, seed: str) -> Iterator[tuple[str, Floats, Floats]]:
    for pack, careful, slips in product(packs, (False, True), SLIPS):
        name = f"{pack.name} | {'careful' if careful else 'random'} | {slips:.0%}"
        yield name, *rounds_of(pack, count, slips, careful, Random(f"{seed} {name}"))


def search(pack: Pack, count: int) -> None:
    played = list(cases([pack], count, "search"))
    print("| Each answer takes off | Least lead of waiting until confident |\n| --- | --- |")
    for drop in range(0, 200, 25):
        points = tuple(1000 - drop * answers for answers in range(QUESTIONS))
        print(f"| {drop} | {min(lead(right, stands, points)[0] for _, right, stands in played):+.1%} |")


def show_points(packs: list[Pack], count: int) -> None:
    print("\n| Pack | Picks | Slips | Right after 1 to 6 | Mean points at 1 to 6 | Confident | Lead |")
    for name, right, standing in cases(packs, count, "figures"):
        fixed, confident = earnings(right, standing, POINTS)
        shares = ", ".join(f"{100 * each:.0f}" for each in right.mean(axis=0))
        means = ", ".join(f"{each:.0f}" for each in fixed.mean(axis=0))
        gain, margin = lead(right, standing, POINTS)
        print(f"| {name} | {shares}% | {means} | {confident.mean():.0f} | {gain:+.0%} ± {margin:.0%} |")


def at_human_speed(mover: Mover, rng: Random, late: list[bool]) -> Mover:
    def move(state: State, seat: int) -> tuple[float, moves.PlayerMove]:
        phase = Phase.ANSWER if seat == state.round.hot_seat else state.phase
        seconds = rng.lognormvariate(math.log(MEDIAN_SECONDS[phase]), SPREAD)
        late.append(state.began_at + seconds >= (timing.deadline(state) or math.inf))
        return seconds, mover(state, seat)[1]

    return move


def show_timers(pack: Pack, count: int) -> None:
    print("\n| Timers: pick, judge, answer | Actions cut off | Minutes a round for 4, 9 and 24 players |")
    for scale in TIMER_SCALES:
        timed = {name: scale * getattr(Pace(), name) for name in ("pick", "judge", "answer", "last_call")}
        pace, rng, minutes = Pace(**timed), Random(0), []
        late: list[bool] = []
        for players in (4, 9, 24):
            seconds = 0.0
            for _ in range(count):
                mover = at_human_speed(computers(Knowledge(pack, Evidence(pack.cards)), rng), rng, late)
                seconds += play_out(
                    replace(hot_seat.deal(pack, players, rng, rounds=1), pace=pace), mover
                ).now
            minutes.append(f"{(seconds / count + pace.scores) / 60:.1f}")
        timers = f"{pace.pick:g}, {pace.judge:g}, {pace.answer:g} s"
        print(f"| {timers} | {np.mean(late):.1%} | {', '.join(minutes)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2000, help="for each row of points")
    parser.add_argument("--packs", nargs="+", default=["original", "vehicles"], help="the first is tuned on")
    parser.add_argument("--search", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data, Store(Settings(Path(data), Path(data, "models"))) as store:
        install_bundled(store)
        packs = [stored_pack(store, slug) for slug in options.packs]
    if options.search:
        search(packs[0], options.rounds)
    show_points(packs, options.rounds)
    show_timers(packs[0], max(1, options.rounds // 40))


if __name__ == "__main__":
    main()
