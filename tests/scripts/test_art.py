import json
from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from scripts import draw_packs
from scripts.art.character import read_cast
from scripts.art.drawing import Drawing, document
from scripts.art.portrait import Portrait
from scripts.draw_packs import PACKS
from studio.errors import StudioError
from studio.pack.vocabulary import PEOPLE_TAGS, TRAITS, with_categories

CAST_SIZES = {"original": 47, "political": 50, "countries": 34}
each_cast = pytest.mark.parametrize("slug", CAST_SIZES)


def faces(slug):
    return json.loads((PACKS / slug / "pack.json").read_text(encoding="utf-8"))["faces"]


def character(name, **changes):
    return replace(next(who for who in read_cast("original") if who.id == name), **changes)


def thumbnail(image, size):
    return np.asarray(image.resize((size, size), Image.Resampling.BOX), dtype=float)


def committed_tile(slug, face_id, size):
    with Image.open(PACKS / slug / "faces" / f"{face_id}.webp") as tile:
        return thumbnail(tile, size)


@each_cast
def test_every_face_has_its_own_short_name_bio_and_tile(slug):
    cast = faces(slug)
    assert len({face["name"] for face in cast}) == len({face["bio"] for face in cast}) == CAST_SIZES[slug]
    assert max(len(face["name"]) for face in cast) <= 14
    assert {PACKS / slug / face["image"] for face in cast} == set((PACKS / slug / "faces").iterdir())


def test_tiles_are_small_plain_and_square():
    paths = list(PACKS.glob("*/faces/*.webp"))
    assert 0 < sum(path.stat().st_size for path in paths) < 6_000_000
    for path in paths:
        with Image.open(path) as tile:
            assert (tile.format, tile.size, tile.mode) == ("WEBP", (512, 512), "RGB")
            assert not {"exif", "xmp", "icc_profile"} & tile.info.keys()


@each_cast
def test_tags_are_those_of_the_parts_drawn(slug):
    drawn = {f"{slug}-{who.id}": with_categories(who.tags()) for who in read_cast(slug)}
    assert {face["id"]: set(face["tags"]) for face in faces(slug)} == drawn
    assert len(set(drawn.values())) == len(drawn)


@each_cast
def test_tags_do_not_contradict_each_other(slug):
    for face in faces(slug):
        tags = set(face["tags"])
        assert len(tags & {"man", "woman"}) == len(tags & {"young", "middle-aged", "old"}) == 1
        assert len(tags & set(PEOPLE_TAGS["Hair colour"])) <= ("bald" not in tags), face["name"]
        assert tags & set(PEOPLE_TAGS["Clothes colour"]), face["name"]
        assert not {"short hair", "long hair"} <= tags, face["name"]
        assert not {"smiling", "frowning"} <= tags, face["name"]


@each_cast
def test_traits_tell_faces_apart(slug):
    traits = {face["name"]: set(face["traits"]) for face in faces(slug)}
    assert all(3 <= len(held) <= 6 for held in traits.values())
    assert [(a, b) for a, b in combinations(traits, 2) if traits[a] == traits[b]] == []
    holders = Counter(trait for held in traits.values() for trait in held)
    assert [trait for trait in TRAITS if not 0 < holders[trait] / len(traits) <= 0.25] == []


@each_cast
def test_no_two_tiles_look_alike_from_afar(slug):
    small = {who.id: committed_tile(slug, who.id, 16) for who in read_cast(slug)}
    assert [(a, b) for a, b in combinations(small, 2) if np.abs(small[a] - small[b]).mean() < 20] == []


@each_cast
def test_committed_tiles_are_what_the_parts_draw(slug):
    for who in read_cast(slug)[::12]:
        fresh = thumbnail(draw_packs.render(Drawing(who.id, Portrait(who).paint(), ())), 64)
        assert np.abs(fresh - committed_tile(slug, who.id, 64)).max() < 32, who.id


def test_every_traveller_is_from_a_different_country():
    homes = {face["bio"].partition(". ")[0] for face in faces("countries")}
    assert len(homes) == 34
    assert all(home.startswith("From ") for home in homes)


def test_what_is_covered_is_not_tagged():
    assert {"blue eyes", "balding", "white clothes"} <= set(character("walt", wears="horseshoe shirt").tags())
    covered = set(character("walt", wears="horseshoe flat-cap shades shirt suit:red").tags())
    assert {"flat cap", "sunglasses", "red clothes"} <= covered
    assert not {"blue eyes", "balding", "white clothes"} & covered


def test_an_unknown_part_is_named():
    with pytest.raises(ValueError, match="walt wears “jetpack”"):
        character("walt", wears="shirt jetpack").tags()


def test_drawing_a_pack_changes_only_its_tiles_and_tags(tmp_path):
    face = {"id": "test-ann", "name": "Ann", "tags": ["old"], "traits": ["shy"]}
    pack = {"name": "Café", "faces": [face], "cards": [{"id": "one", "text": "Hums."}]}
    (tmp_path / "pack.json").write_text(json.dumps(pack))

    draw_packs.draw_pack("test", [Drawing("ann", document("", "#ff0000"), ("cap",))], tmp_path)

    face["tags"] = ["cap", "hat", "headwear"]
    assert json.loads((tmp_path / "pack.json").read_text(encoding="utf-8")) == pack
    with Image.open(tmp_path / "faces" / "ann.webp") as tile:
        assert tile.getpixel((256, 256)) == pytest.approx((255, 0, 0), abs=4)


def test_a_face_without_a_drawing_stops_the_pack_before_anything_is_written(tmp_path):
    (tmp_path / "pack.json").write_text(json.dumps({"faces": [{"id": "test-ann"}]}))
    with pytest.raises(StudioError, match="test-ann, test-bob"):
        draw_packs.draw_pack("test", [Drawing("bob", document("", "#ff0000"), ())], tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["pack.json"]
