"""A match: its deal, and the whole state that no player sees."""

from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import Literal

from studio.pack.dealing import deal_cards, deal_faces, deal_splitting_cards
from studio.pack.readiness import require_playable
from studio.pack.values import Card, Face, Pack

BOARD_FACES = 16
DECK_CARDS = 12
HAND_CARDS = 5


class Phase(StrEnum):
    CHOOSING = "choosing"
    ASKING = "asking"
    ANSWERING = "answering"
    FLIPPING = "flipping"
    OVER = "over"


class Ending(StrEnum):
    NAMED = "named"
    WRONG_GUESS = "wrong guess"
    RESIGNED = "resigned"


@dataclass(frozen=True, slots=True)
class Settings:
    auto_assign: bool = True
    wrong_guess_loses: bool = True
    shared_deck: bool = False
    new_questions: bool = False
    """The computer writes a fresh question each turn instead of playing cards."""

    @property
    def strikes_to_lose(self) -> int:
        return 1 if self.wrong_guess_loses else 3


@dataclass(frozen=True, slots=True)
class Deal:
    """All of a match's chance, so that its moves replay without a random generator."""

    settings: Settings
    faces: tuple[Face, ...]
    cards: tuple[Card, ...]
    shuffles: tuple[tuple[str, ...], ...]
    """Card ids, top first: one order for each seat, or one for both."""
    secrets: tuple[str | None, ...]
    first: int
    computers: tuple[int, ...] = ()
    """The seats that computers hold. The rules take no notice."""


@dataclass(frozen=True, slots=True)
class Question:
    """One turn. The asker's flips are filled in when they confirm."""

    asker: int
    kind: Literal["card", "typed", "face", "guess"]
    text: str
    card: Card | None = None
    face: str | None = None
    answer: bool | None = None
    hunch: bool = False
    reading: str | None = None
    down_before: frozenset[str] | None = None
    down_after: frozenset[str] | None = None


@dataclass(frozen=True, slots=True)
class Player:
    secret: str | None
    hand: tuple[str, ...]
    down: frozenset[str] = frozenset()
    strikes: int = 0


@dataclass(frozen=True, slots=True)
class State:
    deal: Deal
    players: tuple[Player, ...]
    decks: tuple[tuple[str, ...], ...]
    phase: Phase
    turn: int
    """The asker's seat."""
    step: int = 0
    """Counts the moves that change what a player may do next; a move names the step that it answers."""
    redrawn: bool = False
    unconfirmed: frozenset[str] = frozenset()
    history: tuple[Question, ...] = ()
    winner: int | None = None
    ending: Ending | None = None

    def deck_index(self, seat: int) -> int:
        return 0 if self.deal.settings.shared_deck else seat

    @property
    def waiting_for(self) -> tuple[int, ...]:
        match self.phase:
            case Phase.CHOOSING:
                return tuple(seat for seat, player in enumerate(self.players) if player.secret is None)
            case Phase.ANSWERING:
                return (1 - self.turn,)
            case Phase.OVER:
                return ()
            case _:
                return (self.turn,)


def deal(
    pack: Pack, settings: Settings, rng: Random, first: int | None = None, *, splitting: bool = False
) -> Deal:
    """Sample a match from a pack. Who starts is random unless `first` says.

    With `splitting`, cards that split the board are likelier.
    """
    require_playable(pack)
    faces = tuple(deal_faces(pack.faces, BOARD_FACES, rng))
    if splitting:
        cards = tuple(deal_splitting_cards(pack.cards, faces, DECK_CARDS, rng))
    else:
        cards = tuple(deal_cards(pack.cards, DECK_CARDS, rng))
    ids = [card.id for card in cards]
    shuffles = tuple(tuple(rng.sample(ids, DECK_CARDS)) for _ in range(1 if settings.shared_deck else 2))
    secrets = tuple(rng.choice(faces).id if settings.auto_assign else None for _ in range(2))
    return Deal(settings, faces, cards, shuffles, secrets, rng.randrange(2) if first is None else first)


def start(deal: Deal) -> State:
    if deal.settings.shared_deck:
        (shuffle,) = deal.shuffles
        hands = [shuffle[:HAND_CARDS], shuffle[HAND_CARDS : 2 * HAND_CARDS]]
        decks = [shuffle[2 * HAND_CARDS :]]
    else:
        hands = [shuffle[:HAND_CARDS] for shuffle in deal.shuffles]
        decks = [shuffle[HAND_CARDS:] for shuffle in deal.shuffles]
    players = tuple(Player(secret, hand) for secret, hand in zip(deal.secrets, hands, strict=True))
    phase = Phase.ASKING if deal.settings.auto_assign else Phase.CHOOSING
    return State(deal, players, tuple(decks), phase, deal.first)
