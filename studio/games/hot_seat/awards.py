"""The awards at the end of a game, each drawn from what happened in it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import TypedDict

from studio.games.hot_seat.scoring import points_for
from studio.games.hot_seat.state import Question, Round, State
from studio.pack.text import counted
from studio.pack.values import REMOVED_TILE

MOST_AWARDS = 5
MOST_SHARING = 3
"""An award that more would share, or that everyone who judged would, says nothing about anyone."""


class FaceView(TypedDict):
    name: str
    image: str


class Award(TypedDict):
    key: str
    title: str
    detail: str
    players: list[int]
    face: FaceView | None


def awards(state: State) -> list[Award]:
    givers = _most_judged, _mind_reader, _quick_draw, _open_book, _lone_wolf, _harshest
    return [award for give in givers if (award := give(state))][:MOST_AWARDS]


def _questions(state: State) -> Iterator[tuple[Round, Question]]:
    return ((played, question) for played in state.rounds for question in played.asked)


def _best(state: State, merits: Mapping[int, float]) -> list[int]:
    merits = {seat: merit for seat, merit in merits.items() if seat not in state.left}
    top = max(merits.values(), default=0)
    best = sorted(seat for seat, merit in merits.items() if merit == top)
    judges = {seat for _, question in _questions(state) for seat in question.fits} - state.left
    return best if top > 0 and len(best) <= MOST_SHARING and judges.difference(best) else []


def _shares(counts: Mapping[int, list[int]]) -> dict[int, float]:
    """Each player's mean, unless they judged less than half as many cards as the keenest."""
    most = max(map(len, counts.values()), default=0)
    return {seat: sum(each) / len(each) for seat, each in counts.items() if 2 * len(each) >= most}


def _award(key: str, title: str, detail: str, players: list[int], face: FaceView | None = None) -> Award:
    return Award(key=key, title=title, detail=detail, players=players, face=face)


def _most_judged(state: State) -> Award | None:
    taps: Counter[int] = Counter()
    for played, question in _questions(state):
        for index, votes in zip(played.board.faces, question.votes, strict=True):
            taps[index] += votes * (state.deal.faces[index].image != REMOVED_TILE)
    if not +taps:
        return None
    ((index, votes),) = taps.most_common(1)
    face, detail = state.deal.faces[index], f"Tapped {counted(votes, 'time')}"
    return _award("most_judged", "Most judged", detail, [], FaceView(name=face.name, image=face.image))


def _mind_reader(state: State) -> Award | None:
    agreed: dict[int, list[int]] = defaultdict(list)
    for played, question in _questions(state):
        if question.answer is not None:
            for seat, fits in question.fits.items():
                agreed[seat].append((played.board.secret in fits) == question.answer)
    if not (best := _best(state, shares := _shares(agreed))):
        return None
    detail = f"Agreed with {shares[best[0]]:.0%} of the answers"
    return _award("mind_reader", "Thinks most like the hot seat", detail, best)


def _quick_draw(state: State) -> Award | None:
    right = [lock for played in state.rounds for lock in played.locks if points_for(state, played, lock)]
    soonest = {lock.player: lock.after for lock in sorted(right, key=lambda lock: -lock.after)}
    if not (best := _best(state, {seat: 1 / after for seat, after in soonest.items()})):
        return None
    return _award("quick_draw", "Quickest draw", f"Right after {counted(soonest[best[0]], 'answer')}", best)


def _open_book(state: State) -> Award | None:
    earned: dict[int, int] = defaultdict(int)
    for played in state.rounds:
        earned[played.hot_seat] = max(earned[played.hot_seat], (played.points or {}).get(played.hot_seat, 0))
    if len(earned) < 2 or not (best := _best(state, earned)):
        return None
    return _award("open_book", "Open book", f"{counted(earned[best[0]], 'point')} in the hot seat", best)


def _lone_wolf(state: State) -> Award | None:
    alone: Counter[int] = Counter()
    for _, question in _questions(state):
        if len(question.fits) > 2:
            votes = question.votes
            alone.update(
                {seat: sum(votes[face] == 1 for face in fits) for seat, fits in question.fits.items()}
            )
    if not (best := _best(state, alone)):
        return None
    return _award("lone_wolf", "Lone wolf", f"{counted(alone[best[0]], 'tap')} that nobody else made", best)


def _harshest(state: State) -> Award | None:
    tapped: dict[int, list[int]] = defaultdict(list)
    for _, question in _questions(state):
        for seat, fits in question.fits.items():
            tapped[seat].append(len(fits))
    if not (best := _best(state, shares := _shares(tapped))):
        return None
    return _award("harshest", "Harshest judge", f"Tapped {shares[best[0]]:.1f} faces a card", best)
