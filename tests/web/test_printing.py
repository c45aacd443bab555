"""What goes into a printed kit."""

import pytest

from tests.support.studio import add_pack


@pytest.fixture
def plan(store, owner):
    slug = add_pack(store, faces=19, cards=28).slug
    return lambda **choices: owner.post(f"/api/packs/{slug}/print", choices).json


def counts(plan):
    return {run["part"]: (run["count"], run["sheets"]) for run in plan["runs"]}


def test_the_whole_pack_has_rules_three_sets_of_faces_and_every_question(plan):
    faces = dict.fromkeys(("red", "blue", "secrets"), (19, 3))
    assert counts(plan()) == {"rules": (1, 1), **faces, "questions": (28, 4)}
    assert counts(plan(parts=["questions"], size="mini")) == {"questions": (28, 2)}


def test_the_preview_is_sent_each_card_once(plan, owner):
    reply = owner.post("/api/packs/test-pack/printout", {"flip": "long"})
    assert (reply.json["sheets"], reply.json["card"]) == (14, {"width": 63, "height": 88})
    assert {reply.text.count(f'"{text}"') for text in plan()["cards"]} == {1}
    assert "printout" not in plan()


def test_one_match_is_the_same_for_the_same_seed(plan):
    first, again, other = (plan(match=True, seed=seed) for seed in (0, 0, 1))
    assert (len({face["name"] for face in first["faces"]}), len(set(first["cards"]))) == (16, 12)
    assert first == again and first["faces"] != other["faces"] and first["cards"] != other["cards"]


def test_question_cards_can_stay_large_beside_faces_for_a_flip_board(plan):
    runs = plan(size="custom", width=27.5, height=35, big_questions=True)["runs"]
    assert [run["card"]["width"] for run in runs[1:]] == [27.5, 27.5, 27.5, 63]


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"size": "custom", "width": 30}, "width and height"),
        ({"size": "custom", "width": 300, "height": 40}, "does not fit"),
        ({"match": True}, "deal number"),
        ({"match": True, "seed": 1.5}, "deal number"),
        ({"match": True, "seed": -1}, "deal number"),
        ({"parts": []}, "at least one"),
        ({"paper": "A3"}, "A4, Letter"),
    ],
)
def test_a_choice_that_cannot_be_printed_is_explained(plan, choices, cause):
    assert cause in plan(**choices)["error"]


@pytest.mark.parametrize("choices", [{}, {"match": True, "seed": 1}, {"parts": ["rules"]}])
def test_a_pack_below_the_minimums_is_refused(store, owner, choices):
    reply = owner.post(f"/api/packs/{add_pack(store, faces=15, cards=19).slug}/print", choices)
    assert reply.status_code == 400 and "needs 1 more face and 1 more card" in reply.json["error"]


def test_a_board_takes_the_place_of_each_players_cards_if_they_fit(plan, store, owner):
    assert [counts(plan(boards=True))[part] for part in ("red", "blue", "secrets")] == [
        (1, 1),
        (1, 1),
        (19, 3),
    ]
    crowd = f"/api/packs/{add_pack(store, 'Crowd', faces=65, seed=1).slug}/print"
    assert "room for 64 faces" in owner.post(crowd, {"boards": True}).json["error"]
    assert owner.post(crowd, {"boards": True, "parts": ["questions"]}).status_code == 200
