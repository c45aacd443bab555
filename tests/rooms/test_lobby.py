import pytest

from studio.library.packs import bin_pack, discard_pack
from studio.rooms.listing import close_idle_rooms
from studio.rooms.seating import MAX_MEMBERS
from tests.support.studio import add_pack


def names(room):
    return [seat and seat["name"] for seat in room["seats"]]


def test_the_match_begins_when_the_hosts_countdown_ends(evening):
    host, guest = evening.lobby()
    assert host.does("start")["starts_at"] == evening.clock.now + 3
    assert not evening.waits(host, 2.9)
    assert guest.room["stage"] == "lobby"
    evening.waits(host, 0.1)
    assert guest.room["stage"] == "playing"
    assert [player["name"] for player in guest.room["match"]["players"]] == ["Ada", "Bo"]


def test_the_host_cannot_start_until_both_are_seated_and_ready(evening):
    host = evening.opens("online")
    guest = evening.guest(host)
    host.sits("Ada", 0)
    assert "2 players" in host.tries("start").json["error"]
    guest.does("join", name="Bo")
    guest.does("sit", seat=1)
    assert host.tries("start").json["error"] == "Waiting for Bo to be ready."


def test_a_seat_needs_a_name_and_ready_needs_a_seat(evening):
    guest = evening.guest(evening.opens("online"))
    assert guest.tries("sit", seat=0).json["error"] == "Type your name first."
    assert "cannot be empty" in guest.tries("join", name="  ").json["error"]
    guest.does("join", name="Bo")
    assert guest.tries("ready", on=True).json["error"] == "Pick a seat first."
    assert guest.tries("sit", seat=2).json["error"] == "There is no such seat."


def test_a_taken_seat_is_refused_and_moving_frees_the_old_one(evening):
    host = evening.opens("online")
    guest = evening.guest(host)
    host.sits("Ada", 0)
    guest.does("join", name="Bo")
    assert guest.tries("sit", seat=0).status_code == 409
    assert guest.tries("vacate", seat=0).status_code == 403
    assert names(host.does("sit", seat=1)) == [None, "Ada"]


@pytest.mark.parametrize(
    ("action", "body"), [("ready", {"on": False}), ("leave", {}), ("vacate", {"seat": 1})]
)
def test_the_countdown_stops_when_someone_backs_out(evening, action, body):
    host, guest = evening.lobby()
    host.does("start")
    assert guest.does(action, **body)["starts_at"] is None
    assert not evening.waits(host)


def test_the_countdown_stops_when_a_players_last_socket_closes(evening):
    host, guest = evening.lobby()
    presence = evening.services.presence
    tabs = [presence.arrive(host.room_id, guest.room["me"]) for _ in range(2)]
    host.does("start")
    presence.depart(host.room_id, tabs[0])
    assert host.room["starts_at"] and not host.room["seats"][1]["away"]
    presence.depart(host.room_id, tabs[1])
    assert host.room["starts_at"] is None and host.room["seats"][1]["away"]


def test_a_rematch_stopped_by_a_locked_phone_starts_again_when_its_player_is_ready(evening):
    first, second = evening.match()
    first.plays("resign")
    presence = evening.services.presence
    socket = presence.arrive(first.room_id, second.room["me"])
    for player in (first, second):
        player.does("ready", on=True)
    presence.depart(first.room_id, socket)
    assert [seat["ready"] for seat in first.room["seats"]] == [seat["mine"] for seat in first.room["seats"]]
    assert second.does("ready", on=True)["starts_at"]


def test_freeing_a_free_seat_does_not_stop_the_countdown(evening):
    host, _ = evening.lobby(game="snap")
    host.does("start")
    assert evening.guest(host).does("vacate", seat=5)["starts_at"]


def test_a_new_player_can_take_a_seat_in_pass_and_play_but_not_online(evening):
    local = evening.opens("local")
    local.does("stop")
    local.does("vacate", seat=1)
    local.does("companion", seat=1, name="Cleo")
    assert [player["name"] for player in local.does("start")["match"]["players"]] == ["Player 1", "Cleo"]
    online = evening.opens("online")
    online.sits("Ada", 0)
    assert "own device" in online.tries("companion", seat=1, name="Cleo").json["error"]


def test_a_change_of_settings_or_pack_clears_ready(evening):
    other = add_pack(evening.services.store, "Other", seed=1)
    for change in ({"settings": {"wrong_guess_loses": False}}, {"pack": other.slug}):
        host, _ = evening.lobby()
        assert all(seat["ready"] for seat in host.does("settings", settings={"auto_assign": True})["seats"])
        host.does("start")
        room = host.does("settings", **change)
        assert not any(seat["ready"] for seat in room["seats"])
        assert room["starts_at"] is None


def test_a_draft_or_an_unknown_setting_is_refused_and_changes_nothing(evening):
    draft = add_pack(evening.services.store, "Draft", faces=15, seed=1)
    host, _ = evening.lobby()
    before = host.room
    assert "1 more face" in host.tries("settings", pack=draft.slug).json["error"]
    assert "no on-off setting" in host.tries("settings", settings={"jokers": True}).json["error"]
    assert host.room == before


def test_a_pack_deleted_during_the_countdown_is_explained(evening):
    host, guest = evening.lobby()
    host.does("start")
    with evening.services.db.write() as session:
        bin_pack(session, evening.pack.id)
        discard_pack(session, evening.pack.id)
    evening.waits(host)
    assert guest.room["stage"] == "lobby"
    assert "has been deleted" in guest.room["notice"]


def test_a_removed_player_loses_the_match_and_cannot_come_back(evening):
    host, guest = evening.lobby()
    host.does("start")
    evening.waits(host)
    room = host.does("remove", member=guest.room["me"])
    assert room["match"]["view"]["reveal"]["winner"] == 0
    assert names(room) == ["Ada", None]
    assert guest.tries("join", name="Bo again").json["error"] == "The host has removed you from this room."
    assert guest.client.get(f"/rooms/{host.room_id}").status_code == 403


def test_rematches_alternate_who_starts_and_keep_the_score(evening):
    first, second = evening.match()
    starters = []
    for loser in (first, first, second):
        starters.append(first.view["turn"])
        loser.plays("resign")
        assert first.does("ready", on=True)["starts_at"] is None
        assert second.does("ready", on=True)["starts_at"]
        evening.waits(first)
    assert starters in ([0, 1, 0], [1, 0, 1])
    wins = {line["name"]: line["wins"] for line in first.room["standings"]}
    assert wins[second.room["seats"][second.view["seat"]]["name"]] == 2
    assert sorted(wins.values()) == [1, 2]


def test_the_winner_stays_on_and_the_loser_joins_the_back_of_the_queue(evening):
    host, guest = evening.lobby()
    cleo, dev = evening.guest(host), evening.guest(host)
    for watcher, name in ((cleo, "Cleo"), (dev, "Dev")):
        watcher.does("join", name=name)
        watcher.does("queue", on=True)
    host.does("start")
    seated = []
    for loser, ready in ((guest, (host, cleo)), (host, (dev, cleo)), (cleo, (dev, guest))):
        evening.waits(host)
        seated.append(names(loser.plays("resign")))
        for player in ready:
            player.does("ready", on=True)
    assert seated == [["Ada", "Cleo"], ["Dev", "Cleo"], ["Dev", "Bo"]]
    assert host.room["queue"] == [host.room["me"], cleo.room["me"]]


def test_queueing_after_the_match_unseats_only_its_loser(evening):
    loser, winner = evening.match()
    loser.plays("resign")
    for name in ("Cleo", "Dev"):
        late = evening.guest(loser)
        late.does("join", name=name)
        room = late.does("queue", on=True)
    assert sorted(names(room)) == sorted(["Cleo", room["seats"][winner.view["seat"]]["name"]])
    assert room["queue"] == [loser.room["me"], late.room["me"]]


def test_a_full_room_says_so(evening):
    host = evening.opens("online")
    for number in range(MAX_MEMBERS):
        evening.guest(host).does("join", name=f"Guest {number}")
    assert "full" in host.tries("join", name="Late").json["error"]


def test_idle_rooms_expire_and_activity_puts_that_off(evening):
    idle, busy, solo = evening.opens("online"), evening.opens("online"), evening.opens("computer")
    evening.clock.now += 23 * 3600
    busy.does("join", name="Ada")
    evening.clock.now += 2 * 3600
    close_idle_rooms(evening.services.rooms)
    assert "24 idle hours" in idle.room["error"]
    assert busy.room["stage"] == "lobby" and solo.room["stage"] == "playing"
    evening.clock.now += 30 * 86400
    close_idle_rooms(evening.services.rooms)
    assert "error" in solo.room


def test_an_invite_never_names_this_machine_to_itself(evening):
    host = evening.opens("online")
    network = evening.services.network
    network.port, network.find_address = 5757, lambda: "party.test"
    assert host.room["invite"] is None
    assert host.client.get(f"/rooms/{host.room_id}/invite.svg").status_code == 404
    host.client.post("/api/sharing", {"shared": True})
    assert host.room["invite"] == f"http://party.test:5757/rooms/{host.room_id}"
    assert host.client.get(f"/rooms/{host.room_id}/invite.svg").mimetype == "image/svg+xml"
