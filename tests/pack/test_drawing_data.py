import json

import pytest

from studio.pack.schema import dump_manifest, load_manifest


def loaded(drawing):
    face = {"name": "Dot", "image": "dot.webp", "drawing": drawing}
    return load_manifest(json.dumps({"format": 1, "name": "Pack", "faces": [face]}).encode())


@pytest.mark.parametrize(
    "drawing",
    [
        {"version": 1, "hat": "beret", "tilt": -2.5},
        {"version": 7, "wings": [{"tint": "#a0b0c0", "up": True}]},
    ],
)
def test_plain_choices_are_exported_again_whether_or_not_they_are_understood(drawing):
    manifest = loaded(drawing)
    assert manifest.notes == ()
    assert json.loads(dump_manifest(manifest.pack, ["dot.webp"]))["faces"][0]["drawing"] == drawing


@pytest.mark.parametrize(
    "drawing",
    [
        "<svg/>",
        ["beret"],
        {"hat": "<b>"},
        {"<b>": "beret"},
        {"hat": "a" * 64},
        {"tilt": float("nan")},
        {"tilt": 10**400},
        {"a": {"b": {"c": {"d": 1}}}},
        {f"key{number}": 1 for number in range(201)},
        {"a": [["word"] * 200] * 20},
    ],
)
def test_anything_else_is_left_out_with_a_note_and_the_face_stays(drawing):
    manifest = loaded(drawing)
    assert [(face.image, face.drawing) for face in manifest.pack.faces] == [("dot.webp", None)]
    assert "“drawing” of “Dot”" in manifest.notes[0]
