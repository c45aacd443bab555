"""Points, totals and places."""

from collections import Counter
from typing import TypedDict

from studio.games.hot_seat.state import Lock, Round, State


class Place(TypedDict):
    player: int
    score: int
    place: int


def worth(state: State, answers: int) -> int | None:
    """Of a right guess that is locked in after this many answers."""
    return state.deal.points[answers - 1] if 0 < answers <= len(state.deal.points) else None


def points_for(state: State, played: Round, lock: Lock) -> int:
    return (worth(state, lock.after) or 0) if lock.face == played.board.secret and not played.void else 0


def round_points(state: State) -> dict[int, int]:
    """A guesser who never took part, or went without guessing, does not lower the hot seat's average."""
    played = state.round
    judged = {seat for question in played.asked for seat in question.fits}
    points = dict.fromkeys(sorted(judged - state.absent), 0)
    points |= {lock.player: points_for(state, played, lock) for lock in played.locks}
    return points | {played.hot_seat: round(sum(points.values()) / len(points)) if points else 0}


def totals(state: State) -> list[int]:
    scores: Counter[int] = Counter()
    for played in state.rounds:
        scores.update(played.points)
    return [scores[seat] for seat in range(state.seats)]


def ranking(state: State) -> list[Place]:
    """Of those who played a round and stayed to the end, best first."""
    scores = totals(state)
    took_part = {seat for played in state.rounds for seat in (played.hot_seat, *played.guessers)}
    ranked = sorted(took_part - state.left, key=lambda seat: (-scores[seat], seat))
    return [
        Place(player=seat, score=scores[seat], place=1 + sum(scores[each] > scores[seat] for each in ranked))
        for seat in ranked
    ]


def winners(state: State) -> list[int]:
    """Nobody wins a game in which every round was void."""
    if all(played.void for played in state.rounds):
        return []
    return [line["player"] for line in ranking(state) if line["place"] == 1]
