from collections import Counter
from itertools import product
from random import Random

import pytest

from scripts.art.faults import at_random
from scripts.bench.drawing import bundled, nearest_pair
from studio.drawing.casting import draw_cast, suggest_name
from studio.drawing.catalogue import CONTROLS, GROUPS, table
from studio.drawing.choices import BadDrawing, Drawing
from studio.drawing.clashes import clashes
from studio.drawing.palette import SKINS
from studio.drawing.presets import MOODS, TYPES, apply_preset, is_personal, values_of
from studio.drawing.shuffling import made_up, shuffle
from studio.drawing.words import cues, tags_of, traits_of
from studio.pack.vocabulary import TRAITS

WHO = ("age", "gender", "head", "build", "skin", "hair", "hair_colour", "nose", "beard", "eyewear", "hearing")


def test_the_tables_name_only_what_the_catalogue_offers():
    types = table("presets")["types"].values()
    rows = [*table("presets")["moods"].values(), *types, *(each.get("drawn", {}) for each in types)]
    rows += [*table("people")["people"], *(each.get("when", {}) for each in table("people")["people"])]
    rows += table("traits").values()
    for row in rows:
        for key in row.keys() - {"label", "mood", "drawn", "when"}:
            for word in row[key].split():
                values = values_of(key, word.partition("*")[0])
                assert Drawing(values)[key] == values[key]
    assert set(table("traits")) == set(TRAITS)


@pytest.mark.parametrize(
    ("preset", "trait"),
    [("smug", "smug"), ("anxious", "anxious"), ("gym", "sporty"), ("goth", "dramatic"), ("chef", "foodie")],
)
def test_a_preset_gives_the_trait_that_it_is_named_for(preset, trait):
    assert trait in traits_of(apply_preset(Drawing(), preset))


def test_a_preset_keeps_the_person_and_leaves_nothing_of_the_last_one():
    person = Drawing(
        {"age": "child", "hat": "hijab", "eyewear": "specs", "hearing": "implant", "hair": "bob"}
    )
    for preset in (*MOODS, *TYPES):
        for seed in range(3):
            dressed = apply_preset(person, preset.key, seed)
            assert dressed != person
            assert [dressed[key] for key in (*WHO, "hat")] == [person[key] for key in (*WHO, "hat")], preset
            assert clashes(dressed) == []
        assert apply_preset(apply_preset(Drawing(), preset.key), "gym") == apply_preset(Drawing(), "gym")
    with pytest.raises(BadDrawing, match="pirate"):
        apply_preset(person, "pirate")


def test_a_shuffle_keeps_every_locked_group_and_changes_the_rest():
    for seed in range(150):
        before, locked = at_random(seed), Random(seed).sample(GROUPS, seed % 7)
        after = shuffle(before, [group.key for group in locked], seed)
        keys = [control.key for group in locked for control in group.controls]
        assert {key: after[key] for key in keys} == {key: before[key] for key in keys}, seed
        assert after != before
        assert clashes(after) == []
    assert shuffle(before, [group.key for group in GROUPS], 1) == before
    with pytest.raises(BadDrawing, match="wings"):
        shuffle(before, ["wings"], 1)


def test_somebody_of_no_gender_is_shuffled_with_hair():
    hair = {shuffle(Drawing(), ["head"], seed)["hair"] for seed in range(30)}
    assert len(hair) > 5 and "bald" not in hair


def test_every_face_has_three_to_five_traits():
    for seed in range(300):
        assert 3 <= len(traits_of(at_random(seed, worn=0.05))) <= 5, seed


def test_traits_owe_nothing_to_the_body_or_to_a_head_covering():
    assert not {key for key, _ in cues()} & (set(WHO) - {"eyewear"})
    assert [pick for pick in cues() if is_personal(Drawing(dict([pick])), pick[0])] == []
    assert ("hat", "durag") not in cues()


def test_every_skin_tone_is_made_up_with_the_same_traits():
    for seed, kind in enumerate(TYPES):
        people = [made_up(Random(seed), kind.key, {"skin": skin}) for skin in SKINS]
        assert len({traits_of(each) for each in people if not is_personal(each, "hat")}) == 1, kind


def test_a_cast_is_seeded_varied_and_ready_to_play():
    cast = draw_cast(16, 7, names=["alan", "Zoe"])
    assert cast == draw_cast(16, 7, names=["alan", "Zoe"]) != draw_cast(16, 8)
    assert len({each.name[0] for each in cast} - {"A", "Z"}) >= 14
    assert len({each.name for each in cast}) == len({each.tags for each in cast}) == 16
    assert all((each.tags, each.traits) == (tags_of(each.drawing), traits_of(each.drawing)) for each in cast)
    assert Counter(each.drawing["gender"] for each in cast) == {"woman": 8, "man": 8}
    assert {each.drawing["skin"] for each in cast} == set(SKINS)
    assert len({trait for each in cast for trait in each.traits}) >= 20


@pytest.mark.parametrize("seed", [9181, 1, 2])
def test_no_two_of_a_cast_have_the_same_traits_or_temper(seed):
    cast = draw_cast(16, seed)
    assert len({frozenset(each.traits) for each in cast}) == 16
    assert sum(each.drawing["effect"] == "fuming" for each in cast) <= 1


def test_chance_draws_no_old_caricature():
    woman = {"gender": "woman", "skin": "deep"}
    for kind, seed in product(("baker", "chef", "party"), range(120)):
        drawing = made_up(Random(seed), kind, woman)
        assert drawing["hat"] != "headwrap" or kind == "party"
        assert drawing["mouth"] != "gappy" and drawing["eyes"] != "wide"
    assert made_up(Random(1), "baker", {"hat": "headwrap"})["hat"] == "headwrap"


def test_a_cast_is_as_easy_to_tell_apart_as_the_bundled_packs_must_be():
    there = [drawing for drawing, _ in bundled("original")[:10]]
    assert nearest_pair([each.drawing for each in draw_cast(14, 3, there)], there) >= 20


def test_no_type_or_head_covering_takes_over_a_large_cast():
    cast = [each.drawing for each in draw_cast(60, 77)]
    assert max(Counter(each["prop"] for each in cast).values()) <= 3
    assert 0 < sum(is_personal(each, "hat") for each in cast) <= 10


def test_a_name_fits_the_face():
    def names(**choices):
        return {suggest_name(Drawing({"gender": "man", **choices}), (), seed) for seed in range(200)}

    assert "Kwame" in names(skin="deep") - names(skin="porcelain")
    assert "Wilbur" in names(age="old") - names(age="child")
    assert names(hat="turban") == set(table("names")["turban"]["man"].split())


@pytest.mark.parametrize("hat", ["hijab", "dupatta", "turban", "kippah", "kufi"])
def test_a_head_covering_has_names_of_its_own(hat):
    own = " ".join(table("names")[hat].values()).split()
    for gender in table("names")[hat]:
        assert suggest_name(Drawing({"hat": hat, "gender": gender}), (), 1) in own


def test_a_class_is_all_children_with_nothing_grown_up():
    for each in draw_cast(30, 1, age="child"):
        assert "child" in each.tags
        assert not {"flirty", "facial hair", "beer", "wine"} & {*each.tags, *each.traits}
        assert each.drawing["effect"] != "hearts"
    with pytest.raises(BadDrawing):
        draw_cast(1, 1, age="ancient")


def test_names_never_run_out():
    for age in CONTROLS["age"].labels:
        taken = set()
        for seed in range(90):
            taken.add(suggest_name(Drawing({"age": age, "gender": "man"}), taken, seed))
        assert len(taken) == 90
