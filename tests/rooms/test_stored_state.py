"""A room's stored state and move log: their versions, their bounds, and rows that change under a server."""

import json
from dataclasses import fields

import pytest
from sqlalchemy import delete, event, select, update

from studio.playable import playable_pack
from studio.rooms import matches, play, room
from studio.rooms.learning import played
from studio.rooms.matches import replay
from studio.rooms.room import Room, UnreadableRoom
from studio.rooms.room_store import RoomStore
from studio.storage.rows import MatchRow, MoveRow, RoomRow


def state_of(evening, player):
    with evening.services.db.read() as session:
        return session.get_one(RoomRow, player.room_id).state


def write(evening, *statements):
    with evening.services.db.write() as session:
        for statement in statements:
            session.execute(statement)


def store_state(evening, player, state):
    write(evening, update(RoomRow).filter_by(id=player.room_id).values(state=state))


def log_numbers(evening):
    with evening.services.db.read() as session:
        return session.scalars(select(MoveRow.number).order_by(MoveRow.number)).all()


def another_server(evening):
    return RoomStore(evening.services.store, playable_pack, clock=evening.clock)


def flipping(evening):
    asker, other = evening.match()
    asker.plays("question", text="Hat?")
    other.plays("answer", yes=True)
    return asker, [face["id"] for face in asker.view["faces"]]


def test_state_is_versioned_and_loads_alike_without_its_version(evening):
    asker, _ = evening.match()
    asker.plays("resign")
    state = state_of(evening, asker)
    loaded = Room.from_json(state)
    assert loaded == evening.services.rooms.snapshot(asker.room_id).room
    assert loaded.to_json() == state
    assert state.pop("format") == room.FORMAT
    assert Room.from_json(state) == loaded


def test_the_schema_has_every_field_and_a_copy_shares_nothing_that_changes(evening):
    for schema in room._RecordSchema.__subclasses__():
        assert set(schema().fields) == {each.name for each in fields(schema.record)}
    assert set(room._SCHEMA.fields) == {"format", *(each.name for each in fields(Room))}
    asker, _ = evening.match()
    asker.plays("resign")
    original = Room.from_json(state_of(evening, asker))
    copy = original.copy()
    assert copy == original
    for each in fields(Room):
        if isinstance(value := getattr(original, each.name), list | dict):
            assert getattr(copy, each.name) is not value
    for name in ("members", "standings"):
        assert all(getattr(copy, name)[key] is not value for key, value in getattr(original, name).items())


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"format": room.FORMAT + 1, "novelty": 1}, "newer version"),
        ({"seats": [{"name": 3}]}, "damaged ('seats')"),
        ({"stage": "limbo"}, "damaged ('stage')"),
    ],
)
def test_a_room_that_cannot_be_read_says_why_and_harms_no_other(evening, change, complaint):
    bad, good = evening.opens("computer"), evening.opens("computer")
    state = state_of(evening, bad) | change
    store_state(evening, bad, state)
    assert complaint in bad.room["error"]
    assert complaint in bad.tries("stop").json["error"]
    home = evening.owner.get("/").text
    assert good.room_id in home and bad.room_id not in home
    assert state_of(evening, bad) == state


@pytest.mark.parametrize("state", [None, [], "room", {}, {"format": "1"}])
def test_anything_else_is_refused_as_damaged(state):
    with pytest.raises(UnreadableRoom, match="damaged"):
        Room.from_json(state)


@pytest.mark.parametrize("setup", [{}, {"players": [], "deal": {"format": 99}}])
def test_a_match_that_cannot_be_replayed_ends_and_its_room_plays_on(evening, setup):
    me = evening.opens("computer", configured="1")
    write(evening, update(MatchRow).values(setup=setup))
    assert (me.room["stage"], me.room["match"]) == ("lobby", None)
    assert "could not be read" in me.room["notice"]
    assert evening.owner.get("/").status_code == 200
    assert evening.waits(me)
    with evening.services.db.read() as session:
        assert session.get_one(RoomRow, me.room_id).due_at is None
    assert me.does("start")["stage"] == "playing"


def test_every_server_notices_a_rewritten_setup(evening):
    me, other = evening.opens("local"), another_server(evening)
    me.plays("question", text="Hat?")
    other.snapshot(me.room_id)
    with evening.services.db.write() as session:
        row = session.scalars(select(MatchRow)).one()
        row.setup = json.loads(
            json.dumps(row.setup).replace(json.dumps(me.view["faces"][0]["name"]), '"Gone"')
        )
    assert me.view["faces"][0]["name"] == "Gone"
    assert other.snapshot(me.room_id).match.state.deal.faces[0].name == "Gone"


def test_every_server_notices_a_log_that_was_restored_and_played_differently(evening):
    me, other = evening.opens("local"), another_server(evening)
    backed_up = state_of(evening, me)
    me.plays("question", text="Hat?")
    other.snapshot(me.room_id)
    write(evening, delete(MoveRow))
    store_state(evening, me, backed_up)
    assert me.view["history"] == []
    me.plays("question", text="Beard?")
    assert [asked.text for asked in other.snapshot(me.room_id).match.state.history] == ["Beard?"]


def test_the_server_that_dealt_a_match_never_replays_it(evening, monkeypatch):
    monkeypatch.setattr(matches, "replay", lambda *_: pytest.fail("It was replayed."))
    me = evening.opens("local")
    me.plays("question", text="Hat?")
    assert len(me.view["history"]) == 1


def test_a_move_reads_nothing_after_its_commit(evening):
    me, steps = evening.opens("local"), []
    body = me.move_body("question", text="Hat?")
    for name in ("begin", "commit"):
        event.listen(evening.services.db.engine, name, lambda _, name=name: steps.append(name))
    reply = me.does("moves", **body)
    assert steps == ["begin", "commit"]
    assert reply == me.room


def test_endless_flips_keep_the_log_short_and_change_nothing_else(evening):
    (asker, faces), other = flipping(evening), another_server(evening)
    bodies = []
    for number in range(3 * play.KEPT_DRAFTS):
        bodies.append(asker.move_body("flip", down=[faces[number % 16]]))
        asker.does("moves", **bodies[-1])
        if number % 40 == 0:
            assert other.snapshot(asker.room_id).match.state == evening.state(asker)
    assert len(log_numbers(evening)) == 2 + play.KEPT_DRAFTS
    assert asker.does("moves", **bodies[-play.KEPT_DRAFTS])["match"]["view"]["down"] == [faces[15]]
    evening.services.rooms = another_server(evening)
    asker.plays("flip", down=faces[:3])
    assert len(log_numbers(evening)) == 2 + play.KEPT_DRAFTS
    asker.plays("confirm", down=faces[:2])
    match_id = asker.plays("resign")["match"]["id"]
    with evening.services.db.read() as session:
        assert replay(session, match_id).state == evening.state(asker)
        noes = {face for face, (_, no) in played(session, evening.pack.id)["hat"].items() if no}
    assert noes == set(faces[:2])


def test_a_match_that_reaches_the_limit_of_moves_stops_and_says_why(evening, monkeypatch):
    monkeypatch.setattr(play, "MOST_MOVES", 3)
    asker, faces = flipping(evening)
    stopped = asker.plays("flip", down=faces[:1])
    assert (stopped["stage"], stopped["match"]) == ("lobby", None)
    assert "3 moves" in stopped["notice"]
