import io
import json

import numpy as np
import pytest
from PIL import Image, ImageChops

from scripts.art.faults import LIMITS, at_random, measure
from scripts.draw_packs import PACKS
from studio.drawing import fitting, pictures
from studio.drawing.catalogue import CONTROLS
from studio.drawing.choices import Drawing
from studio.drawing.clashes import choose
from studio.drawing.reading import read_drawing
from studio.drawing.words import tags_of
from studio.photos.tiles import is_bare_webp

CROWDED = Drawing({"head": "moon", "nose": "roman", "nose_size": 1.35, "eye_gap": 0.8, "eyes": "beady"})


def faults(drawing):
    return {name: value for name, value in measure(drawing).items() if value > LIMITS[name]}


def pixels(source):
    with Image.open(source) as image:
        return np.asarray(image.reduce(4), dtype=float)


def test_a_bundled_drawing_gives_its_tile_and_a_hat_changes_it():
    faces = json.loads((PACKS / "original" / "pack.json").read_bytes())["faces"]
    gary = next(face for face in faces if face["name"] == "Gary")
    drawing, shipped = read_drawing(gary["drawing"]), pixels(PACKS / "original" / gary["image"])
    tile = pictures.tile(drawing)
    assert is_bare_webp(tile)
    assert np.abs(pixels(io.BytesIO(tile)) - shipped).mean() < 0.5
    hatted = choose(drawing, "hat", "stetson").drawing
    assert np.abs(pixels(io.BytesIO(pictures.tile(hatted))) - shipped).mean() > 5
    assert set(tags_of(hatted)) ^ set(gary["tags"]) == {"balding", "cowboy hat", "hat", "headwear"}


def test_the_preview_looks_like_the_tile_and_is_lighter():
    full, light = (
        [draw(at_random(seed)) for seed in range(6)] for draw in (pictures.svg, pictures.light_svg)
    )
    for one, other in zip(full, light, strict=True):
        difference = ImageChops.difference(pictures.rendered(one), pictures.rendered(other))
        assert np.asarray(difference.reduce(4)).max() < 32
    full, light = "".join(full), "".join(light)
    assert len(light) < 0.85 * len(full) and light.count("clip-path") < 0.7 * full.count("clip-path")


def test_nothing_covers_the_eyes_or_leaves_the_tile_whatever_is_picked():
    assert {seed: found for seed in range(150) if (found := faults(at_random(seed)))} == {}


@pytest.mark.parametrize("key", ["hair", "hat", "headgear", "prop", "gesture"])
def test_each_large_part_fits_a_wide_head_that_leans_into_the_hand(key):
    awkward = Drawing({"head": "round", "tilt": 13, "nod": 9, "lean": -12, "eyes": "wide", "eye_gap": 1.1})
    drawings = {value: choose(awkward, key, value).drawing for value in CONTROLS[key].labels}
    assert {value: found for value, each in drawings.items() if (found := faults(each))} == {}


def test_a_nose_is_kept_off_the_far_eye(monkeypatch):
    assert measure(CROWDED)["eye under the nose"] < 0.4
    monkeypatch.setattr(fitting, "_MOST_SHRINKS", 0)
    assert "eye under the nose" in faults(CROWDED)


def test_hair_that_is_worn_up_is_let_down_under_a_hat():
    assert "mohawk" not in tags_of(Drawing({"hair": "mohawk", "hat": "cap"}))
    lowered = Drawing({"hair": "low-ponytail", "hat": "cap"})
    assert pictures.svg(lowered.but(hair="ponytail")) == pictures.svg(lowered)


@pytest.mark.parametrize("key", [key for key, control in CONTROLS.items() if control.kind != "colour"])
def test_no_two_thumbnails_of_a_control_are_the_same(key):
    choices = [value for value in CONTROLS[key].labels if value or not key.startswith("other_")]
    assert len({pictures.thumbnail_svg(key, value) for value in choices}) == len(choices)


def test_a_thumbnail_is_small():
    data = pictures.thumbnail("hat", "turban", "deep", "black")
    assert len(data) < 8000
    with Image.open(io.BytesIO(data)) as image:
        assert image.size == (pictures.THUMBNAIL_PIXELS,) * 2
