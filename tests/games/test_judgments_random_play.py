"""Seeded random play under every combination of settings."""

from dataclasses import fields, replace
from functools import cache
from itertools import pairwise, product
from random import Random

import pytest

from studio.games.base import IllegalMove
from studio.games.judgments import (
    Answer,
    AskFace,
    AskQuestion,
    Choose,
    Confirm,
    Flip,
    Guess,
    Phase,
    PlayCard,
    Redraw,
    Resign,
    Settings,
    apply,
    deal,
    start,
    view,
)
from tests.support.packs import make_pack

PACK = make_pack(24, 30)
MATCHES = 5
ALL_SETTINGS = [Settings(*switches) for switches in product((True, False), repeat=len(fields(Settings)))]

pytestmark = pytest.mark.parametrize("settings", ALL_SETTINGS, ids=lambda each: str(ALL_SETTINGS.index(each)))


def any_move(dealt, rng):
    """Legal or not. Endings are rare, so that decks run out."""
    face = rng.choice(dealt.faces).id
    down = frozenset(each.id for each in rng.sample(dealt.faces, rng.randint(0, 16)))
    weights = {
        Choose(face): 40,
        PlayCard(rng.choice(dealt.cards).id): 120,
        AskQuestion("Hat?"): 5,
        AskFace(face): 1,
        Guess(face): 1,
        Redraw(): 30,
        Answer(rng.random() < 0.5): 80,
        Flip(down): 30,
        Confirm(down): 80,
        Resign(): 0.1,
    }
    return rng.choices(list(weights), list(weights.values()))[0]


@cache
def random_matches(settings):
    """For each match, its accepted moves and every state on the way."""
    rng, matches = Random(str(settings)), []
    for _ in range(MATCHES):
        dealt = deal(PACK, settings, rng)
        moves, states = [], [start(dealt)]
        while states[-1].phase is not Phase.OVER:
            seat = rng.choice([*states[-1].waiting_for * 5, 0, 1])
            move = any_move(dealt, rng)
            try:
                states.append(apply(states[-1], seat, move))
            except IllegalMove:
                continue
            moves.append((seat, move))
        matches.append((moves, states))
    return matches


def all_states(settings):
    return [state for _, states in random_matches(settings) for state in states]


def with_other_hidden_facts(state, seats, rng):
    """The same match, had these seats held other secrets and cards and flipped as many other faces."""
    board = [face.id for face in state.deal.faces]

    def as_many_faces(down):
        return None if down is None else frozenset(rng.sample(board, len(down)))

    players, secrets = list(state.players), list(state.deal.secrets)
    decks = [tuple(rng.sample(deck, len(deck))) for deck in state.decks]
    for seat in seats:
        player, index = players[seat], state.deck_index(seat)
        cards = rng.sample(player.hand + decks[index], len(player.hand) + len(decks[index]))
        hand, decks[index] = tuple(cards[: len(player.hand)]), tuple(cards[len(player.hand) :])
        secret = player.secret and rng.choice(board)
        secrets[seat] = secrets[seat] and secret
        players[seat] = replace(player, secret=secret, hand=hand, down=as_many_faces(player.down))
    history = tuple(
        replace(
            asked, down_before=as_many_faces(asked.down_before), down_after=as_many_faces(asked.down_after)
        )
        if asked.asker in seats
        else asked
        for asked in state.history
    )
    shuffles = tuple(shuffle[::-1] for shuffle in state.deal.shuffles)
    return replace(
        state,
        deal=replace(state.deal, secrets=tuple(secrets), shuffles=shuffles),
        players=tuple(players),
        decks=tuple(decks),
        history=history,
        unconfirmed=frozenset(rng.sample(board, 5)) if state.turn in seats else state.unconfirmed,
    )


def test_every_card_is_always_in_a_hand_a_deck_or_the_discards(settings):
    for state in all_states(settings):
        for index, deck in enumerate(state.decks):
            seats = [seat for seat in (0, 1) if state.deck_index(seat) == index]
            held = [card for seat in seats for card in state.players[seat].hand]
            played = [asked.card.id for asked in state.history if asked.card and asked.asker in seats]
            assert sorted([*deck, *held, *played]) == sorted(card.id for card in state.deal.cards)
            assert not deck or len(held) == 5 * len(seats)
    assert any(not deck for state in all_states(settings) for deck in state.decks), "no deck ran out"


def test_replaying_the_moves_on_the_deal_gives_the_live_state(settings):
    for moves, states in random_matches(settings):
        replayed = start(states[-1].deal)
        for (seat, move), live in zip(moves, states[1:], strict=True):
            replayed = apply(replayed, seat, move)
            assert replayed == live


def test_turns_alternate_and_someone_is_awaited_until_there_is_a_winner(settings):
    for _, states in random_matches(settings):
        assert all(state.waiting_for and state.winner is None for state in states[:-1])
        assert states[-1].winner in (0, 1)
        assert all(one.asker != following.asker for one, following in pairwise(states[-1].history))


@pytest.mark.parametrize(("seat", "hidden"), [(0, [1]), (1, [0]), (None, [0, 1])])
def test_a_view_does_not_change_with_what_is_hidden_from_it(settings, seat, hidden):
    rng, owner_noticed = Random(0), 0
    states = [state for state in all_states(settings) if state.phase is not Phase.OVER][::3]
    for state in states:
        other = with_other_hidden_facts(state, hidden, rng)
        assert view(other, seat) == view(state, seat)
        owner_noticed += view(other, hidden[0]) != view(state, hidden[0])
    assert owner_noticed > 0.9 * len(states)
