import re
from dataclasses import replace

import pytest

from studio.library.cards import change_card, delete_cards
from studio.library.contents import load_pack
from studio.library.faces import delete_faces
from studio.rooms.room_store import PlayablePack
from studio.web.views.second_start import open_trial
from tests.support.packs import make_pack
from tests.support.rooms import Player
from tests.support.studio import add_pack


@pytest.fixture
def strangers(evening):
    return add_pack(evening.services.store, "Strangers", faces=24, cards=40, tagged=False, seed=2)


@pytest.fixture
def me(evening, strangers):
    return evening.opens("computer", pack=strangers.slug, ask_first="1")


def path_of(player):
    return f"boards/{player.room['offer']}"


def board_of(player):
    return player.client.get(f"/api/rooms/{player.room_id}/{path_of(player)}").json


def stored(evening, row):
    with evening.services.store.db.read() as session:
        return load_pack(session, row.id)


def teach(player):
    """Card n fits the faces whose place on the board has bit n % 4 set."""
    board, taught = board_of(player), {}
    for number, card in enumerate(board["cards"]):
        taught[card["id"]] = [face["id"] for at, face in enumerate(board["faces"]) if at >> number % 4 & 1]
        player.does(f"{path_of(player)}/marks", card=card["id"], fits=taught[card["id"]])
    return board, taught


def test_nothing_is_dealt_until_the_offer_is_answered(evening, me):
    assert (me.room["stage"], me.room["match"]) == ("lobby", None)
    assert not evening.waits(me)
    board = board_of(me)
    assert (len(board["faces"]), len(board["cards"]), board["strangers"]) == (16, 12, True)
    assert not any(card["known"] for card in board["cards"])
    offer = me.room["offer"]
    assert me.does("start")["offer"] == offer


def test_the_board_that_was_taught_is_played_with_what_was_taught(evening, me):
    board, taught = teach(me)
    assert {card["id"]: card["fits"] for card in board_of(me)["cards"] if card["known"]} == taught
    me.does(f"{path_of(me)}/deal")
    dealt = evening.state(me).deal
    assert [face.id for face in dealt.faces] == [face["id"] for face in board["faces"]]
    assert {card.id for card in dealt.cards} == taught.keys() == set(dealt.shuffles[0])
    answers = 0
    while answers < 3:
        view = me.view
        if view["waiting_for"] != [0]:
            evening.waits(me)
        elif view["phase"] == "asking":
            card = view["hand"][0]["id"]
            me.plays("card", card=card)
            evening.waits(me)
            asked = me.view["history"][-1]
            assert (asked["answer"], asked["hunch"]) == (dealt.secrets[1] in taught[card], False)
            answers += 1
        elif view["phase"] == "answering":
            me.plays("answer", yes=True)
        else:
            me.plays("confirm", down=[])


def test_teaching_keeps_the_marks_of_other_faces_and_judges_no_more_of_them(evening, strangers, me):
    board = board_of(me)
    card, shown = board["cards"][0]["id"], [face["id"] for face in board["faces"]]
    other, unjudged, *_ = (face.id for face in stored(evening, strangers).faces if face.id not in shown)
    with evening.services.store.db.write() as session:
        change_card(session, strangers.id, card, {"marks": {other: True}})
    me.does(f"{path_of(me)}/marks", card=card, fits=[shown[0], unjudged])
    marks = next(each.marks for each in stored(evening, strangers).cards if each.id == card)
    assert marks == dict.fromkeys(shown, False) | {shown[0]: True, other: True}


def test_a_card_that_was_rewritten_can_be_taught(evening, strangers, me):
    board = board_of(me)
    card, face = board["cards"][0]["id"], board["faces"][0]["id"]
    for change in ({"marks": {face: False}}, {"text": "Owns a haunted kettle"}):
        with evening.services.store.db.write() as session:
            change_card(session, strangers.id, card, change)
    me.does(f"{path_of(me)}/marks", card=card, fits=[face])
    taught = board_of(me)["cards"][0]
    assert (taught["text"], taught["fits"], taught["known"]) == ("Owns a haunted kettle", [face], True)


def test_picks_are_refused_for_a_joke_or_a_board_that_changed_under_the_teacher(evening, strangers, me):
    board = board_of(me)
    card, face = board["cards"][0]["id"], board["faces"][0]["id"]
    for edit in (
        lambda session: change_card(session, strangers.id, card, {"text": "Owns a haunted kettle"}),
        lambda session: delete_faces(session, strangers.id, [board["faces"][1]["id"]]),
    ):
        seen = board_of(me)["cards"][0]["stamp"]
        with evening.services.store.db.write() as session:
            edit(session)
        assert me.tries(f"{path_of(me)}/marks", card=card, stamp=seen, fits=[face]).status_code == 409
    assert not any(each.marks for each in stored(evening, strangers).cards)
    me.does(f"{path_of(me)}/marks", card=card, stamp=board_of(me)["cards"][0]["stamp"], fits=[face])
    assert board_of(me)["cards"][0]["fits"] == [face]


def test_a_rematch_asks_again_unless_the_pack_was_played_anyway(evening, me):
    me.does(f"{path_of(me)}/deal")
    me.plays("resign")
    assert me.does("start")["match"] is None
    me.does(f"{path_of(me)}/deal", decline=True)
    me.plays("resign")
    assert me.does("start")["stage"] == "playing"
    me.plays("resign")
    me.does("settings", pack=add_pack(evening.services.store, "Others", tagged=False, seed=3).slug)
    assert me.does("start")["offer"]


def test_a_second_tab_or_press_deals_and_teaches_nothing(me):
    path, card = path_of(me), board_of(me)["cards"][0]["id"]
    assert me.tries(f"{path}/marks", card="no such card", fits=[]).status_code == 409
    match = me.does(f"{path}/deal")["match"]["id"]
    assert (
        me.tries(f"{path}/deal").status_code
        == me.tries(f"{path}/marks", card=card, fits=[]).status_code
        == 409
    )
    assert me.room["match"]["id"] == match


def test_what_was_deleted_meanwhile_is_made_up_from_the_pack(evening, strangers, me):
    board = board_of(me)
    faces, cards = ([each["id"] for each in board[kind]] for kind in ("faces", "cards"))
    with evening.services.store.db.write() as session:
        delete_faces(session, strangers.id, faces[:2])
        delete_cards(session, strangers.id, cards[:1])
    me.does(f"{path_of(me)}/deal")
    dealt = evening.state(me).deal
    dealt_faces, dealt_cards = {face.id for face in dealt.faces}, {card.id for card in dealt.cards}
    assert (len(dealt_faces), dealt_faces & set(faces)) == (16, set(faces[2:]))
    assert (len(dealt_cards), dealt_cards & set(cards)) == (12, set(cards[1:]))
    assert dealt_faces.issuperset(dealt.secrets)


def test_there_is_no_offer_on_a_known_pack_between_people_or_to_a_program(evening, strangers):
    rooms = (
        evening.opens("computer", ask_first="1"),
        evening.opens("local", pack=strangers.slug, ask_first="1"),
        evening.opens("computer", pack=strangers.slug),
    )
    assert [(each.room["stage"], each.room["offer"]) for each in rooms] == [("playing", None)] * 3


def test_online_only_the_host_teaches_and_the_player_may_deal(evening, strangers):
    host = evening.opens("online", pack=strangers.slug, ask_first="1")
    player, watcher = evening.guest(host), evening.guest(host)
    host.does("computer")
    watcher.does("join", name="Cy")
    player.sits("Bo", 1)
    assert host.does("start")["starts_at"] is None
    path = path_of(player)
    assert player.client.get(f"/api/rooms/{host.room_id}/{path}").status_code in (401, 403)
    assert player.tries(f"{path}/marks", card="c0", fits=[]).status_code in (401, 403)
    assert watcher.tries(f"{path}/deal").status_code == 403
    assert player.does("ready", on=False)["offer"] is None
    player.does("ready", on=True)
    assert player.does(f"{path}/deal")["stage"] == "playing"


def test_a_trial_deals_at_once_and_can_be_given_up_for_a_lesson(evening, strangers):
    me = Player(evening.owner, open_trial(evening.services.rooms, strangers.id).rpartition("/")[2])
    assert (me.room["stage"], me.room["asks_first"]) == ("playing", False)
    first = me.room["match"]["id"]
    room = me.does("boards", match=first)
    assert room["offer"] and not any(line["played"] for line in room["standings"])
    assert me.tries("boards", match=first).status_code == 409
    second = me.does(f"{path_of(me)}/deal")["match"]["id"]
    assert me.tries("boards", match=first).status_code == 409
    assert me.room["match"]["id"] == second


@pytest.mark.parametrize(("tagged_faces", "tagged_cards"), [(True, True), (True, False), (False, False)])
def test_a_trial_is_told_what_the_set_up_page_would_have_said(evening, tagged_faces, tagged_cards):
    rooms = evening.services.rooms
    pack = replace(make_pack(tagged=tagged_faces, seed=5), cards=make_pack(tagged=tagged_cards).cards)
    rooms.loose_packs[pack.id] = PlayablePack(pack, slug=None)
    reply = evening.owner.get(f"/api{open_trial(rooms, pack.id)}/familiarity")
    assert reply.json == {"too_little": not tagged_cards, "strangers": not tagged_faces}


def test_a_pack_that_is_played_from_a_file_can_be_taught(evening):
    rooms, pack = evening.services.rooms, make_pack(tagged=False, seed=5)
    rooms.loose_packs[pack.id] = PlayablePack(pack, slug=None)
    me = Player(evening.owner, open_trial(rooms, pack.id).rpartition("/")[2])
    me.does("boards", match=me.room["match"]["id"])
    _, taught = teach(me)
    me.does(f"{path_of(me)}/deal")
    dealt = evening.state(me).deal
    assert {card.id: {face for face, fits in card.marks.items() if fits} for card in dealt.cards} == {
        card: set(faces) for card, faces in taught.items()
    }


@pytest.mark.parametrize("path", ["/", "/play", "/packs/test-pack/faces"])
def test_every_form_that_opens_a_room_asks_first(evening, path):
    forms = re.findall(r'<form[^>]*action="/rooms".*?</form>', evening.owner.get(path).text, re.DOTALL)
    assert forms and all('name="ask_first"' in form for form in forms)
