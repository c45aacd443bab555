"""Copying and moving faces and cards between packs, and undoing that from either of them."""

from random import Random

import pytest

from studio.library.packs import bin_pack, create_pack
from studio.pack import limits
from studio.pack.values import new_id
from tests.support.erasing import erase, files_mentioning, pictures, tables_mentioning, travel
from tests.support.library import act, slugs
from tests.support.people import Photographer
from tests.support.pictures import portrait


class Sender(Photographer):
    """A card's text is its id in the pack where it was written."""

    @property
    def cards(self):
        cards = sorted(self.state["cards"].values(), key=lambda card: card["position"])
        return {card["text"]: card for card in cards}

    @property
    def contents(self):
        return {key: self.state[key] for key in ("details", "faces", "spares", "cards")}

    def write(self, *texts):
        self.post("/cards/many", {"cards": [{"id": text, "text": text} for text in texts]})

    def edit(self, text_now, **details):
        reply = self.client.patch(f"{self.api}/cards?id={self.cards[text_now]['id']}", {"set": details})
        assert reply.status_code == 200

    def send(self, to=None, **order):
        return self.post("/send", {"id": new_id(), "to": to and to.slug} | order)

    def go(self, way):
        reply = self.post(f"/{way}")
        assert reply.status_code == 200, reply.json
        return reply.json["note"]


@pytest.fixture
def packs(store, owner):
    with store.db.write() as session:
        here, there = (Sender(owner, create_pack(session, name).slug) for name in ("Here", "There"))
    here.write("Hums", "Naps", "Snores")
    there.write("Bakes")
    return here, there


def texts(*packs):
    return ["".join(text[0] for text in pack.cards) for pack in packs]


@pytest.mark.parametrize("move", [False, True])
@pytest.mark.parametrize("undoer", [0, 1])
@pytest.mark.parametrize("redoer", [0, 1])
def test_one_undo_in_either_pack_puts_both_back(packs, move, undoer, redoer):
    here, there = packs
    here.edit("Hums", rating="cheeky", suits=["tired"])
    before = here.contents, there.contents
    assert here.send(there, cards=["Naps", "Hums"], move=move).json["summary"] == "2 cards"
    assert texts(here, there) == ["S" if move else "HNS", "BHN"]
    assert (there.cards["Hums"]["rating"], there.cards["Hums"]["suits"]) == ("cheeky", ["tired"])
    after = here.contents, there.contents
    packs[undoer].go("undo")
    assert (here.contents, there.contents) == before
    packs[redoer].go("redo")
    assert (here.contents, there.contents) == after


def test_an_undo_spares_what_was_edited_in_the_other_pack(packs):
    here, there = packs
    here.send(there, cards=["Hums", "Naps"], move=True)
    there.edit("Naps", rating="adult")
    assert here.go("undo") == "1 was edited in “There”, so it stays there too."
    assert texts(here, there) == ["HNS", "BN"]
    here.go("redo")
    assert texts(here, there) == ["S", "BHN"]


def test_an_undo_in_the_target_returns_cards_to_their_places_among_later_edits(packs):
    here, there = packs
    here.send(there, cards=["Hums", "Naps"], move=True)
    here.write("Knits", "naps!")
    there.go("undo")
    assert texts(here, there) == ["HSKn", "B"]


@pytest.mark.parametrize("move", [False, True])
def test_a_toasts_undo_keeps_later_edits_and_can_itself_be_undone(packs, move):
    here, there = packs
    step = here.send(there, cards=["Hums"], move=move).json["step"]
    here.write("Knits")
    there.write("Rows")
    assert here.post("/reverse", {"id": step}).json["label"].endswith("1 card to “There”")
    assert texts(here, there) == ["HNSK", "BR"]
    assert here.post("/reverse", {"id": step}).json["label"] is None
    here.go("undo")
    assert texts(here, there) == ["NSK" if move else "HNSK", "BHR"]


def test_a_redo_sends_again_when_the_target_has_forgotten(packs):
    here, there = packs
    here.send(there, cards=["Hums"], move=True)
    here.go("undo")
    there.write("Rows")
    here.go("redo")
    assert texts(here, there) == ["NS", "BRH"]
    there.go("undo")
    assert texts(here, there) == ["HNS", "BR"]


def test_repeats_and_cards_above_the_audience_stay_behind(packs):
    here, there = packs
    there.write("hums…")
    there.client.patch(there.api, {"set": {"audience": "family"}})
    here.edit("Naps", rating="adult")
    reply = here.send(there, cards=["Hums", "Naps", "Snores", "gone"], move=True).json
    assert reply["left_behind"] == "1 is there already, and 1 is rated above its family audience"
    assert (reply["sent"], texts(here, there)) == (["Snores"], ["HN", "BhS"])
    assert here.send(there, cards=["Hums"]).json["error"] == "Nothing to copy to “There”: 1 is there already."


def test_limits_refuse_the_whole_of_a_move_or_of_its_undo(packs, monkeypatch):
    here, there = packs
    monkeypatch.setattr(limits, "MAX_CARDS", 3)
    refused = here.send(there, cards=["Hums", "Naps", "Snores"], move=True)
    assert refused.json["error"].endswith("“There” has room for 2 more, not 3.")
    here.send(there, cards=["Hums"], move=True)
    here.write("Knits")
    assert there.post("/undo").json["error"].startswith("In “Here”: A pack can have 3 cards at most.")
    assert texts(here, there) == ["NSK", "BH"]


def test_a_new_pack_is_made_once_and_goes_to_the_bin_with_the_undo(packs, store):
    here, _ = packs
    for _ in range(2):
        reply = here.send(id="twice", new="Lazy", cards=["Naps"], move=True).json
        assert (reply["to"]["slug"], reply["summary"]) == ("lazy", "1 card")
    assert "has gone to the bin" in here.go("undo")
    assert (slugs(store, binned=True), texts(here)) == (["lazy"], ["HNS"])
    here.go("redo")
    assert texts(here, Sender(here.client, "lazy")) == ["HS", "N"]


@pytest.mark.parametrize(
    ("order", "error"),
    [
        ({"to": "here"}, "Choose another pack"),
        ({"to": "nowhere"}, "There is no pack"),
        ({}, "Say which pack"),
        ({"new": " "}, "cannot be empty"),
        ({"new": "Empty", "cards": ["gone\0"]}, "no longer in this pack"),
    ],
)
def test_a_bad_order_changes_nothing(packs, store, order, error):
    here, there = packs
    assert error in here.post("/send", {"id": "a", "cards": ["Hums"], "move": True} | order).json["error"]
    assert (texts(here, there), sorted(slugs(store))) == (["HNS", "B"], ["here", "there"])


def test_undo_outlasts_the_other_pack_and_redo_does_not(packs, owner):
    here, there = packs
    here.send(there, cards=["Hums"], move=True)
    for path in ("/packs/there/delete", "/bin/there/discard"):
        owner.post(path)
    assert "deleted for ever" in here.go("undo")
    assert "nowhere to put them" in here.post("/redo").json["error"]
    assert texts(here) == ["HNS"]


@pytest.mark.parametrize("first", ["faces", "cards"])
def test_marks_meet_again_whichever_moves_first(packs, first):
    here, there = packs
    [dot] = here.add(portrait(1), "Dot.jpg")
    there.add(portrait(2), "Dot.jpg")
    here.edit("Hums", marks={dot: True})
    for kind in sorted(("faces", "cards"), key=lambda kind: kind != first):
        here.send(there, move=True, **{kind: [dot, "Hums"]})
    assert there.names == ["Dot", "Dot 2"]
    assert there.cards["Hums"]["marks"] == {there.faces[1]["id"]: True}
    there.write("Rows")
    assert [here.go("undo"), here.go("undo")] == ["", ""]
    assert (there.names, texts(there), here.cards["Hums"]["marks"]) == (["Dot"], ["BR"], {dot: True})


def test_a_person_moves_with_their_spare_photos_and_comes_back_whole(packs, scripted_sface):
    here, there = packs
    for who in (0, 0, 1):
        here.snap(who)
    before, moving = here.contents, here.faces[0]["id"]
    here.send(there, faces=[moving], move=True)
    [face], [spare] = there.faces, there.state["spares"].values()
    assert (spare["person"], there.who(spare), len(here.faces), here.state["spares"]) == (
        face["id"],
        0,
        1,
        {},
    )
    there.write("Rows")
    here.go("undo")
    assert (here.contents, there.faces, there.state["spares"]) == (before, [], {})


@pytest.mark.parametrize("move", [False, True])
@pytest.mark.parametrize("asked_in", [0, 1])
def test_remove_for_good_finds_every_photo_of_someone_who_was_sent(
    packs, store, scripted_sface, move, asked_in
):
    here, there = packs
    [face] = here.snap(0, name="Zebedee.jpg")
    had = pictures(here, face)
    here.replace(face, portrait(7))
    here.snap(0)
    here.snap(1, name="Other.jpg")
    sent = [row["id"] for row in here.faces if row["name"] != "Other"]
    if len(sent) > 1:
        here.does("merge", ids=sent)
    rows = [*here.state["spares"].values(), here.faces[0]]
    had |= {row[column] for row in rows for column in ("image", "photo")}
    assert len(had) == 6
    here.send(there, faces=[face], move=move)

    erase(packs[asked_in], there.faces[0]["id"] if asked_in else face)
    assert (here.names, there.names, there.state["spares"]) == (["Other"], [], {})
    assert files_mentioning(store, *had) == tables_mentioning(store, "Zebedee", *had) == []
    for way in ("undo", "redo"):
        assert {name for pack in packs for names in travel(pack, way) for name in names} <= {"Other"}


@pytest.mark.parametrize("seed", range(4))
def test_no_mix_of_moves_and_undos_loses_a_card_or_repeats_one(packs, seed):
    chance = Random(seed)
    floors = [pack.state["history"]["undo"] for pack in packs]
    for turn in range(40):
        side = chance.randrange(2)
        pack, other, action = (
            packs[side],
            packs[1 - side],
            chance.choice(["send", "undo", "undo", "redo", "edit"]),
        )
        ids = list(pack.state["cards"])
        if action == "send" and ids:
            pack.send(other, cards=chance.sample(ids, min(2, len(ids))), move=chance.random() < 0.8)
        elif action == "edit":
            pack.client.patch(pack.api, {"set": {"description": f"Turn {turn}"}})
        elif action != "send" and (label := pack.state["history"][action]) and label != floors[side]:
            assert pack.post(f"/{action}").status_code in (200, 409)
        assert set("".join(texts(*packs))) == set("HNSB")
        assert all(len(each.cards) == len(each.state["cards"]) for each in packs)


def test_marks_made_for_an_old_joke_do_not_follow_a_face_onto_the_new_one(packs):
    here, there = packs
    [face] = here.add(portrait(1), "Dot.jpg")
    here.edit("Hums", marks={face: True})
    here.edit("Hums", text="Owns a yacht")
    there.write("Owns a yacht")
    assert here.send(there, faces=[face]).status_code == 200
    assert there.cards["Owns a yacht"]["marks"] == {}


def test_an_undo_or_redo_says_when_it_sends_cards_into_the_bin(packs, store):
    here, there = packs
    here.send(there, cards=["Hums"], move=True)
    act(store, there.slug, bin_pack)
    assert here.go("undo") == ""
    assert here.go("redo") == "They went to “There”, which is in the bin."
