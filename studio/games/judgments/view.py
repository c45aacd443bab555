"""What one seat may see. Browsers and the computer get nothing else."""

from dataclasses import dataclass, replace

from studio.games.judgments.state import BOARD_FACES, Ending, Phase, Question, Settings, State
from studio.pack.values import Card, Face


@dataclass(frozen=True, slots=True)
class Reveal:
    """What everyone learns when the match ends. Pairs are by seat."""

    winner: int
    ending: Ending
    secrets: tuple[str | None, ...]
    boards: tuple[frozenset[str], ...]


@dataclass(frozen=True, slots=True)
class View:
    seat: int | None
    """`None` for someone who watches: they have no secret, hand or board."""
    settings: Settings
    faces: tuple[Face, ...]
    phase: Phase
    turn: int
    step: int
    waiting_for: tuple[int, ...]
    standing: tuple[int, ...]
    strikes: tuple[int, ...]
    history: tuple[Question, ...]
    """Until the end, only one's own questions say which faces were flipped."""
    reveal: Reveal | None
    secret: str | None = None
    hand: tuple[Card, ...] = ()
    deck_size: int = 0
    can_redraw: bool = False
    down: frozenset[str] = frozenset()
    """One's own board, unconfirmed flips included."""


def view(state: State, seat: int | None) -> View:
    reveal = None
    if state.winner is not None and state.ending is not None:
        secrets = tuple(player.secret for player in state.players)
        reveal = Reveal(state.winner, state.ending, secrets, tuple(player.down for player in state.players))
    public = View(
        seat=seat,
        settings=state.deal.settings,
        faces=state.deal.faces,
        phase=state.phase,
        turn=state.turn,
        step=state.step,
        waiting_for=state.waiting_for,
        standing=tuple(BOARD_FACES - len(player.down) for player in state.players),
        strikes=tuple(player.strikes for player in state.players),
        history=tuple(
            asked if reveal or asked.asker == seat else replace(asked, down_before=None, down_after=None)
            for asked in state.history
        ),
        reveal=reveal,
    )
    if seat is None:
        return public
    player, deck = state.players[seat], state.decks[state.deck_index(seat)]
    cards = {card.id: card for card in state.deal.cards}
    asking = state.turn == seat
    return replace(
        public,
        secret=player.secret,
        hand=tuple(cards[card_id] for card_id in player.hand),
        deck_size=len(deck),
        can_redraw=asking and state.phase is Phase.ASKING and not state.redrawn and bool(deck),
        down=state.unconfirmed if asking and state.phase is Phase.FLIPPING else player.down,
    )
