"""What each move does, and when it is allowed."""

from dataclasses import replace
from typing import Any, Literal, assert_never

from studio.games.base import IllegalMove
from studio.games.judgments import moves
from studio.games.judgments.state import Ending, Phase, Question, State
from studio.pack.limits import MAX_CARD_CHARS
from studio.pack.text import checked
from studio.pack.values import Face

_WHAT_COMES_FIRST = {
    Phase.CHOOSING: "Choose your secret first.",
    Phase.ASKING: "Ask a question first.",
    Phase.ANSWERING: "Answer the question first.",
    Phase.FLIPPING: "Confirm your board first.",
}


def apply(state: State, seat: int, move: moves.Move) -> State:
    """The state after the move, or a `StudioError` that says why it is not allowed."""
    if seat not in (0, 1):
        raise IllegalMove("Only the two players can move.")
    if state.phase is Phase.OVER:
        raise IllegalMove("This match is over.")
    match move:
        case moves.Choose(face):
            return _choose(state, seat, face)
        case moves.PlayCard(card):
            return _play_card(state, seat, card)
        case moves.AskQuestion(text):
            _require(state, seat, Phase.ASKING)
            return _ask(state, Question(seat, "typed", checked(text, "A question", MAX_CARD_CHARS)))
        case moves.AskFace(face):
            return _name_face(state, seat, face, "face")
        case moves.Guess(face):
            return _name_face(state, seat, face, "guess")
        case moves.Redraw():
            return _redraw(state, seat)
        case moves.Answer():
            return _answer(state, seat, move)
        case moves.Flip(down):
            return _flip(state, seat, down)
        case moves.Confirm(down):
            return _confirm(_flip(state, seat, down), seat)
        case moves.Resign():
            return _finish(state, 1 - seat, Ending.RESIGNED)
        case _:
            assert_never(move)


def _require(state: State, seat: int, phase: Phase) -> None:
    if seat not in state.waiting_for:
        raise IllegalMove("It is not your turn.")
    if state.phase is not phase:
        raise IllegalMove(_WHAT_COMES_FIRST[state.phase])


def _advance(state: State, **changes: Any) -> State:
    return replace(state, step=state.step + 1, **changes)


def _with_player(state: State, seat: int, **changes: Any) -> State:
    players = list(state.players)
    players[seat] = replace(players[seat], **changes)
    return replace(state, players=tuple(players))


def _with_cards(state: State, seat: int, hand: tuple[str, ...], deck: tuple[str, ...]) -> State:
    decks = list(state.decks)
    decks[state.deck_index(seat)] = deck
    return _with_player(replace(state, decks=tuple(decks)), seat, hand=hand)


def _face(state: State, face_id: str) -> Face:
    for face in state.deal.faces:
        if face.id == face_id:
            return face
    raise IllegalMove("That face is not on this board.")


def _choose(state: State, seat: int, face_id: str) -> State:
    if state.players[seat].secret is not None:
        raise IllegalMove("You already have your secret.")
    state = _with_player(state, seat, secret=_face(state, face_id).id)
    return state if state.waiting_for else _advance(state, phase=Phase.ASKING)


def _ask(state: State, question: Question) -> State:
    return _advance(state, phase=Phase.ANSWERING, history=(*state.history, question))


def _play_card(state: State, seat: int, card_id: str) -> State:
    _require(state, seat, Phase.ASKING)
    hand, deck = state.players[seat].hand, state.decks[state.deck_index(seat)]
    if card_id not in hand:
        raise IllegalMove("That card is not in your hand.")
    card = next(card for card in state.deal.cards if card.id == card_id)
    kept = tuple(held for held in hand if held != card_id)
    return _ask(_with_cards(state, seat, kept + deck[:1], deck[1:]), Question(seat, "card", card.text, card))


def _redraw(state: State, seat: int) -> State:
    _require(state, seat, Phase.ASKING)
    hand, deck = state.players[seat].hand, state.decks[state.deck_index(seat)]
    if state.redrawn:
        raise IllegalMove("You can redraw only once before each question.")
    if not deck:
        raise IllegalMove("The deck is empty, so there is nothing new to draw.")
    stacked = deck + hand
    return _advance(_with_cards(state, seat, stacked[: len(hand)], stacked[len(hand) :]), redrawn=True)


def _name_face(state: State, seat: int, face_id: str, kind: Literal["face", "guess"]) -> State:
    _require(state, seat, Phase.ASKING)
    name = _face(state, face_id).name
    right = state.players[1 - seat].secret == face_id
    text = f"Is your secret {name}?" if kind == "face" else f"Your secret is {name}!"
    state = replace(state, history=(*state.history, Question(seat, kind, text, face=face_id, answer=right)))
    if right:
        return _finish(state, seat, Ending.NAMED)
    player = state.players[seat]
    state = _with_player(state, seat, strikes=player.strikes + 1)
    if player.strikes + 1 >= state.deal.settings.strikes_to_lose:
        return _finish(state, 1 - seat, Ending.WRONG_GUESS)
    return _advance(state, phase=Phase.FLIPPING, unconfirmed=player.down | {face_id})


def _answer(state: State, seat: int, answer: moves.Answer) -> State:
    _require(state, seat, Phase.ANSWERING)
    answered = replace(state.history[-1], answer=answer.yes, hunch=answer.hunch, reading=answer.reading)
    history = (*state.history[:-1], answered)
    return _advance(state, phase=Phase.FLIPPING, history=history, unconfirmed=state.players[state.turn].down)


def _flip(state: State, seat: int, down: frozenset[str]) -> State:
    _require(state, seat, Phase.FLIPPING)
    if not down <= {face.id for face in state.deal.faces}:
        raise IllegalMove("That face is not on this board.")
    return replace(state, unconfirmed=down)


def _confirm(state: State, seat: int) -> State:
    flipped = replace(state.history[-1], down_before=state.players[seat].down, down_after=state.unconfirmed)
    return _advance(
        _with_player(state, seat, down=state.unconfirmed),
        phase=Phase.ASKING,
        turn=1 - seat,
        redrawn=False,
        unconfirmed=frozenset(),
        history=(*state.history[:-1], flipped),
    )


def _finish(state: State, winner: int, ending: Ending) -> State:
    return _advance(state, phase=Phase.OVER, winner=winner, ending=ending)
