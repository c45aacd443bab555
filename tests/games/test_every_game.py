"""Seeded random play of every registered game, under every combination of its settings."""

import json
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import product
from random import Random

import pytest

from studio.games.base import IllegalMove, Level
from studio.rooms.drivers import DRIVERS
from studio.rooms.drivers.base import Sender
from studio.rooms.drivers.settings import RATING_LIMIT
from tests.support.lowest import Lowest
from tests.support.packs import make_pack
from tests.support.random_play import TESTERS

GAMES = DRIVERS | {"lowest": Lowest()}
PACK = make_pack(24, 30)
MOST_ATTEMPTS = 100_000


def every_choice(game):
    driver = GAMES[game]
    if choices := getattr(TESTERS.get(game), "choices", None):
        return choices
    # The rating limit is applied to the pack before a game sees it.
    settings = [setting for setting in driver.settings if setting is not RATING_LIMIT]
    names = [setting.name for setting in settings]
    values = product(*(setting.choices or (True, False) for setting in settings))
    return [dict(zip(names, chosen, strict=True)) for chosen in values]


pytestmark = pytest.mark.parametrize(
    ("game", "choice"),
    [(game, n) for game in GAMES for n in range(len(every_choice(game)))],
)


@dataclass
class Played:
    players: int
    deal: dict
    log: list
    states: list


def stored(data):
    return json.loads(json.dumps(data, allow_nan=False))


def play(driver, tester, settings, players, rng):
    """People press anything at any time and may leave, the runner is often late, and no due move is illegal.

    A move that needs thought is made at random too.
    """
    deal = driver.deal(PACK, driver.check(PACK, settings), players, None, rng).deal
    computers = {seat: rng.choice(list(Level)) for seat in range(1, players) if rng.random() < 0.5}
    deal = driver.with_computers(deal, list(computers))
    people = [seat for seat in range(players) if seat not in computers]
    played, now = Played(players, deal, [], [driver.start(deal, 0.0)]), 0.0

    def log(seat, move, at):
        played.states.append(driver.apply(played.states[-1], seat, move, at))
        played.log.append((seat, move, at))
        return at

    for _ in range(MOST_ATTEMPTS):
        state = played.states[-1]
        if driver.winners(state) is not None:
            return played
        due = driver.due(state, computers, now)
        if hasattr(tester, "any_event") and rng.random() < 0.05:
            now = log(*tester.any_event(state, rng), now)
        elif due and due.move and rng.random() < getattr(tester, "due_share", 0.8):
            now = log(due.seat, due.move, max(now, due.at) + rng.choice([0, 0, 0.03, 0.9]))
        elif driver.forfeit and not driver.drop_in and len(people) > 2 and rng.random() < 0.01:
            now = log(people.pop(), driver.forfeit, now)
        else:
            seat = rng.choice(people + ([due.seat] if due and not due.move else []))
            with suppress(IllegalMove):
                move = driver.accept(state, tester.any_move(state, rng), Sender(False, 50))
                now = log(seat, move, now + rng.randrange(900) / 1000)
    pytest.fail("The match did not end.")


@cache
def random_matches(game, choice):
    driver, tester, rng = GAMES[game], TESTERS[game], Random(f"{game} {choice}")
    span = driver.most_seats - driver.fewest_seats + 1
    sizes = [driver.most_seats - (choice * tester.matches + n) % span for n in range(tester.matches)]
    return [play(driver, tester, every_choice(game)[choice], players, rng) for players in sizes]


def test_random_play_keeps_the_rules_ends_and_replays_from_what_is_stored(game, choice):
    driver, matches = GAMES[game], random_matches(game, choice)
    TESTERS[game].check([match.states for match in matches])
    for match in matches:
        replayed = driver.start(stored(match.deal), 0.0)
        for (seat, move, at), live in zip(stored(match.log), match.states[1:], strict=True):
            replayed = driver.apply(replayed, seat, move, at)
            assert replayed == live
        assert set(driver.winners(replayed)) <= {*range(match.players), *(seat for seat, _, _ in match.log)}
        assert driver.due(replayed, {}, 0.0) is None
        assert stored(driver.show(replayed, [0]))


def test_nothing_shown_changes_with_what_is_hidden_from_it(game, choice):
    driver, tester, rng = GAMES[game], TESTERS[game], Random(0)

    def seen(state, seat):
        shown = driver.show(state, [] if seat is None else [seat])
        return shown, tester.computers_view(state, seat), driver.progress(state)

    changed, noticed = [], []
    for match in random_matches(game, choice):
        for state in match.states[: -1 : max(3, len(match.states) // 150) if driver.drop_in else 3]:
            for viewer in (None, *rng.sample(range(match.players), 2)):
                hidden = [seat for seat in range(getattr(state, "seats", match.players)) if seat != viewer]
                other = tester.with_other_secrets(state, hidden, rng)
                assert seen(other, viewer) == seen(state, viewer)
                changed.append(other != state)
                if other != state and tester.seats_have_secrets:
                    noticed.append(any(seen(other, seat) != seen(state, seat) for seat in hidden))
    assert any(changed), "no secret was changed"
    assert not tester.seats_have_secrets or sum(noticed) > getattr(tester, "noticed", 0.9) * len(noticed)
