"""What the tests of every game need to know of each one. A game with no entry in `TESTERS` fails them.

`any_move` gives something that a browser might send, legal or not. `check` asserts the game's own rules
over some matches, each a list of states. `with_other_secrets` changes all that these seats, and the table,
hide from the rest. `computers_view` is what the game's computer decides from. A game with too many
combinations of settings lists its `choices`, and one whose host or room makes moves gives `any_event`.
"""

from dataclasses import replace
from itertools import cycle, pairwise
from operator import le

from scripts.bench.snap import check_cards
from studio.games import hot_seat, judgments, snap
from studio.games.hot_seat import Phase
from tests.support.lowest import PASSED


class Judgments:
    matches = 5
    seats_have_secrets = True

    def any_move(self, state, rng):
        """Endings are rare, so that decks run out."""
        weights = {"choose": 40, "card": 120, "question": 5, "face": 0.6, "guess": 0.6, "redraw": 30}
        weights |= {"answer": 80, "flip": 30, "confirm": 80, "resign": 0.03}
        return {
            "type": rng.choices(list(weights), list(weights.values()))[0],
            "step": state.step,
            "face": rng.choice(state.deal.faces).id,
            "card": rng.choice(state.deal.cards).id,
            "text": "Hat?",
            "yes": rng.random() < 0.5,
            "down": [face.id for face in rng.sample(state.deal.faces, rng.randint(0, 16))],
        }

    def check(self, matches):
        for states in matches:
            for state in states:
                self._check_cards(state)
            assert all(state.waiting_for and state.winner is None for state in states[:-1])
            assert states[-1].winner in (0, 1)
            assert all(one.asker != following.asker for one, following in pairwise(states[-1].history))
        assert any(not deck for states in matches for deck in states[-1].decks), "no deck ran out"

    def _check_cards(self, state):
        for index, deck in enumerate(state.decks):
            seats = [seat for seat in (0, 1) if state.deck_index(seat) == index]
            held = [card for seat in seats for card in state.players[seat].hand]
            played = [asked.card.id for asked in state.history if asked.card and asked.asker in seats]
            assert sorted([*deck, *held, *played]) == sorted(card.id for card in state.deal.cards)
            assert not deck or len(held) == 5 * len(seats)

    def with_other_secrets(self, state, seats, rng):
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
                asked,
                down_before=as_many_faces(asked.down_before),
                down_after=as_many_faces(asked.down_after),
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

    def computers_view(self, state, seat):
        return judgments.view(state, seat)


class Snap:
    matches = 4
    seats_have_secrets = False

    def any_move(self, game, rng):
        return {
            "type": rng.choice(["call", "call", "turn", "pause", "resume", "ready"]),
            "turn_up": game.state.current.number - rng.choice([0, 0, 1]),
            "shout": rng.choice(list(snap.Shout)),
            "reaction_ms": rng.randrange(900),
        }

    def check(self, matches):
        for games in matches:
            for game in games:
                check_cards(game.state.table)
            assert not games[-1].state.left & set(games[-1].state.outcome.winners)

    def with_other_secrets(self, game, seats, rng):
        state = game.state
        hands = tuple(replace(hand, stack=(snap.DECK[0],) * len(hand.stack)) for hand in state.table.hands)
        table = replace(state.table, hands=hands, aside=())
        return replace(game, state=replace(state, deal=replace(state.deal, stacks=(), seed=""), table=table))

    def computers_view(self, game, seat):
        return snap.view(game.state, seat)


class HotSeat:
    matches = 2
    due_share = 0.04
    """Of the chances to let the clock run to its next deadline."""
    noticed = 0.75
    """Some changes are to the deck or to later rounds, which no seat sees."""
    seats_have_secrets = True
    choices = tuple(
        {"rounds": rounds, "timers": timers}
        for rounds, timers in zip(
            ["auto", "each", "1", "2", "3", "6", "12"], cycle(["normal", "long", "off"])
        )
    )

    def any_move(self, state, rng):
        weights = {"pick": 8, "writing": 1, "write": 2, "judge": 12, "answer": 8, "lock": 3, "wait": 6}
        return {
            "type": rng.choices(list(weights), list(weights.values()))[0],
            "step": state.step - (rng.random() < 0.1),
            "round": len(state.rounds),
            "card": rng.randrange(4),
            "text": "Hat?",
            "fits": rng.sample(range(16), rng.randint(0, 16)),
            "yes": rng.random() < 0.5,
            "face": rng.choice([state.round.board.secret, rng.randrange(17)]),
        }

    def any_event(self, state, rng):
        """A seat and a move: the host's, or the room's about someone who comes or goes."""
        weights = {"next": 12, "more": 1, "timers": 1, "pause": 1, "resume": 6, "end": 0.02}
        weights |= {"away": 3, "back": 6, "join": 0.4, "leave": 0.3}
        kind = rng.choices(list(weights), list(weights.values()))[0]
        if kind == "join":
            return rng.choice([state.seats, *state.left]), {"type": kind}
        if kind in ("away", "back", "leave"):
            return rng.choice([rng.randrange(state.seats), *state.away][-2:]), {"type": kind}
        return None, {"type": kind, "step": state.step, "timers": rng.choice(["normal", "long", "off"])}

    def check(self, matches):
        for states in matches:
            for before, state in pairwise(states):
                shown, played = hot_seat.view(state, None), state.round
                assert not set(shown["waiting_for"]) & state.left
                assert len(played.asked) <= 6 and shown["round"] <= shown["rounds"]
                assert (
                    len(set(shown["locked"])) == len(played.locks) and played.hot_seat not in shown["locked"]
                )
                cards = [each for each in (*played.asked, played.asking) if each and not each.written]
                assert not state.in_round or len(set(played.deck)) == 12 - len(cards)
                assert all(map(le, hot_seat.view(before, None)["scores"], shown["scores"]))
                # Something always comes next, unless the game is waiting for the host or for a person.
                assert shown["ends_at"] or shown["paused"] or shown["waiting_for"] or shown["final"]
            assert not any(each.points for each in states[-1].rounds if each.void)

    def with_other_secrets(self, state, seats, rng):
        """Judgments that have been revealed are dealt round again, since only their sum is public."""

        def other_board(board):
            return replace(board, secret=rng.randrange(16), deck=board.deck[::-1])

        def swapped(question):
            theirs = [seat for seat in question.fits if seat in seats]
            moved = dict(zip(theirs, [question.fits[seat] for seat in theirs[1:] + theirs[:1]], strict=True))
            return replace(question, fits={**question.fits, **moved})

        played, begun = state.round, len(state.rounds)
        boards = (*state.deal.boards[:begun], *map(other_board, state.deal.boards[begun:]))
        state = replace(state, deal=replace(state.deal, boards=boards))
        if not state.in_round:
            return state
        if asking := played.asking:
            redone = {seat: frozenset(rng.sample(range(16), 5)) for seat in asking.fits if seat in seats}
            judging = state.phase is Phase.JUDGE
            asking = replace(asking, fits={**asking.fits, **redone}) if judging else swapped(asking)
            if played.hot_seat in seats and asking.answer is not None:
                asking = replace(asking, answer=not asking.answer)
        held = 3 if state.phase is Phase.PICK and played.picker not in seats else 0
        return state.with_round(
            board=other_board(played.board) if played.hot_seat in seats else played.board,
            deck=played.deck[:held] + played.deck[held:][::-1],
            asking=asking,
            asked=tuple(map(swapped, played.asked)),
            locks=tuple(
                replace(lock, face=rng.randrange(16)) if lock.player in seats else lock
                for lock in played.locks
            ),
        )

    def computers_view(self, state, seat):
        return hot_seat.view(state, seat)


class Lowest:
    matches = 4
    seats_have_secrets = True

    def any_move(self, state, rng):
        return {"type": "pick", "number": rng.randrange(7)}

    def check(self, matches):
        assert all(PASSED <= pick <= states[-1].highest for states in matches for pick in states[-1].picks)

    def with_other_secrets(self, state, seats, rng):
        others = [
            pick + 1 if pick is not None and at in seats else pick for at, pick in enumerate(state.picks)
        ]
        return replace(state, picks=tuple(others))

    def computers_view(self, state, seat):
        return state.highest


TESTERS = {"judgments": Judgments(), "snap": Snap(), "hot-seat": HotSeat(), "lowest": Lowest()}
