import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import func, select

from studio.games.judgments import Phase
from studio.library.contents import replace_contents
from studio.library.editing import editing
from studio.library.packs import bin_pack, discard_pack
from studio.pack.values import Pack
from studio.playable import playable_pack
from studio.rooms.computer_pool import ComputerPool
from studio.rooms.learning import forget
from studio.rooms.matches import replay
from studio.rooms.presence import STALE_SECONDS, Presence
from studio.rooms.room import Visitor
from studio.rooms.room_store import RoomStore
from studio.rooms.runner import Runner
from studio.rooms.views import room_view
from studio.storage.rows import MoveRow
from tests.support.studio import add_pack


def logged_moves(evening):
    with evening.services.db.read() as session:
        return session.scalar(select(func.count()).select_from(MoveRow))


def ask_and_answer(asker, other, yes=True):
    asker.plays("card", card=asker.view["hand"][0]["id"])
    other.plays("answer", yes=yes)


def wait_for_my_turn(evening, me):
    while me.view["waiting_for"] == [1]:
        assert evening.waits(me)


def test_a_move_sent_twice_counts_once(evening):
    asker, _ = evening.match()
    body = asker.move_body("card", card=asker.view["hand"][0]["id"])
    first, again = asker.does("moves", **body), asker.does("moves", **body)
    assert again["match"] == first["match"]
    assert again["version"] > first["version"]
    assert logged_moves(evening) == 1


def test_a_stale_move_is_refused_clearly(evening):
    asker, _ = evening.match()
    from_other_tab = asker.move_body("card", card=asker.view["hand"][0]["id"])
    asker.plays("redraw")
    reply = asker.tries("moves", **from_other_tab)
    assert reply.status_code == 409
    assert "moved on" in reply.json["error"]


def test_a_move_for_the_last_match_never_lands_in_the_rematch(evening):
    me = evening.opens("local")
    late = me.move_body("resign")
    me.plays("resign")
    me.does("start")
    assert me.tries("moves", **late).json["error"] == "That match is over."


def test_nobody_moves_for_another_seat(evening):
    asker, other = evening.match()
    body = asker.move_body("resign")
    for impostor in (other, evening.guest(asker)):
        assert impostor.tries("moves", **body).status_code == 403
    assert other.tries("moves", **other.move_body("redraw")).json["error"] == "It is not your turn."


def test_a_restart_keeps_seat_hand_and_unconfirmed_flips(evening):
    asker, other = evening.match()
    ask_and_answer(asker, other)
    down = sorted(face["id"] for face in asker.view["faces"][:3])
    before = asker.plays("flip", down=down)["match"]
    evening.services.rooms = RoomStore(evening.services.store, playable_pack)
    assert asker.room["match"] == before
    assert asker.view["down"] == down
    assert other.view["standing"] == [16, 16]


def test_editing_or_deleting_the_pack_does_not_disturb_a_match(evening):
    me = evening.opens("computer")
    before = me.view
    with evening.services.db.write() as session:
        with editing(session, evening.pack.id, "empty it") as edit:
            replace_contents(edit, Pack(evening.pack.id, "Emptied"))
        bin_pack(session, evening.pack.id)
        discard_pack(session, evening.pack.id)
    evening.services.rooms._matches = type(evening.services.rooms._matches)()
    assert me.view == before
    assert me.client.get(f"/rooms/{me.room_id}/tiles/{before['faces'][0]['image']}").mimetype == "image/webp"
    wait_for_my_turn(evening, me)
    assert me.view["waiting_for"] == [0]


def test_what_a_device_is_sent_does_not_change_with_hidden_state(evening):
    asker, other = evening.match()
    ask_and_answer(asker, other)
    snapshot = evening.services.rooms.snapshot(asker.room_id)
    state, hidden = snapshot.match.state, asker.view["seat"]
    player = state.players[hidden]
    changed = replace(
        player,
        secret=next(face.id for face in state.deal.faces if face.id != player.secret),
        hand=state.decks[hidden][:5],
    )
    elsewise = replace(
        state,
        players=tuple(changed if seat == hidden else each for seat, each in enumerate(state.players)),
        decks=tuple(deck[::-1] for deck in state.decks),
        unconfirmed=frozenset({player.secret}),
    )
    twin = replace(snapshot, match=replace(snapshot.match, state=elsewise))

    def visitor_of(player):
        with player.client.http.session_transaction(base_url=player.client.base_url) as cookie:
            return Visitor(cookie["device"], player.client is evening.owner)

    for visitor, tv in (
        (visitor_of(other), False),
        (Visitor("watcher", False), False),
        (visitor_of(asker), True),
    ):
        assert room_view(snapshot, visitor, watch_only=tv) == room_view(twin, visitor, watch_only=tv)
    assert room_view(snapshot, visitor_of(asker)) != room_view(twin, visitor_of(asker))


def test_a_guest_gets_the_dealt_tiles_and_no_other_picture(evening):
    host, guest = evening.lobby()
    with evening.services.db.read() as session:
        everyone = {face.image for face in playable_pack(session, evening.pack.id).pack.faces}

    def reachable():
        return {
            each
            for each in everyone
            if guest.client.get(f"/rooms/{host.room_id}/tiles/{each}").status_code == 200
        }

    assert reachable() == set()
    host.does("start")
    evening.waits(host)
    assert reachable() == {face["image"] for face in guest.view["faces"]} < everyone


def test_a_face_removed_for_good_shows_as_a_placeholder(evening):
    me = evening.opens("computer")
    image = me.view["faces"][0]["image"]
    evening.services.images.erase(image)
    assert me.client.get(f"/rooms/{me.room_id}/tiles/{image}").mimetype == "image/svg+xml"


def test_a_room_that_is_not_online_is_the_owners_alone(evening):
    me = evening.opens("local")
    stranger = evening.guest(me)
    assert stranger.client.get(f"/api/rooms/{me.room_id}").status_code == 404
    assert stranger.tries("join", name="Bo").status_code == 404


def test_pass_and_play_shows_the_seat_that_has_to_act(evening):
    device = evening.opens("local", people=["Ada", " "])
    assert [player["name"] for player in device.room["match"]["players"]] == ["Ada", "Player 2"]
    asker = device.view["seat"]
    assert device.plays("question", text="Glasses?")["match"]["view"]["seat"] == 1 - asker
    assert device.plays("answer", yes=False)["match"]["view"]["seat"] == asker


@pytest.mark.parametrize("switches", [["auto_assign", "wrong_guess_loses"], ["new_questions", "shared_deck"]])
def test_the_computer_plays_a_match_to_its_end_and_the_log_replays_it(evening, switches):
    me = evening.opens("computer", configured="1", switches=switches)
    while (view := me.view)["phase"] != "over":
        if 0 not in view["waiting_for"]:
            assert evening.waits(me)
        elif view["phase"] == "choosing":
            me.plays("choose", face=view["faces"][0]["id"])
        elif view["phase"] == "asking":
            me.plays("question", text="Do they wear glasses?")
        elif view["phase"] == "answering":
            me.plays("answer", yes=len(view["history"]) % 3 == 0)
        else:
            me.plays("confirm", down=[])
    state = evening.state(me)
    secret = next(face for face in state.deal.faces if face.id == state.players[1].secret)
    assert {asked.answer for asked in state.history if asked.asker == 0} == {"glasses" in secret.tags}
    with evening.services.db.read() as session:
        assert replay(session, me.room["match"]["id"]).state == state
    turns = me.client.get(f"/api/rooms/{me.room_id}/review").json["turns"]
    assert len(turns) == len(state.history)


def test_the_computer_says_before_a_question_is_spent_that_it_cannot_tell(evening):
    me = evening.opens("computer")
    wait_for_my_turn(evening, me)
    before = me.view
    assert me.does("reading", text="specs?") == {"understood": "wears glasses", "can_tell": True}
    assert me.does("reading", text="xqzzv") == {
        "understood": None,
        "can_tell": False,
        "why_not": "It cannot tell: it does not understand “xqzzv” here.",
    }
    assert me.view == before
    assert me.client.get(f"/api/rooms/{me.room_id}/review").status_code == 400


def test_on_names_alone_the_computer_admits_it_and_marks_its_hunches(evening):
    strangers = add_pack(evening.services.store, "Strangers", tagged=False, seed=2)
    known, me = evening.opens("computer"), evening.opens("computer", pack=strangers.slug)
    assert [
        each.client.get(f"/api/rooms/{each.room_id}/knowledge").json["knows_nothing"] for each in (known, me)
    ] == [False, True]
    while (view := me.view)["phase"] != "asking" or view["turn"] != 0:
        me.plays("answer", yes=True) if view["waiting_for"] == [0] else evening.waits(me)
    me.plays("card", card=view["hand"][0]["id"])
    evening.waits(me)
    assert me.view["history"][-1]["hunch"]


def test_a_finished_match_teaches_the_next_until_the_author_clears_it(evening):
    asker, other = evening.match()
    asker.plays("question", text="Would they hug a tree?")
    secret = other.plays("answer", yes=True)["match"]["view"]["secret"]
    asker.plays("resign")
    with evening.services.db.write() as session:
        yes, no = playable_pack(session, evening.pack.id).played["would they hug a tree"][secret]
        assert yes > no == 0
        assert playable_pack(session, evening.pack.id).played["would they hug a tree"][secret] == (yes, no)
        forget(session, evening.pack.id)
        assert playable_pack(session, evening.pack.id).played == {}


def test_several_servers_fire_a_countdown_and_a_computer_turn_once(evening):
    host = evening.opens("online", configured="1")
    host.sits("Ada", 0)
    host.does("computer", seat=1)
    host.does("start")
    store = evening.services.store
    runners = [
        Runner(RoomStore(store, playable_pack, clock=evening.clock), ComputerPool(store, inline=True))
        for _ in range(4)
    ]
    evening.clock.now += 5
    for expected_moves in (0, 1):
        steps = [runner._work_for(runner._host.snapshot(host.room_id))[0] for runner in runners]
        with ThreadPoolExecutor(4) as threads:
            failures = [threads.submit(step).exception() for step in steps]
        assert failures.count(None) == 1
        assert logged_moves(evening) == expected_moves
    assert evening.state(host).phase is Phase.CHOOSING


def test_a_failed_thought_is_forgotten_though_its_room_is_never_due_again(evening, monkeypatch):
    monkeypatch.setattr(evening.runner, "_think", lambda *_: 1 / 0)
    host = evening.opens("online", configured="1")
    host.sits("Ada", 0)
    host.does("computer", seat=1)
    host.does("start")
    evening.waits(host)
    evening.clock.now += 5
    evening.runner._do_what_is_due()
    evening.runner._computer_threads.shutdown()
    assert list(evening.runner._thoughts) == [host.room_id]
    host.plays("resign")
    evening.clock.now += 5
    evening.runner._do_what_is_due()
    assert not evening.runner._thoughts


def test_the_players_of_a_server_that_died_show_as_away(evening):
    host, guest = evening.lobby()
    Presence(evening.services.rooms).arrive(host.room_id, guest.room["me"])
    evening.services.presence.arrive(host.room_id, host.room["me"])
    evening.clock.now += STALE_SECONDS + 1
    evening.services.presence.renew()
    assert [seat["away"] for seat in host.room["seats"]] == [False, True]


def test_play_is_refused_below_the_minimums(evening):
    draft = add_pack(evening.services.store, "Draft", faces=15, cards=19, seed=3)
    for mode in ("computer", "local", "online"):
        reply = evening.owner.post("/rooms", data={"mode": mode, "pack": draft.slug})
        assert reply.status_code == 400
        assert "1 more face and 1 more card" in reply.text


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=12),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=6,
)
KINDS = ("choose", "card", "question", "face", "guess", "redraw", "answer", "flip", "confirm", "turn", "call")
FIELDS = ("face", "card", "text", "yes", "down", "turn_up", "shout", "reaction_ms", "hunch")


@pytest.mark.parametrize("game", ["judgments", "snap"])
def test_any_move_gives_a_view_or_a_clear_error(evening, game):
    me = evening.opens("local", game=game)

    @given(st.sampled_from(KINDS) | ANY_JSON, st.dictionaries(st.sampled_from(FIELDS), ANY_JSON))
    def sends(kind, fields):
        body = json.dumps(me.move_body(kind, **fields))
        reply = me.client.post(f"/api/rooms/{me.room_id}/moves", data=body, content_type="application/json")
        assert reply.status_code in (200, 400, 409)
        assert reply.json.get("error") or reply.json["match"]

    sends()
