"""ask, report, simulate and models."""

import pytest

from studio.library.transfer import stored_pack
from studio.pack.fits import card_fits
from studio.pack.text import repeat_key
from studio.storage.rows import LessonRow
from tests.support.studio import add_pack


@pytest.fixture
def tagged(store):
    return stored_pack(store, add_pack(store, "Tagged").slug)


@pytest.fixture
def names(store):
    return stored_pack(store, add_pack(store, "Names", tagged=False, seed=1).slug)


def test_ask_answers_for_every_face(cli, tagged):
    reply = cli("ask", "tagged", "are they not wearing specs?", "--json").json
    assert list(reply) == ["understood", "answers"] and "glasses" in reply["understood"]
    assert reply["answers"] == {face.id: "glasses" not in face.tags for face in tagged.faces}
    assert "Yes (1): Dot\n" in cli("ask", "tagged", "is it Dot?").out


@pytest.mark.parametrize("question", ["Do they wear glasses?", "qwfp zxcv?"])
def test_a_hunch_is_no_answer(cli, names, question):
    assert cli("ask", "names", question, "--json").json["answers"] == {face.id: None for face in names.faces}
    assert "studio models get siglip" in cli("ask", "names", question).out


def test_ask_goes_by_earlier_matches_and_then_the_photos(cli, store, names, scripted_photo_judge):
    question = "Do they wear glasses?"
    scripted_photo_judge.tags = {"f0": ("glasses",), "f1": ("glasses",)}
    with store.db.write() as session:
        about = {"pack_id": names.id, "question_key": repeat_key(question), "question": question}
        session.add(LessonRow(**about, face_id="f0", yes=0, no=2))
    answers = cli("ask", "names", question, "--json").json["answers"]
    assert answers == {face.id: face.id == "f1" for face in names.faces}
    assert "Going by earlier matches and the photos." in cli("ask", "names", question).out


def test_a_sensitive_question_never_reaches_the_photos(cli, names, scripted_photo_judge):
    assert "never judges" in cli("ask", "names", "Is this person a criminal?").out
    for question in ("Is he a Methodist?", "Is she Thai?", "Has he had a stroke?"):
        assert set(cli("ask", "names", question, "--json").json["answers"].values()) == {None}
    assert scripted_photo_judge.looked_at == []


def test_report_gives_each_cards_fits(cli, tagged):
    cards = cli("report", "tagged", "--json").json["cards"]
    assert [(card["id"], card["text"], card["fits"]) for card in cards] == [
        (card.id, card.text, [face.id for face in tagged.faces if card_fits(card, face)])
        for card in tagged.cards
    ]
    assert "A match takes about" in cli("report", "tagged").out


def test_report_on_a_draft_says_what_it_lacks(cli, store):
    add_pack(store, "Draft", faces=3, cards=2, tagged=False)
    result = cli("report", "draft")
    assert result.code == 0 and "13 more faces" in result.out and "no evidence" in result.out


def test_simulate_is_repeatable_and_shows_progress(cli, tagged):
    first, again, other = (
        cli("simulate", "tagged", "--matches", 10, "--seed", s, "--json") for s in (1, 1, 2)
    )
    assert first.out == again.out and first.json["histogram"] != other.json["histogram"]
    assert (first.json["matches"], first.json["finished"]) == (10, 10) and first.json["mean_turns"] > 2
    assert first.err.endswith("Matches: 10 of 10\n")
    assert "3 of 3 matches finished" in cli("simulate", "tagged", "--matches", 3).out


def test_simulate_plays_hot_seat_with_the_same_keys(cli, tagged):
    command = "simulate", "tagged", "--matches", 3
    first, again = (cli(*command, "--game", "hot-seat", "--players", 4, "--json").json for _ in range(2))
    assert first == again and first.keys() > cli(*command, "--json").json.keys()
    assert (first["finished"], first["players"], first["rounds"], first["guesses"]) == (3, 4, 12, 36)
    assert first["wrong_guesses"] < 36 * 14 / 16 and 12 <= first["cards_played"] <= 72
    assert "6 players took" in cli(*command, "--game", "hot-seat").out
    assert "3 to 24 players, not 25" in cli(*command, "--game", "hot-seat", "--players", 25).err
    assert "add --game hot-seat" in cli(*command, "--players", 5).err


@pytest.mark.parametrize("command", [["ask", "a beard?"], ["report"], ["simulate", "--matches", 3]])
def test_a_pack_file_gives_what_its_pack_does(cli, tagged, tmp_path, command):
    name, *rest = command
    cli("export", "tagged", "-o", tmp_path / "tagged.snappack")
    from_file = cli(name, tmp_path / "tagged.snappack", *rest, "--json", "--data", tmp_path / "other")
    assert from_file.json == cli(name, "tagged", *rest, "--json").json


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["simulate", "draft"], "needs 1 more face"),
        (["simulate", "tagged", "--matches", 0], "from 1 to"),
        (["simulate", "tagged", "--seed", "x"], "not a valid integer"),
        (["ask", "tagged", " "], "cannot be empty"),
        (["ask", "tagged", "x" * 201], "200 characters at most"),
        (["report", "nowhere"], "no pack called"),
        (["models", "get"], "yunet, siglip, sface"),
        (["models", "get", "clip"], "no model called “clip”"),
    ],
)
def test_a_refusal_is_one_line(cli, store, tagged, args, cause):
    add_pack(store, "Draft", faces=15, seed=2)
    result = cli(*args)
    assert result.code and not result.out
    assert cause in result.err and result.err.count("\n") == 1


def test_models_lists_and_downloads(cli, toy_hub):
    def installed():
        return {model["name"]: model["installed"] for model in cli("models", "--json").json}

    assert installed() == {"yunet": False, "siglip": False, "sface": False} and toy_hub.asked == []
    result = cli("models", "get", "siglip")
    assert result.code == 0 and "3 of 3 MB" in result.err
    assert installed() == {"yunet": False, "siglip": True, "sface": False}
    assert "studio models get yunet" in cli("models").out


def test_a_failed_download_names_its_cause(cli, toy_hub):
    toy_hub.status = 404
    result = cli("models", "get", "yunet")
    assert result.code == 1 and "answered 404" in result.err and result.err.count("\n") == 1
