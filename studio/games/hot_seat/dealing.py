"""A game's deal: all of its chance, and the points and timers that it is played with."""

from dataclasses import dataclass, field
from enum import StrEnum
from random import Random

from studio.pack.dealing import deal_cards, deal_faces
from studio.pack.readiness import require_playable
from studio.pack.text import repeat_key
from studio.pack.values import Face, Pack

FEWEST_PLAYERS = 3
MOST_PLAYERS = 24
BOARD_FACES = 16
DECK_CARDS = 12
HAND_CARDS = 3
QUESTIONS = 6
USUAL_ROUNDS = 6
POINTS = (1000, 900, 800, 700, 600, 500)
"""For a right guess that was locked in after one to six answers. See docs/figures/hot-seat.md."""
# A long game of a large pack draws its rounds from this many, since the deal is stored whole.
MOST_FACES = 64
MOST_CARDS = 144


class Timers(StrEnum):
    NORMAL = "normal"
    LONG = "long"
    OFF = "off"


@dataclass(frozen=True, slots=True)
class Pace:
    """In seconds."""

    intro: float = 5
    pick: float = 25
    writing: float = 35
    """Added once for a picker who types."""
    judge: float = 45
    verdict: float = 4
    answer: float = 15
    last_call: float = 25
    unmask: float = 8
    scores: float = 6
    least_answer: float = 3
    """The answer stays up this long, however soon everyone has decided."""
    more: float = 20
    """What the host adds to one step."""
    wrap_up: float = 1.5
    """What phones have to send their taps in, when the host moves on."""
    guesser_grace: float = 10
    """How long a phone may be away before nobody waits for it."""
    hot_seat_grace: float = 30
    regroup: float = 15
    """The least that is left of a step after an interruption."""
    outage: float = 5
    """A deadline that is noticed later than this passed while no server was running."""


@dataclass(frozen=True, slots=True)
class Board:
    """One round's chance."""

    faces: tuple[int, ...]
    """Indexes into the deal's faces. Everywhere else, a face is its position here."""
    deck: tuple[int, ...]
    """Indexes into the deal's cards, top first."""
    secret: int


@dataclass(frozen=True, slots=True)
class Deal:
    """It holds its points and pace, so that a stored game replays as it was played after they are tuned."""

    faces: tuple[Face, ...]
    cards: tuple[str, ...]
    boards: tuple[Board, ...]
    one_each: bool
    """Whether the game ends, with boards to spare, once everyone has had the hot seat."""
    players: int
    first: int
    timers: Timers = Timers.NORMAL
    computers: frozenset[int] = frozenset()
    points: tuple[int, ...] = POINTS
    pace: Pace = field(default_factory=Pace)


def deal(
    pack: Pack,
    players: int,
    rng: Random,
    *,
    rounds: int = USUAL_ROUNDS,
    one_each: bool = True,
    timers: Timers = Timers.NORMAL,
    first: int | None = None,
) -> Deal:
    """Every round that the game could come to, newcomers' included."""
    require_playable(pack)
    cast = deal_faces(pack.faces, MOST_FACES, rng) if len(pack.faces) > MOST_FACES else pack.faces
    drawn = [deal_faces(cast, BOARD_FACES, rng) for _ in range(rounds)]
    decks = _decks(pack, rounds, rng)
    faces = {face.id: face for board in drawn for face in board}
    face_at = {face_id: at for at, face_id in enumerate(faces)}
    card_at = {text: at for at, text in enumerate(dict.fromkeys(text for deck in decks for text in deck))}
    boards = tuple(
        Board(
            tuple(face_at[face.id] for face in board),
            tuple(card_at[text] for text in deck),
            rng.randrange(BOARD_FACES),
        )
        for board, deck in zip(drawn, decks, strict=True)
    )
    first = rng.randrange(players) if first is None else first % players
    return Deal(tuple(faces.values()), tuple(card_at), boards, one_each, players, first, timers)


def _decks(pack: Pack, rounds: int, rng: Random) -> list[list[str]]:
    """No card is dealt twice while twelve are left that have not been."""
    different = len({repeat_key(card.text) for card in pack.cards})
    stock = deal_cards(pack.cards, min(different, MOST_CARDS, rounds * DECK_CARDS), rng)
    decks, fresh = [], stock
    for _ in range(rounds):
        fresh = fresh if len(fresh) >= DECK_CARDS else stock
        deck = deal_cards(fresh, DECK_CARDS, rng)
        fresh = [card for card in fresh if card not in deck]
        decks.append([card.text for card in deck])
    return decks
