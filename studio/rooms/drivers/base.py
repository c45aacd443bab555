"""All that the Studio knows of a game. Setups and moves are JSON, exactly as they are stored."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from random import Random
from typing import TYPE_CHECKING, Protocol, TypeVar

from sqlalchemy.orm import Session

from studio.errors import StudioError
from studio.games.base import Familiarity, Lesson, Level
from studio.pack.readiness import Readiness, limited, require_playable
from studio.pack.values import Card, Face, Pack
from studio.rooms.drivers.settings import RATING_LIMIT, Setting, chosen_settings
from studio.settings import Settings
from studio.storage.rows.base import Json

if TYPE_CHECKING:
    from studio.rooms.computer_pool import ComputerPool
    from studio.rooms.room_store import PlayablePack

State = TypeVar("State")

GameView = Mapping[str, object]
"""Each game has a `TypedDict` of its own, and nothing else looks inside."""

SHOW_FACES = Setting(
    "show_faces",
    "Guests can pick any face",
    "Off: as an avatar, only a face that has their name or has been dealt.",
    False,
    about_guests=True,
)
"""A game that lists this setting has avatars."""


@dataclass(frozen=True, slots=True)
class Dealt:
    deal: Json
    images: frozenset[str]
    first: int


@dataclass(frozen=True, slots=True)
class Board:
    """A match's faces and cards, without its secrets."""

    faces: tuple[Face, ...]
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Due:
    """What happens next without a person. With no move, the computer in `seat` has to think of one."""

    at: float
    seat: int | None
    move: Json | None


@dataclass(frozen=True, slots=True)
class Sender:
    online: bool
    round_trip_ms: float


@dataclass(frozen=True, slots=True)
class Computer:
    """A computer player that has to think of a move."""

    match_id: str
    seat: int
    level: Level
    seed: int
    pool: "ComputerPool"
    """Takes whatever work is too slow for the server's own process."""


class Sharing(Enum):
    """Whether several people may play on one device."""

    NEVER = auto()
    IN_TURNS = auto()
    """The screen shows a secret, so the device is passed around, and only in a room that is not online."""
    TOGETHER = auto()
    """Everyone sees the same, in any room."""

    def allowed(self, *, online: bool) -> bool:
        return self is Sharing.TOGETHER or (self is Sharing.IN_TURNS and not online)


@dataclass(frozen=True, slots=True)
class PlainDeck:
    """What a game is played with when no pack is chosen."""

    name: str
    pictures: Sequence[str] = ()
    """Up to three static files that show it."""


class Driver(Protocol[State]):
    """One game. It overrides the defaults that do not suit it."""

    title: str
    pitch: str
    """A few words that invite a first match against the computer."""
    manual: Sequence[tuple[str, str]] = ()
    """Its pages in docs/, each with its title. The first has the rules."""
    settings: Sequence[Setting] = ()
    fewest_seats: int
    most_seats: int
    suits: int | None = None
    """The lobby suggests it from this many people, until another game's number is reached."""
    usual_computers: int = 1
    """How many someone who plays alone is given, unless they choose."""
    sharing: Sharing = Sharing.NEVER
    plain_deck: PlainDeck | None = None
    """With none, the game needs a pack."""
    measures_lag: bool = False
    """Whether speed decides, so that `accept` needs each device's round trip."""
    forfeit: Json | None = None
    """The move that is logged for each seat of a player who leaves."""
    arrival: Json | None = None
    """The move that is logged for someone who joins a match in play, in a new seat or one that was left."""
    teaches_unfinished: bool = False
    """Whether a match that is stopped, or whose room closes, gives its `lessons` too."""
    drafts: frozenset[str] = frozenset()
    """The types of move that the same seat's next move of that type wholly replaces."""

    @property
    def drop_in(self) -> bool:
        """Whether a name is enough for a seat, with no Ready or countdown, even during a match."""
        return self.arrival is not None

    @property
    def avatars(self) -> bool:
        return SHOW_FACES in self.settings

    def lacks(self, readiness: Readiness) -> str:
        """What a menu says that a pack of this size needs, or nothing if it will do."""
        return readiness.missing

    def check_pack(self, pack: Pack) -> None:
        require_playable(pack)

    def check(self, pack: Pack | None, settings: Json) -> Json:
        """Every setting, defaults filled in, or an error that says why this cannot be played."""
        if pack or not self.plain_deck:
            self.check_pack(given(pack))
        return chosen_settings(self.settings, settings)

    def in_play(self, pack: Pack, settings: Json) -> Pack:
        """The part of a pack that checked settings let in, or an error if that is too little."""
        return limited(pack, settings[RATING_LIMIT.name]) if RATING_LIMIT in self.settings else pack

    def deal(
        self, pack: Pack | None, settings: Json, players: int, first: int | None, rng: Random
    ) -> Dealt: ...

    def draw_board(self, pack: Pack, settings: Json, rng: Random) -> Board | None:
        """Ahead of the deal, for a game whose computer can be taught one board."""
        return None

    def familiarity(self, playable: "PlayablePack", board: Board, settings: Settings) -> Familiarity:
        """What the computer knows of a board that `draw_board` gave."""
        raise StudioError(f"The computer cannot be taught a board of {self.title}.")

    def with_board(self, dealt: Dealt, board: Board) -> Dealt:
        """The deal, moved onto what is left of a board that `draw_board` gave."""
        return dealt

    def with_computers(self, deal: Json, seats: Sequence[int]) -> Json:
        """The deal to store, given the seats that computers hold."""
        return deal

    def start(self, deal: Json, at: float) -> State: ...

    def accept(self, state: State, sent: Json, sender: Sender) -> Json:
        """The move to log for what a browser sent."""

    def direct(self, state: State, sent: Json) -> Json:
        """The move to log, with no seat, for one of the host's controls."""
        raise StudioError("A move in this game needs a seat.")

    def is_late(self, state: State, move: Json) -> bool:
        """Whether a move that was accepted has missed its moment, and is dropped with no error."""
        return False

    def attendance(self, state: State, seat: int, connected: bool) -> Json | None:
        """Any move to log, now that this seat's device has a socket, or has lost its last."""
        return None

    def apply(self, state: State, seat: int | None, move: Json, at: float) -> State: ...

    def winners(self, state: State) -> Sequence[int] | None:
        """`None` until the match is over."""

    def lessons(self, state: State, people: Sequence[int]) -> Sequence[Lesson]:
        """What the people in these seats taught the computer in a finished match."""
        return ()

    def due(self, state: State, computers: Mapping[int, str], last_move_at: float) -> Due | None: ...

    def show(self, state: State, seats: Sequence[int]) -> GameView:
        """What a device that holds these seats may see. With none, it only watches."""

    def progress(self, state: State) -> str:
        """How far the match has come, in a few words that hold no secret."""

    def watcher_guess(self, state: State, earlier: Sequence[Json], sent: Json) -> Sequence[Json]:
        """A watcher's guesses in this match, with the one that their browser has sent."""
        raise StudioError(f"Watchers have nothing to guess in {self.title}.")

    def watcher_points(self, state: State, guesses: Sequence[Json]) -> int:
        """What those guesses score, once the match is over."""
        return 0

    def step(self, state: State) -> Hashable:
        """Names the step of a drop-in game. Even a crowd is sent a new one at once."""
        return None

    # The rest is for a game whose `due` leaves a move for a computer to think of.

    def awaited(self, state: State, seat: int) -> Hashable:
        """Names what this seat is being asked. If that changes during thought, the move is dropped."""
        return None

    def think(self, state: State, computer: Computer) -> Json:
        """The move to log. It must come from what that seat may see."""
        raise StudioError(f"The computer cannot play {self.title}.")

    def evidence(
        self, session: Session, playable: "PlayablePack", dealt: Dealt, settings: Settings
    ) -> Json | None:
        """What the computers know of the pack, to be stored with a match that has any."""
        return None

    def warm_up(self) -> None:
        """Load what thinking needs. Each of the pool's children does so before its first job."""
        return


def given(pack: Pack | None) -> Pack:
    if pack is None:
        raise StudioError("Choose a pack to play with.")
    return pack
