"""Snap Judgments in a room."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from random import Random
from typing import TYPE_CHECKING, cast

from sqlalchemy.orm import Session

from studio.errors import Conflict
from studio.games import judgments
from studio.games.base import Familiarity, Lesson
from studio.games.judgments import Phase, Settings, State, codec, watching
from studio.games.judgments.boards import with_board
from studio.games.judgments.view_json import ViewJson, view_to_json
from studio.games.judgments.watching import WatcherGuess
from studio.opponent.familiarity import familiarity
from studio.opponent.lessons import lessons
from studio.opponent.player import warm_up
from studio.opponent.table_talk import remark
from studio.pack.text import counted
from studio.pack.values import Pack
from studio.rooms.drivers import judgments_computer
from studio.rooms.drivers.base import Board, Computer, Dealt, Driver, Due, Sender, Sharing, given
from studio.rooms.drivers.settings import RATING_LIMIT, Setting
from studio.settings import Settings as StudioSettings
from studio.storage.rows.base import Json

if TYPE_CHECKING:
    from studio.rooms.room_store import PlayablePack

# Long enough for a person to follow what the computer did.
THINKING_SECONDS = {Phase.CHOOSING: 0.0, Phase.ASKING: 0.9, Phase.ANSWERING: 0.9, Phase.FLIPPING: 0.6}

_USUAL = Settings()
_SPLITTING = Setting(
    "splitting_cards",
    "Favour cards that split the board",
    "Cards that fit nearer half of the faces come up more often.",
    True,
)
_SETTINGS = (
    Setting(
        "auto_assign",
        "Auto-assign secret characters",
        "Off: each player picks their own.",
        _USUAL.auto_assign,
    ),
    Setting(
        "wrong_guess_loses",
        "Wrong final guess loses",
        "Off: three strikes and you are out.",
        _USUAL.wrong_guess_loses,
    ),
    Setting(
        "shared_deck",
        "One shared deck",
        "Off: each player has their own shuffle of the twelve cards.",
        _USUAL.shared_deck,
    ),
    _SPLITTING,
    Setting(
        "new_questions",
        "AI must ask new questions",
        "The computer writes a fresh question every turn.",
        _USUAL.new_questions,
        about_computers=True,
    ),
    RATING_LIMIT,
)


class StaleMove(Conflict):
    """The move answers a view that is no longer the latest."""


class JudgmentsDriver(Driver[State]):
    title = "Snap Judgments"
    pitch = "Guess the computer’s secret face"
    manual = (("snap-judgments", title), ("deduction", "Playing well"))
    settings = _SETTINGS
    fewest_seats = 2
    most_seats = 2
    suits = 2
    sharing = Sharing.IN_TURNS
    forfeit = codec.move_to_json(judgments.Resign())
    drafts = frozenset({"flip"})

    def deal(self, pack: Pack | None, settings: Json, players: int, first: int | None, rng: Random) -> Dealt:
        rules = {name: value for name, value in settings.items() if name in asdict(_USUAL)}
        deal = judgments.deal(
            given(pack), Settings(**rules), rng, first, splitting=settings.get(_SPLITTING.name, False)
        )
        return Dealt(codec.deal_to_json(deal), frozenset(face.image for face in deal.faces), deal.first)

    def draw_board(self, pack: Pack, settings: Json, rng: Random) -> Board:
        deal = codec.deal_from_json(self.deal(pack, settings, self.most_seats, None, rng).deal)
        return Board(deal.faces, deal.cards)

    def familiarity(self, playable: "PlayablePack", board: Board, settings: StudioSettings) -> Familiarity:
        looks = judgments_computer.looks_at(board.faces, settings)
        return familiarity(board.faces, board.cards, playable.played, looks=looks)

    def with_board(self, dealt: Dealt, board: Board) -> Dealt:
        deal = with_board(codec.deal_from_json(dealt.deal), board.faces, board.cards)
        return Dealt(codec.deal_to_json(deal), frozenset(face.image for face in deal.faces), deal.first)

    def with_computers(self, deal: Json, seats: Sequence[int]) -> Json:
        return codec.deal_to_json(replace(codec.deal_from_json(deal), computers=tuple(seats)))

    def start(self, deal: Json, at: float) -> State:
        return judgments.start(codec.deal_from_json(deal))

    def accept(self, state: State, sent: Json, sender: Sender) -> Json:
        move = codec.move_from_player(sent)
        if sent.get("step") != state.step and not isinstance(move, judgments.Resign):
            raise StaleMove("The match has moved on since you did that, perhaps in another tab.")
        return codec.move_to_json(move)

    def apply(self, state: State, seat: int | None, move: Json, at: float) -> State:
        return judgments.apply(state, -1 if seat is None else seat, codec.move_from_json(move))

    def winners(self, state: State) -> Sequence[int] | None:
        return None if state.winner is None else [state.winner]

    def lessons(self, state: State, people: Sequence[int]) -> Sequence[Lesson]:
        return lessons(state, people)

    def due(self, state: State, computers: Mapping[int, str], last_move_at: float) -> Due | None:
        for seat in state.waiting_for:
            if seat in computers:
                return Due(last_move_at + THINKING_SECONDS[state.phase], seat, None)
        return None

    def show(self, state: State, seats: Sequence[int]) -> ViewJson:
        """A device that is passed around shows the seat that has to act."""
        seat = next((seat for seat in state.waiting_for if seat in seats), seats[0] if seats else None)
        shown = view_to_json(judgments.view(state, seat))
        for computer in state.deal.computers:
            if said := remark(judgments.view(state, None), computer):
                shown["remark"] = said
        return shown

    def progress(self, state: State) -> str:
        if not state.history:
            return "No questions yet"
        standing = " and ".join(map(str, judgments.view(state, None).standing))
        return f"{counted(len(state.history), 'question')} · faces left: {standing}"

    def watcher_guess(self, state: State, earlier: Sequence[Json], sent: Json) -> Sequence[Json]:
        return cast(list[Json], watching.with_guess(state, cast(Sequence[WatcherGuess], earlier), sent))

    def watcher_points(self, state: State, guesses: Sequence[Json]) -> int:
        return watching.points(state, cast(Sequence[WatcherGuess], guesses))

    def awaited(self, state: State, seat: int) -> int | None:
        return state.step if seat in state.waiting_for else None

    def think(self, state: State, computer: Computer) -> Json:
        view = judgments.view(state, computer.seat)
        move = judgments_computer.choose(
            computer.pool, computer.match_id, view, computer.level, computer.seed
        )
        return codec.move_to_json(move)

    def evidence(
        self, session: Session, playable: "PlayablePack", dealt: Dealt, settings: StudioSettings
    ) -> Json:
        return judgments_computer.stored_evidence(session, playable, dealt, settings)

    def warm_up(self) -> None:
        warm_up()
