"""A pack of names and photos, through the real SigLIP and real child processes."""

import json
from dataclasses import replace

import psutil
import pytest

from studio.library.packs import insert_pack
from studio.pack.values import Face
from studio.settings import BUNDLED_PACKS
from studio.web.services import Services
from tests.support.models import folder_with
from tests.support.packs import make_pack
from tests.support.tag_suggestions import at_rest, look_until

pytestmark = pytest.mark.model

QUESTION = "Is your person wearing specs?"


@pytest.fixture
def settings(settings):
    return replace(settings, models=folder_with("siglip"))


@pytest.fixture
def services(store, monkeypatch):
    # Out of time, the computer would play on without the photos.
    monkeypatch.setattr("studio.rooms.computer_pool.PHOTO_LIMIT_SECONDS", 900)
    with Services(store) as services:
        yield services


def names_only(store):
    """Sixteen drawings with their tags taken off, and the ids of the eight that wear glasses."""
    folder = BUNDLED_PACKS / "political"
    drawn = json.loads((folder / "pack.json").read_text(encoding="utf-8"))["faces"]
    wearing = [face for face in drawn if "glasses" in face["tags"]][:8]
    bare = [face for face in drawn if not {"glasses", "sunglasses", "monocle", "goggles"} & {*face["tags"]}][
        :8
    ]
    faces = tuple(
        Face(face["id"], face["name"], store.images.put((folder / face["image"]).read_bytes()))
        for face in wearing + bare
    )
    with store.db.write() as session:
        row = insert_pack(session, replace(make_pack(tagged=False, seed=1), name="Names", faces=faces))
    return row, {face["id"] for face in wearing}


def test_the_computer_answers_from_the_photos_alone(evening, owner, store, cli):
    evening.pack, wearing = names_only(store)

    children = set(psutil.Process().children())
    owner.post("/api/packs/names/look")
    look = look_until(owner, "names", at_rest, seconds=900)
    suggested = {face for face, tags in look["suggestions"].items() if "glasses" in tags}
    assert len(suggested & wearing) >= 5 and len(suggested - wearing) <= 1
    left = [
        child for child in set(psutil.Process().children()) - children if "spawn_main" in str(child.cmdline())
    ]
    assert left == []

    answers = cli("ask", "names", QUESTION, "--json").json["answers"]
    assert sum(answer is (face in wearing) for face, answer in answers.items()) >= 14

    player = evening.opens("computer")
    while player.view["turn"] != player.view["seat"] or player.view["phase"] != "asking":
        if player.view["phase"] == "answering":
            player.plays("answer", yes=True)
        evening.waits(player)
    reading = player.does("reading", text=QUESTION)
    assert reading["can_tell"] and "glasses" in reading["understood"]
    player.plays("question", text=QUESTION)
    evening.waits(player)
    state = evening.state(player)
    asked, secret = state.history[-1], state.players[1 - player.view["seat"]].secret
    assert (asked.text, asked.answer, asked.hunch) == (QUESTION, answers[secret], False)
