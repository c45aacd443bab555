import json
import re
from random import Random
from xml.etree import ElementTree

import pytest

from scripts.art.character import read_cast
from scripts.draw_packs import PACKS
from studio.drawing import pictures
from studio.drawing.catalogue import CONTROLS, GROUPS, SLOTS
from studio.drawing.character import WARDROBE
from studio.drawing.choices import BadDrawing, Drawing, UnknownPart, drawing_of
from studio.drawing.clashes import choose, clashes, displaced, mend
from studio.drawing.reading import read_drawing, why_unreadable
from studio.drawing.shelves import shelf
from studio.drawing.words import tags_of

HELPERS = {
    "crew",
    "seams",
    "collared",
    "vee",
    "lapels",
    "open-front",
    "notched",
    "scraped",
    "stem",
    "faded",
    "low-curls",
    "swept",
}
HANDS = {"grip", "palm", "knuckles"}


def any_choices(rng):
    return Drawing({key: rng.choice(control.choices).value for key, control in CONTROLS.items()})


@pytest.mark.parametrize("slug", ["original", "political", "countries"])
def test_every_bundled_person_carries_the_drawing_of_their_tile(slug):
    faces = {face["id"]: face for face in json.loads((PACKS / slug / "pack.json").read_bytes())["faces"]}
    for who in read_cast(slug):
        face = faces[f"{slug}-{who.id}"]
        drawing = read_drawing(face["drawing"])
        assert drawing == drawing_of(who), who.id
        assert list(tags_of(drawing)) == face["tags"], who.id


def test_every_part_is_offered_once_and_every_choice_has_its_own_label():
    offered = [value for slot in SLOTS for value in CONTROLS[slot].labels if value]
    parts = [name for kind in WARDROBE for name in shelf(kind) if name not in HELPERS | HANDS]
    assert sorted(offered) == sorted(parts)
    for key, kind in {"eyes": "eyes", "brows": "brows", "nose": "noses", "mouth": "mouths"}.items():
        assert set(CONTROLS[key].labels) == set(shelf(kind))
    for control in (control for group in GROUPS for control in group.controls):
        assert len(set(control.labels.values())) == len(control.choices) > 1, control.key
        assert control.default in control.labels, control.key


def test_a_drawing_survives_json_and_leaves_out_its_defaults():
    assert Drawing({"hat": "beret", "tilt": 0.0}).to_json() == {"version": 1, "hat": "beret"}
    assert read_drawing({"version": 1.0, "tilt": 5.0}) == Drawing({"tilt": 5})
    for seed in range(50):
        drawing = mend(any_choices(Random(seed)))
        assert read_drawing(json.loads(json.dumps(drawing.to_json()))) == drawing


@pytest.mark.parametrize(
    "data",
    [
        {"hat": "jetpack"},
        {"wings": "feathered"},
        {"version": 2},
        {"hat": "tee"},
        {"hat": "beret:red"},
        {"hat_colour": '#fff"/><script>'},
        {"background": "url(#c1)"},
    ],
)
def test_what_this_version_lacks_is_told_apart(data):
    with pytest.raises(UnknownPart):
        read_drawing(data)
    assert "version" in why_unreadable(data)


@pytest.mark.parametrize(
    "data",
    [
        "<svg/>",
        ["hat"],
        {"version": "1"},
        {"hat": ["beret"]},
        {"hat": None},
        {1: "beret"},
        *({"tilt": value} for value in (14, -1e9, 10**400, float("nan"), float("inf"), True, "5")),
    ],
)
def test_what_is_no_drawing_is_refused(data):
    with pytest.raises(BadDrawing) as raised:
        read_drawing(data)
    assert not isinstance(raised.value, UnknownPart)


def test_any_choices_give_only_paths_and_plain_colours():
    for seed in range(25):
        root = ElementTree.fromstring(pictures.svg(any_choices(Random(seed))))
        assert {each.tag.partition("}")[2] for each in root.iter()} == {"svg", "rect", "path", "clipPath"}
        for each in root.iter():
            assert re.fullmatch(r"#[0-9a-f]{6}|none", each.get("fill", "none"))
            assert "n" not in each.get("d", "")


def test_the_newest_choice_always_wins_and_leaves_no_clash():
    rng, drawing = Random(1), Drawing()
    for _ in range(1500):
        control = CONTROLS[rng.choice([*SLOTS, "age"])]
        value = rng.choice(control.choices).value
        drawing = choose(drawing, control.key, value).drawing
        assert drawing[control.key] == value
        assert clashes(drawing) == displaced(drawing, control.key, value) == []


def test_any_choices_can_be_mended_around_any_key():
    for seed in range(400):
        drawing, key = any_choices(Random(seed)), SLOTS[seed % len(SLOTS)]
        mended = mend(drawing, keep=[key])
        assert (clashes(mended), mended[key]) == ([], drawing[key])


def test_a_choice_that_two_others_stand_in_the_way_of_still_wins():
    mended = choose(Drawing({"top": "shirt", "neckwear": "tie", "coat": "suit"}), "extra", "tattoo")
    assert mended.drawing == Drawing({"top": "tank", "extra": "tattoo"})
    assert mended.removed == ("Shirt", "Suit", "Tie")


def test_mending_says_what_went():
    mended = choose(Drawing({"prop": "beer", "beard": "goatee", "hat": "cap"}), "age", "child")
    assert mended.removed == ("Goatee", "Beer")
    assert mended.drawing == Drawing({"age": "child", "hat": "cap"})


def test_covered_hair_is_kept_but_not_tagged_and_picking_hair_uncovers_it():
    covered = choose(Drawing({"hair": "waves", "earrings": "hoops"}), "hat", "hijab").drawing
    assert not {"long hair", "brown hair", "earrings"} & set(tags_of(covered))
    assert {"long hair", "earrings"} <= set(tags_of(choose(covered, "hat", "").drawing))
    assert choose(covered, "hair", "bob").drawing["hat"] == ""


def test_a_new_top_keeps_its_colour_and_a_new_prop_does_not():
    drawing = Drawing({"top_colour": "red", "prop": "phone", "prop_colour": "lime"})
    assert choose(drawing, "top", "hoodie").drawing["top_colour"] == "red"
    assert choose(drawing, "prop", "cat").drawing["prop_colour"] == ""
    assert drawing.paintable() == ["top_colour", "prop_colour"]
