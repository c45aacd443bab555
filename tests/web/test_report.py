"""The report's routes, and what finished matches taught."""

import pytest

from studio.library.faces import Picture, replace_picture
from studio.library.transfer import stored_pack
from tests.support.studio import add_pack

API = "/api/packs/test-pack"


@pytest.fixture(autouse=True)
def few_simulated_matches(monkeypatch):
    monkeypatch.setattr("studio.playtest.report.SIMULATED_MATCHES", 2)


def finish_a_match(evening):
    """One card is answered "yes" and the match is resigned. Gives the card's text and the answerer's face."""
    asker, answerer = evening.match()
    card, secret = asker.view["hand"][0], answerer.view["secret"]
    asker.plays("card", card=card["id"])
    answerer.plays("answer", yes=True)
    answerer.plays("resign")
    return card["text"], secret


def lessons(owner):
    return {each["question"]: each for each in owner.get(f"{API}/report").json["lessons"]}


def test_a_tagged_pack_gets_a_verdict_scores_and_a_length(owner, store):
    add_pack(store, cards=24)
    assert owner.get("/packs/test-pack/report").status_code == 200
    report = owner.get(f"{API}/report").json["report"]
    assert report["verdict"].startswith(("Ready to play, with", "This pack is in good shape"))
    assert all(card["share"] == pytest.approx(card["fits"] / 16, abs=0.001) for card in report["cards"])
    assert sum(report["share_histogram"]) == 24 and report["length"]["mean_turns"] > 2


@pytest.mark.parametrize(
    ("faces", "cards", "grade"), [(0, 0, "draft"), (1, 0, "draft"), (0, 3, "draft"), (16, 20, "untested")]
)
def test_without_evidence_there_is_no_score(owner, store, faces, cards, grade):
    add_pack(store, faces=faces, cards=cards, tagged=False)
    report = owner.get(f"{API}/report").json["report"]
    assert (report["grade"], report["length"], report["cards_judged"]) == (grade, None, 0)


def test_look_alike_photos_are_found_and_a_lost_tile_stops_nothing(owner, store):
    row = add_pack(store, tagged=False)
    faces = stored_pack(store, row.slug).faces
    with store.db.write() as session:
        for copy in ("f5", "f9"):
            replace_picture(session, row.id, copy, Picture(faces[2].image))
    store.images.erase(faces[0].image)
    store.images.path(faces[1].image).write_bytes(b"damaged")
    report = owner.get(f"{API}/report").json["report"]
    pairs = [each["faces"] for each in report["findings"] if each["kind"] == "look_alike"]
    assert pairs == [["f2", "f5"], ["f2", "f9"]]
    assert report["verdict"] == "Ready to play, with 2 things worth fixing."


def test_the_author_sees_what_matches_taught_and_clears_one_question_or_all(evening, owner):
    assert lessons(owner) == {}
    text, secret = finish_a_match(evening)
    assert lessons(owner)[text]["faces"] == {secret: [1, 0]}
    while len(lessons(owner)) < 3:
        finish_a_match(evening)
    for harmless in ({}, {"all": False}, {"question": "never asked \0"}):
        assert owner.delete(f"{API}/lessons", harmless).status_code in (200, 400)
    owner.delete(f"{API}/lessons", {"question": lessons(owner)[text]["key"]})
    assert len(lessons(owner)) == 2 and text not in lessons(owner)
    finish_a_match(evening)
    owner.delete(f"{API}/lessons", {"all": True})
    assert lessons(owner) == {}


def test_a_deleted_face_leaves_the_lessons_until_it_is_brought_back(evening, owner):
    text, secret = finish_a_match(evening)
    owner.delete(f"{API}/faces", {"ids": [secret]})
    assert lessons(owner) == {}
    owner.post(f"{API}/undo")
    assert list(lessons(owner)) == [text]
