"""Matches forget a person who is removed for good, and a pack that is deleted for ever."""

import re

import pytest

from studio.pack.limits import MAX_CARD_CHARS
from studio.pack.mentions import Mentions
from studio.rooms import learning
from studio.rooms.matches import replay
from studio.storage.backup_records import record_backup
from tests.support.erasing import duplicate, erase, files_mentioning, plan, tables_mentioning
from tests.support.faces import Author, empty_pack
from tests.support.studio import add_pack

NAME, BIO = "Zebedee", "Keeps ferrets."


@pytest.fixture
def author(evening, store):
    """A pack of sixteen, so that every match deals f0."""
    evening.pack = add_pack(store, "Friends", seed=1, faces=16, cards=24)
    author = Author(evening.owner, evening.pack.slug)
    author.change("f0", name=NAME, bio=BIO)
    return author


def take_turn(asker, answerer, text, down):
    asker.plays("question", text=text)
    answerer.plays("answer", yes=True)
    asker.plays("confirm", down=down)


def lessons(evening):
    with evening.services.db.read() as session:
        return learning.played(session, evening.pack.id)


def test_an_open_match_changes_at_once_and_plays_on(evening, author, store):
    first, second = evening.match()
    tile = author.face("f0")["image"]
    take_turn(first, second, "Taller than zebedee?".ljust(MAX_CARD_CHARS, "?"), ["f0", "f1"])
    woken, version = [], first.room["version"]
    evening.services.rooms.feed.listen(woken.append)

    erase(author, "f0")
    assert (woken, first.room["version"] > version) == ([first.room_id], True)
    assert not re.search(f"{NAME}|{BIO}|{tile}", str([first.room, second.room]), re.I)
    [removed] = [face for face in second.view["faces"] if face["id"] == "f0"]
    picture = second.client.get(f"/rooms/{second.room_id}/tiles/{removed['image']}")
    assert (removed["name"], picture.mimetype) == ("Removed", "image/svg+xml")
    take_turn(second, first, "Does this person hum?", ["f0", "f2"])
    first.plays("resign")
    assert lessons(evening)["does this person hum"].keys() == {f"f{n}" for n in range(1, 16)}
    assert tables_mentioning(store, NAME, BIO, tile) == files_mentioning(store, NAME, BIO, tile) == []


def test_past_matches_lessons_and_the_computers_evidence_forget_them(evening, author, store):
    card = next(iter(author.state["cards"]))
    marked = author.client.patch(
        f"{author.api}/cards?id={card}", {"set": {"marks": {"f0": True, "f1": False}}}
    )
    assert marked.status_code == 200
    first, second = evening.match()
    take_turn(first, second, f"Is this person {NAME}’s friend?", ["f1"])
    take_turn(second, first, "Does this person hum?", ["f0"])
    first.plays("guess", face="f0")
    past, ended = first.room["match"]["id"], evening.state(first)
    solo = evening.opens("computer")
    assert {"lessons", "matches", "moves"} <= set(tables_mentioning(store, NAME))

    erase(author, "f0")
    assert tables_mentioning(store, NAME, BIO, "'f0': ") == []
    assert author.state["cards"][card]["marks"] == {"f1": False}
    assert [len(faces) for faces in lessons(evening).values()] == [15]
    with store.db.read() as session:
        again = replay(session, past).state
    assert (again.winner, again.players, again.step) == (ended.winner, ended.players, ended.step)
    if solo.view["turn"] == 0:
        solo.plays("question", text="Does this person hum?")
    step = solo.view["step"]
    evening.waits(solo)
    assert solo.view["step"] > step


def test_their_name_goes_though_their_picture_is_spared(evening, author, store):
    player = evening.opens("local")
    spare = [each["id"] for each in plan(author, "f0")["pictures"]]
    erase(author, "f0", spare=spare)
    assert NAME not in str(player.room)
    assert tables_mentioning(store, NAME) == []


def test_printed_rules_that_name_them_are_counted(evening, author):
    assert plan(author, "f0")["printed_words"] == 0
    author.client.patch(f"{author.api}/printed-words", {"set": {"twist_1": f"{NAME} deals.", "red": "Rot"}})
    assert plan(author, "f0")["printed_words"] == 1


def test_cards_that_name_them_are_counted_and_blanked_in_matches_only(evening, author, store):
    author.post("/cards", {"id": "owes", "text": f"This person owes {NAME} money."})
    evening.opens("computer")
    assert erase(author, "f0")["cards"] == 1
    assert tables_mentioning(store, NAME) == ["cards", "edits"]
    assert NAME not in author.state["history"]["undo"]


def test_snap_loses_them_too_and_two_placeholders_differ(evening, author, store):
    player = evening.opens("computer", game="snap")
    ids = {face["image"]: face["id"] for face in author.faces}
    for face in player.view["ranks"][:2]:
        erase(author, ids[face["image"]])
    assert [face["name"] for face in player.view["ranks"][:2]] == ["Removed", "Removed 2"]


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("Dot", "Dot's hat, Dotty and a dot", "…'s hat, Dotty and a …"),
        ("J. (Jo)", "Is it J. (Jo)?", "Is it …?"),
        ("小明", "他比小明高吗", "他比…高吗"),
        ("Strauß", "strauss", "…"),
    ],
)
def test_only_whole_names_are_blanked(name, text, left):
    assert (Mentions([name]).blanked(text), Mentions([]).blanked(text)) == (left, text)


def test_delete_for_ever_closes_its_matches_and_says_so(evening, store, owner):
    author = Author(owner, evening.pack.slug)
    joke, tiles = next(iter(author.state["cards"].values()))["text"], set(store.images)
    solo, (host, _) = evening.opens("computer"), evening.match()
    record_backup(store, "before.snapbackup", tiles)
    owner.post(f"/packs/{author.slug}/delete")
    assert "2 open matches will be closed." in owner.get("/bin").text

    said = owner.get(owner.post(f"/bin/{author.slug}/discard").location).text
    assert "Closed 2 open matches." in said and "before.snapbackup" in said
    assert "has closed" in solo.room["error"] and "has closed" in host.room["error"]
    assert (list(store.images), tables_mentioning(store, joke, *tiles)) == ([], [])
    assert files_mentioning(store, joke) == []


def test_a_room_that_moved_on_and_a_copy_keep_what_is_theirs(evening, store, owner):
    author = Author(owner, evening.pack.slug)
    copy, tiles = duplicate(store, author), set(store.images)
    player = evening.opens("local")
    player.plays("resign")
    player.does("settings", pack=copy.slug, settings={})
    player.does("start")
    owner.post(f"/packs/{author.slug}/delete")
    owner.post("/bin/empty")
    assert (player.room["stage"], set(store.images)) == ("playing", tiles)
    assert tables_mentioning(store, f"'{evening.pack.id}'") == []


def test_emptying_the_bin_deletes_only_the_packs_that_it_showed(store, owner):
    shown, later = (empty_pack(store, name).slug for name in ("Shown", "Later"))
    owner.post(f"/packs/{shown}/delete")
    form = re.search(r'action="/bin/empty".*?</form>', owner.get("/bin").text, re.S)[0]
    fields = {"shown": re.findall(r'name="shown" value="([^"]+)"', form)}
    owner.post(f"/packs/{later}/delete")
    for said in ("Deleted 1 pack for ever.", "had already left the bin"):
        page = owner.get(owner.post("/bin/empty", data=fields).location).text
        assert said in page and "Restore Later" in page
