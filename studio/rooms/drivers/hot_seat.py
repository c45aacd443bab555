"""Hot Seat in a room."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from sqlalchemy.orm import Session

from studio.games import hot_seat
from studio.games.base import Lesson
from studio.games.hot_seat import Phase, State, Timers, View, codec, moves, rules, scoring, timing
from studio.games.hot_seat.dealing import USUAL_ROUNDS
from studio.games.hot_seat.lessons import lessons
from studio.opponent.hot_seat import choose_move
from studio.pack.values import REMOVED_TILE, Pack
from studio.rooms.drivers import judgments_computer
from studio.rooms.drivers.base import SHOW_FACES, Computer, Dealt, Driver, Due, Sender, given
from studio.rooms.drivers.settings import RATING_LIMIT, Setting
from studio.settings import Settings
from studio.storage.rows.base import Json

if TYPE_CHECKING:
    from studio.rooms.room_store import PlayablePack

# Long enough for a person to follow. Several computers act one after another, within the spread.
THINKING_SECONDS = {Phase.PICK: 2.0, Phase.JUDGE: 1.5, Phase.ANSWER: 1.5}
SPREAD_SECONDS = 1.5

_ONE_EACH = {"auto": USUAL_ROUNDS, "each": hot_seat.MOST_PLAYERS}
_ROUNDS = Setting(
    "rounds",
    "Rounds",
    "A round takes about five minutes.",
    "auto",
    {"auto": "One each, up to six", "each": "One each"} | {str(n): str(n) for n in (1, 2, 3, 6, 12)},
)
_TIMERS = Setting(
    "timers",
    "Timers",
    "A step ends sooner when everyone has acted.",
    Timers.NORMAL.value,
    {Timers.NORMAL.value: "Normal", Timers.LONG.value: "Twice as long", Timers.OFF.value: "Off"},
)
_TIME = codec.move_to_json(moves.Time())
_SECRET_REMOVED = codec.move_to_json(moves.SecretRemoved())


class HotSeatDriver(Driver[State]):
    title = "Hot Seat"
    pitch = "Try the party game with three computers"
    manual = (("hot-seat", title),)
    settings = (_ROUNDS, _TIMERS, SHOW_FACES, RATING_LIMIT)
    fewest_seats = hot_seat.FEWEST_PLAYERS
    most_seats = hot_seat.MOST_PLAYERS
    suits = hot_seat.FEWEST_PLAYERS
    usual_computers = 3
    arrival = codec.move_to_json(moves.Join())
    forfeit = codec.move_to_json(moves.Leave())
    teaches_unfinished = True

    def deal(self, pack: Pack | None, settings: Json, players: int, first: int | None, rng: Random) -> Dealt:
        choice = settings[_ROUNDS.name]
        deal = hot_seat.deal(
            given(pack),
            players,
            rng,
            rounds=_ONE_EACH.get(choice) or int(choice),
            one_each=choice in _ONE_EACH,
            timers=Timers(settings[_TIMERS.name]),
            first=first,
        )
        # The next game starts after this seat, and so with those who had no turn in this one.
        last = deal.first + (len(deal.boards) - 1 if len(deal.boards) < players else 0)
        return Dealt(codec.deal_to_json(deal), frozenset(face.image for face in deal.faces), last % players)

    def with_computers(self, deal: Json, seats: Sequence[int]) -> Json:
        return codec.with_computers(deal, seats)

    def start(self, deal: Json, at: float) -> State:
        return hot_seat.start(codec.deal_from_json(deal), at)

    def accept(self, state: State, sent: Json, sender: Sender) -> Json:
        return codec.move_to_json(codec.move_from_player(sent))

    def direct(self, state: State, sent: Json) -> Json:
        return codec.move_to_json(codec.move_from_host(sent))

    def is_late(self, state: State, move: Json) -> bool:
        return rules.is_late(state, codec.move_from_json(move))

    def attendance(self, state: State, seat: int, connected: bool) -> Json | None:
        if seat in state.left or connected != (seat in state.away):
            return None
        return codec.move_to_json(moves.Back() if connected else moves.Away())

    def apply(self, state: State, seat: int | None, move: Json, at: float) -> State:
        return hot_seat.apply(state, seat, codec.move_from_json(move), at)

    def winners(self, state: State) -> Sequence[int] | None:
        return scoring.winners(state) if state.phase is Phase.OVER else None

    def lessons(self, state: State, people: Sequence[int]) -> Sequence[Lesson]:
        return lessons(state, people)

    def due(self, state: State, computers: Mapping[int, str], last_move_at: float) -> Due | None:
        if state.in_round and state.faces_of(state.round)[state.round.board.secret].image == REMOVED_TILE:
            return Due(last_move_at, None, _SECRET_REMOVED)
        wakes_at, thinking = timing.wakes_at(state), computers and state.held_at is None
        for seat in sorted(computers.keys() & timing.waiting_for(state)) if thinking else ():
            turn = SPREAD_SECONDS * sorted(computers).index(seat) / len(computers)
            at = state.began_at + THINKING_SECONDS[state.phase] + turn
            if wakes_at is None or max(at, last_move_at) < wakes_at:
                return Due(at, seat, None)
        return None if wakes_at is None else Due(wakes_at, None, _TIME)

    def show(self, state: State, seats: Sequence[int]) -> View:
        return hot_seat.view(state, seats[0] if seats else None)

    def step(self, state: State) -> int:
        return state.step

    def progress(self, state: State) -> str:
        return f"Round {len(state.rounds)} of {state.planned_rounds}"

    def awaited(self, state: State, seat: int) -> int | None:
        return state.step if seat in timing.waiting_for(state) else None

    def think(self, state: State, computer: Computer) -> Json:
        board = tuple(state.faces_of(state.round))
        chances = partial(judgments_computer.chances, computer.pool, computer.match_id, board)
        view = hot_seat.view(state, computer.seat)
        return codec.move_to_json(choose_move(view, chances, computer.level, Random(computer.seed)))

    def evidence(self, session: Session, playable: "PlayablePack", dealt: Dealt, settings: Settings) -> Json:
        # The deal keeps only the cards' words, and the evidence is chosen by their ids.
        texts = {card["text"] for card in dealt.deal["cards"]}
        cards = [{"id": card.id} for card in playable.pack.cards if card.text in texts]
        with_ids = replace(dealt, deal={"cards": cards})
        return judgments_computer.stored_evidence(session, playable, with_ids, settings)
