"""What a match stores for the computer, and matches going on when it is slow."""

import json
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from dataclasses import replace

import pytest
from sqlalchemy import func, select, update

from studio.errors import Conflict
from studio.games import judgments
from studio.library.cards import change_card
from studio.library.contents import replace_contents
from studio.library.editing import editing
from studio.library.rewording import settle_cards
from studio.opponent.evidence import Source
from studio.opponent.strategy import Level
from studio.pack.values import Card, Pack
from studio.playable import playable_pack
from studio.rooms.card_sets import keep_card_set
from studio.rooms.drivers.base import Dealt
from studio.rooms.drivers.judgments_computer import choose, evidence_for, read
from studio.rooms.room_store import PlayablePack
from studio.storage.rows import CardSetRow, MatchRow
from studio.timed_workers import NoAnswer
from tests.support.studio import add_pack


def stored(evening, me):
    with evening.services.db.read() as session:
        row = session.get_one(MatchRow, me.room["match"]["id"])
        return row.setup, row.evidence


def card_sets(evening):
    with evening.services.db.read() as session:
        return session.scalar(select(func.count()).select_from(CardSetRow))


def test_a_match_stores_only_what_was_dealt(evening):
    large = add_pack(evening.services.store, "Large", faces=20, cards=240, seed=2)
    small, big = (
        stored(evening, evening.opens("computer", pack=pack.slug)) for pack in (evening.pack, large)
    )
    assert len(json.dumps(big)) < 1.1 * len(json.dumps(small))
    assert {card["id"] for card in big[1]["cards"]} == {card["id"] for card in big[0]["deal"]["cards"]}
    assert card_sets(evening) == 0


def test_the_cards_of_a_pack_played_from_a_file_are_kept_once_and_go_with_its_last_room(evening):
    rooms = evening.services.rooms
    with evening.services.db.read() as session:
        rooms.loose_packs[evening.pack.id] = PlayablePack(playable_pack(session, evening.pack.id).pack, None)
    opened = [evening.opens("computer") for _ in range(2)]
    left = [card_sets(evening)]
    for me in opened:
        evening.owner.delete(f"/api/rooms/{me.room_id}")
        left.append(card_sets(evening))
    assert left == [1, 1, 0]


class Asking:
    """Puts every card of the pack to the computer of one match, as typed questions."""

    def __init__(self, evening, **options):
        me = evening.opens("computer", **options)
        self.match_id, self.pool = me.room["match"]["id"], evening.services.computer_pool
        self.state = evening.state(me)
        self.view = judgments.view(self.state, self.state.turn)
        with evening.services.db.read() as session:
            self.playable = playable_pack(session, evening.pack.id)

    def readings(self):
        return {
            card: read(self.pool, self.match_id, self.view, card.text) for card in self.playable.pack.cards
        }

    def moves(self):
        return [choose(self.pool, self.match_id, self.view, Level.NORMAL, seed) for seed in range(3)]


def rewrite(evening, pack):
    with evening.services.db.write() as session, editing(session, evening.pack.id, "rewrite it") as edit:
        replace_contents(edit, pack)


def test_the_computer_judges_as_with_the_evidence_of_earlier_releases(evening):
    asking = Asking(evening)
    today = asking.readings(), asking.moves()
    dealt = Dealt({}, frozenset(face.image for face in asking.view.faces), 0)
    whole = evidence_for(asking.playable, dealt, evening.services.settings)
    with evening.services.db.write() as session:
        named = whole | {"cards": [], "card_set": keep_card_set(session, asking.playable.pack.cards)}
    rewrite(evening, Pack(evening.pack.id, "Emptied"))
    for evidence, same in ((whole, True), (named, True), (whole | {"cards": []}, False)):
        with evening.services.db.write() as session:
            session.execute(update(MatchRow).values(evidence=evidence))
        assert ((asking.readings(), asking.moves()) == today) is same


def test_an_edit_changes_how_the_computer_reads_only_the_cards_that_were_not_dealt(evening):
    asking = Asking(evening)
    before = asking.readings()
    rewrite(evening, Pack(evening.pack.id, "Emptied"))
    changed = {card.id for card, reading in asking.readings().items() if reading != before[card]}
    assert changed
    assert changed.isdisjoint(card.id for card in asking.state.deal.cards)


def test_an_undealt_rewrite_lends_its_old_fits_only_once_it_is_called_the_same_joke(evening):
    asking, text = Asking(evening), "This person wrestles xylophones underwater"
    dealt = {card.id for card in asking.state.deal.cards}
    card = next(card for card in asking.playable.pack.cards if card.id not in dealt)
    marks = {face.id: at % 2 == 0 for at, face in enumerate(asking.view.faces)}
    for change in ({"marks": marks}, {"text": text}):
        with evening.services.db.write() as session:
            change_card(session, evening.pack.id, card.id, change)
    verdicts = read(asking.pool, asking.match_id, asking.view, text).verdicts
    assert Source.MARK not in {verdict.source for verdict in verdicts.values()}
    with evening.services.db.write() as session:
        settle_cards(session, evening.pack.id, [card.id], same_joke=True)
    verdicts = read(asking.pool, asking.match_id, asking.view, text).verdicts
    assert {face: verdict.yes for face, verdict in verdicts.items()} == marks


def test_the_computer_never_reads_a_card_above_the_matchs_limit(evening):
    with evening.services.db.read() as session:
        pack = playable_pack(session, evening.pack.id).pack
    rude = Card("rude", "This person wrestles xylophones underwater", suits=("glasses",), rating="adult")
    rewrite(evening, replace(pack, cards=(*pack.cards, rude)))
    limited, whole = (
        Asking(evening, **{"setting-rating": limit}).readings()[rude] for limit in ("family+unrated", "adult")
    )
    assert ["glasses" in (each.understood or "") for each in (limited, whole)] == [False, True]


@pytest.mark.parametrize("switches", [["auto_assign", "wrong_guess_loses"], ["shared_deck"]])
def test_a_match_is_played_to_its_end_though_the_computer_always_times_out(evening, monkeypatch, switches):
    def time_out(*_args, **_options):
        raise NoAnswer("The computer took too long over that.")

    monkeypatch.setattr(evening.services.computer_pool, "run", time_out)
    me = evening.opens("computer", configured="1", switches=switches)
    assert "too long" in me.tries("reading", text="Hat?").json["error"]
    while (view := me.view)["phase"] != "over":
        if 0 not in view["waiting_for"]:
            assert evening.waits(me)
        else:
            kinds = {"choosing": "choose", "asking": "question", "answering": "answer", "flipping": "confirm"}
            me.plays(kinds[view["phase"]], face=view["faces"][0]["id"], text="Hat?", yes=True, down=[])
    assert {asked["hunch"] for asked in view["history"] if asked["asker"] == 0} == {True}


def test_after_looking_at_photos_times_out_the_match_goes_on_without_them(evening, monkeypatch):
    me, pool, tried = evening.opens("computer"), evening.services.computer_pool, []
    with evening.services.db.write() as session:
        session.execute(update(MatchRow).values(evidence=stored(evening, me)[1] | {"looks": True}))

    def time_out(*args):
        tried.append(args)
        raise NoAnswer("The computer took too long over that.")

    monkeypatch.setattr(pool._slow, "run", time_out)
    assert [me.does("reading", text="specs?")["can_tell"] for _ in range(2)] == [True, True]
    assert len(tried) == 1


def test_a_matchs_previews_never_pile_up_or_hold_up_another_match(evening):
    pool = evening.services.computer_pool

    def preview(match_id):
        with pool.turn_of(match_id, preview=True):
            return "read"

    with ThreadPoolExecutor() as threads:
        with pool.turn_of("slow"):
            typed = [threads.submit(preview, "slow") for _ in range(2)]
            (older,), (newer,) = wait(typed, 60, FIRST_COMPLETED)
            assert isinstance(older.exception(), Conflict)
            assert threads.submit(preview, "another").result(60) == "read"
            assert not newer.done()
        assert newer.result(60) == "read"


def test_the_pool_still_answers_by_its_released_methods(evening):
    me, pool = evening.opens("computer"), evening.services.computer_pool
    match_id, view = me.room["match"]["id"], judgments.view(evening.state(me), 0)
    with pytest.warns(DeprecationWarning, match="judgments_computer.read"):
        assert pool.read(match_id, view, question="specs?") == read(pool, match_id, view, "specs?")
