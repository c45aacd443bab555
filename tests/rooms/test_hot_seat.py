"""Hot Seat in a room: playing it, coming and going, the host, and computers."""

import threading

import pytest
from sqlalchemy import update

from studio.opponent.evidence import Evidence
from studio.opponent.judge import Judge
from studio.playable import playable_pack
from studio.rooms import learning
from studio.rooms.drivers.hot_seat import HotSeatDriver
from studio.rooms.listing import close_idle_rooms
from studio.rooms.presence import Presence
from studio.rooms.room_store import RoomStore
from studio.rooms.runner import Runner
from studio.storage.rows import CardRow
from tests.support.hot_seat import Party, plays, sends
from tests.support.studio import add_pack, eventually


@pytest.fixture
def party(evening):
    return Party(evening)


def test_a_name_is_a_seat_and_the_host_starts_with_no_countdown(evening):
    party = Party(evening, people=2)
    assert party.host.room["cannot_start"] == "Waiting for 1 more player."
    party.joins("Cy")
    party.starts()
    assert party.view["phase"] == "intro" and party.view["me"] is None
    view = party.plays_until("over")
    assert view["rounds"] == 3 and view["final"]["winners"] == [0, 1, 2]
    assert [line["wins"] for line in party.host.room["standings"]] == [1, 1, 1]
    party.guests[0].does("ready", on=True)
    assert party.host.room["stage"] == "finished"
    assert party.starts().view["round"] == 1


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_one_person_plays_a_whole_game_with_computers(evening, level):
    me, done = evening.opens("computer", game="hot-seat", level=level), set()
    while (view := me.view)["phase"] != "over":
        if todo := view["me"]["todo"]:
            plays(me, todo, card=0, fits=[0, 1], yes=True, face=0)
        evening.waits(me, 2)
        assert not view["missed"]
    for played in evening.state(me).rounds:
        assert not played.void and len(played.locks) == 3
        assert all(len(question.fits) == 3 for question in played.asked)
        done.add(played.hot_seat)
    assert done == {0, 1, 2, 3}


def test_only_the_host_has_the_controls_and_only_the_room_says_who_came(party):
    guest = party.starts().guests[0]
    assert sends(guest, "pause", as_host=True).status_code == 403
    for kind in ("pause", "join", "away", "time"):
        assert "not a player’s move" in sends(guest, kind).json["error"]
    assert "host’s controls" in sends(party.host, "judge", as_host=True).json["error"]
    assert party.directs("pause")["paused"] == "host"


def test_a_move_that_missed_its_step_is_dropped_quietly_and_a_double_press_moves_on_once(party):
    step = party.starts().plays_until("judge")["step"]
    for _ in range(2):
        party.directs("next", step=step)
    view = plays(party.guessers[0], "judge", fits=[1], step=step)
    assert (view["phase"], view["history"][0]["judges"]) == ("verdict", 0)


def test_a_full_room_answers_one_view_in_any_order_and_the_next_person_waits_for_a_seat(evening):
    party = Party(evening, people=25).starts()
    *_, waiting = party.guests
    assert waiting.room["queue"] == [waiting.room["me"]] and waiting.view["me"] is None
    step = party.plays_until("judge")["step"]
    plays(party.hot_seat, "answer", yes=True, step=step)
    for guest in reversed(party.guessers):
        view = plays(guest, "judge", fits=[1], step=step)
    assert view["history"][0]["votes"][1] == 23
    party.guessers[0].does("leave")
    assert (waiting.view["me"]["seat"], waiting.view["me"]["role"]) == (24, "next")


def test_a_tv_on_the_hot_seats_own_device_and_an_unseated_host_see_no_secret(party):
    hot_seat = party.starts().hot_seat
    assert hot_seat.view["me"]["secret"] is not None
    tv = hot_seat.client.get(f"/api/rooms/{hot_seat.room_id}?watch").json["match"]["view"]
    assert tv == party.view == hot_seat.view | {"me": None}


def test_a_newcomer_plays_from_the_next_round_and_is_in_the_standings(party):
    party.starts().plays_until("judge")
    late = party.joins("Di")
    assert "next round" in sends(late, "judge", fits=[]).json["error"]
    party.plays_until("intro")
    late.does("join", name="Diana")
    assert late.view["me"]["role"] == "guesser" and party.host.room["match"]["players"][3]["name"] == "Diana"
    assert party.plays_until("over")["round"] == 4
    assert {line["name"] for line in party.host.room["standings"]} == {"Ada", "Bo", "Cy", "Diana"}


@pytest.mark.parametrize("phone", ["the same", "another"])
def test_someone_who_comes_back_keeps_their_seat_and_score(party, phone):
    party.starts().plays_until("scores")
    first = party.guests[1]
    party.host.does("remove", member=first.room["me"]) if phone == "another" else first.does("leave")
    assert party.view["status"][1] == "left"
    again = party.evening.guest(party.host) if phone == "another" else first
    view = again.does("join", name="bo")["match"]["view"]
    assert view["me"]["seat"] == 1 and view["scores"][1] > 0 and len(view["status"]) == 3


def test_the_hot_seat_leaving_voids_the_round_and_the_last_person_leaving_stops_the_game(evening):
    party = Party(evening)
    for _ in range(2):
        party.host.does("computer")
    while party.starts().view["hot_seat"] > 2:
        party.host.does("stop")
    party.hot_seat.does("leave")
    assert party.view["result"]["void"] == "left"
    for guest in party.guests:
        guest.does("leave")
    assert party.host.room["stage"] == "lobby"


def connect(party, server, guests=None):
    return {guest: server.arrive(guest.room_id, guest.room["me"]) for guest in guests or party.guests}


def test_someone_whose_phone_was_gone_at_the_start_is_not_waited_for(evening):
    party = Party(evening, people=4)
    connect(party, evening.services.presence, party.guests[:3])
    for _ in range(4):
        assert party.starts().view["hot_seat"] != 3
        party.host.does("stop")
    party.starts().passes(10)
    assert sorted(party.directs("next")["waiting_for"]) == [0, 1, 2]
    connect(party, evening.services.presence, party.guests[3:])
    assert sorted(party.view["waiting_for"]) == [0, 1, 2, 3]


def test_a_reload_or_a_second_tab_closing_voids_nothing(party):
    server = party.evening.services.presence
    sockets = connect(party, server)
    party.starts().plays_until("judge")
    party.directs("timers", timers="off")
    hot_seat = party.hot_seat
    server.depart(hot_seat.room_id, sockets[hot_seat])
    party.passes(20)
    tabs = [connect(party, server, [hot_seat])[hot_seat] for _ in range(2)]
    server.depart(hot_seat.room_id, tabs[0])
    party.passes(60)
    assert party.view["phase"] == "judge"
    server.depart(hot_seat.room_id, tabs[1])
    party.passes(31)
    assert party.view["result"]["void"] == "silent"


@pytest.mark.parametrize(
    ("ending", "downtime"), [("stopped", 3), ("stopped", 600), ("killed", 20), ("killed", 600)]
)
def test_a_restart_costs_nobody_their_turn(party, ending, downtime):
    evening, old = party.evening, Presence(party.evening.services.rooms)
    connect(party, old)
    party.starts().plays_until("judge")
    plays(party.guessers[0], "judge", fits=[2])
    party.passes(43)
    old.renew()
    if ending == "stopped":
        old.close()
    evening.clock.now += downtime
    # A new server has nothing but the database.
    rooms = RoomStore(evening.services.store, playable_pack, clock=evening.clock)
    Runner(rooms, evening.services.computer_pool).step(party.host.room_id)
    (new := Presence(rooms)).renew()
    party.passes(4)
    connect(party, new)
    party.passes(8)
    view = party.view
    assert (view["phase"], view["missed"], len(view["waiting_for"])) == ("judge", 0, 2)
    assert party.plays_until("verdict")["history"][0]["judges"] == 2


@pytest.mark.parametrize("trouble", ["slow", "failing"])
def test_a_step_ends_on_time_whatever_a_computer_is_doing(evening, monkeypatch, trouble):
    thoughts, mended, think = [], threading.Event(), HotSeatDriver.think

    def troubled(driver, state, computer):
        thoughts.append(state.step)
        if trouble == "failing" and not mended.is_set():
            raise RuntimeError("It broke.")
        assert mended.wait(60)
        return think(driver, state, computer)

    monkeypatch.setattr(HotSeatDriver, "think", troubled)
    me = evening.opens("computer", game="hot-seat")
    while me.view["phase"] != "judge":
        plays(me, "next", as_host=True)
    evening.runner.start()
    try:
        evening.clock.now += 4
        eventually(lambda: thoughts)
        # The deadline moves while the computer thinks.
        plays(me, "wrap_up", as_host=True)
        evening.clock.now += 2
        eventually(lambda: me.view["phase"] == "verdict")
        while me.view["phase"] != "judge":
            plays(me, "next", as_host=True)
        evening.clock.now += evening.state(me).deal.pace.judge
        eventually(lambda: me.view["phase"] == "verdict")
        assert trouble == "failing" or len(thoughts) == 1

        mended.set()
        while me.view["phase"] != "judge":
            plays(me, "next", as_host=True)
        evening.clock.now += 4
        eventually(lambda: me.view["waiting_for"] == [0])
    finally:
        mended.set()
        evening.runner.stop()


def lessons_of(evening):
    with evening.services.db.read() as session:
        return learning.played(session, evening.pack.id)


def test_one_game_teaches_a_pack_of_names_until_the_owner_clears_it(evening, store):
    evening.pack = add_pack(store, "Names", seed=2, faces=16, cards=24, tagged=False)
    api = f"/api/packs/{evening.pack.slug}"

    def known():
        """The cards that the Report has scored, and those that the computer can judge."""
        scored = {
            card["text"]
            for card in evening.owner.get(f"{api}/report").json["report"]["cards"]
            if card["balance"] is not None
        }
        with store.db.read() as session:
            playable = playable_pack(session, evening.pack.id)
        judge = Judge(playable.pack.faces, Evidence(playable.pack.cards, playable.played))
        return scored, {card.text for card in playable.pack.cards if judge.card(card).can_tell}, judge

    assert known()[:2] == (set(), set())
    party = Party(evening).starts()
    party.plays_until("over", fits=lambda text, face: len(text + face["name"]) % 2 == 0)
    asked = {question.text for played in evening.state(party.host).rounds for question in played.asked}
    scored, judged, judge = known()
    assert scored == judged == asked and len(asked) >= 4
    for text in asked:
        verdicts = judge.question(text).verdicts
        assert all(verdicts[face.id].yes == (len(text + face.name) % 2 == 0) for face in judge.faces)
    assert evening.owner.delete(f"{api}/lessons", {"all": True}).status_code == 200
    evening.owner.delete(f"/api/rooms/{party.host.room_id}")
    assert known()[:2] == (set(), set())


@pytest.mark.parametrize("ending", ["stop", "end", "close", "idle"])
def test_a_game_that_is_cut_short_teaches_once(party, ending):
    evening = party.evening
    party.starts().plays_until("scores")
    party.plays_until("judge")
    if ending == "stop":
        party.host.does("stop")
    elif ending == "end":
        party.directs("end")
    elif ending == "close":
        evening.owner.delete(f"/api/rooms/{party.host.room_id}")
    if ending != "idle":
        assert lessons_of(evening)
    evening.clock.now += 2 * 86400
    close_idle_rooms(evening.services.rooms)
    weights = [sum(map(sum, faces.values())) for faces in lessons_of(evening).values()]
    assert weights == [2 * 16 * 0.5 + 1] * 2


def test_the_next_game_starts_with_those_who_had_no_turn(evening):
    party = Party(evening, people=5, **{"setting-rounds": "2"})
    first = party.starts().view["hot_seat"]
    party.directs("end")
    assert party.starts().view["hot_seat"] == (first + 2) % 5


def test_removing_the_secret_for_good_voids_that_round_and_no_earlier_one(party):
    evening = party.evening
    first = party.starts().plays_until("scores")["scores"]
    party.plays_until("judge")
    state = evening.state(party.host)
    for played in state.rounds:
        path = (
            f"/api/packs/{evening.pack.slug}/faces/{state.faces_of(played)[played.board.secret].id}/erasure"
        )
        if (plan := evening.owner.get(path)).status_code == 200:
            assert evening.owner.post(path, {"seal": plan.json["seal"]}).status_code == 200
    party.passes(1)
    assert (party.view["result"]["void"], party.view["scores"]) == ("removed", first) and any(first)


def test_no_card_above_the_rating_limit_is_dealt(evening, store):
    with store.db.write() as session:
        session.execute(update(CardRow).values(rating="family"))
        session.execute(update(CardRow).where(CardRow.position < 4).values(rating="adult", text="Rude"))
    party = Party(evening, **{"setting-rating": "family"}).starts()
    assert "Rude" not in evening.state(party.host).deal.cards
