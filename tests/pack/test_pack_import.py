import unicodedata
import zipfile

import pytest

from scripts.sample_files import with_header_field, zipped
from studio.errors import StorageFailure, StudioError
from studio.pack import limits, pack_files
from studio.pack.archive import read_pack
from tests.support.pack_files import hand_written, link_entry

PICTURE = "faces/zoë.jpg"
FILES = {"pack.json": hand_written(), PICTURE: "zoe's tile"}
ZOE = {"name": "Zoë", "image": PICTURE}


def with_json(text=None, **changes):
    return zipped(FILES | {"pack.json": hand_written(**changes) if text is None else text})


@pytest.fixture
def read(tmp_path):
    def read(data, keep_image=bytes.decode):
        (tmp_path / "club.snappack").write_bytes(data)
        return read_pack(tmp_path / "club.snappack", keep_image)

    return read


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "club/faces").mkdir(parents=True)
    for name, text in FILES.items():
        (tmp_path / "club" / name).write_text(text, encoding="utf-8")
    return tmp_path / "club"


def test_a_pack_needs_only_names_pictures_and_texts(read):
    found = read(zipped(FILES))
    (face,), (card,) = found.pack.faces, found.pack.cards
    assert (found.pack.name, face.name, face.image, card.text) == (
        "Café club",
        "Zoë",
        "zoe's tile",
        "Owns a boat",
    )
    assert found.notes == ()


HAND_ZIPPED = {
    "wrapped": zipped({"My/": "", **{f"My/Club/{name}": data for name, data in FILES.items()}}),
    "mac litter": zipped({"__MACOSX/pack.json": "x", "._pack.json": "x", ".DS_Store": "x", **FILES}),
    "backslashes": zipped({"Club\\" + name.replace("/", "\\"): data for name, data in FILES.items()}),
    "dot slash": zipped({f"./{name}": data for name, data in FILES.items()}),
    "decomposed": zipped({unicodedata.normalize("NFD", name): data for name, data in FILES.items()}),
    "upper case": zipped({name.upper(): data for name, data in FILES.items()}),
    "unflagged utf-8": zipped({"pack.json": hand_written(), "faces/zoQQ.jpg": "zoe's tile"}).replace(
        b"zoQQ", "zoë".encode()
    ),
    "cp437": zipped({"pack.json": hand_written(), "faces/zoQ.jpg": "zoe's tile"}).replace(
        b"zoQ", "zoë".encode("cp437")
    ),
    "windows path": with_json(faces=[ZOE | {"image": ".\\Faces\\Zoë.JPG"}]),
    "fenced": with_json(f"```json\n{hand_written()}\n```"),
    "bare cards": with_json(cards=["Owns a boat"]),
    "nulls": with_json(id=None, description=None, faces=[ZOE | {"tags": None}]),
    "keys in capitals": with_json(hand_written().replace('"name"', '"Name"').replace("format", "Format")),
    **{
        name: with_json(hand_written().encode(name))
        for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")
    },
}


@pytest.mark.parametrize("kind", HAND_ZIPPED)
def test_a_hand_zipped_folder_imports_as_the_same_pack(read, kind):
    assert read(HAND_ZIPPED[kind]).pack == read(zipped(FILES)).pack


def test_a_folder_imports_like_its_zip(read, folder):
    assert read_pack(folder, bytes.decode) == read(zipped(FILES)) == read_pack(folder.parent, bytes.decode)


def test_derived_ids_survive_reordering_and_tell_namesakes_apart(read):
    first = read(with_json(cards=["A", "B"], faces=[ZOE] * 3)).pack
    second = read(with_json(cards=["B", "C", "A"])).pack
    assert first.id == second.id
    assert set(first.cards) < set(second.cards)
    assert len({face.id for face in first.faces}) == 3


def test_what_is_left_out_is_reported(read):
    cards = [{"text": "Naps", "marks": {"7": True, "gone": False}, "colour": "red"}, "naps!"]
    found = read(with_json(faces=[ZOE | {"id": 7, "tags": "Hat, beard"}], cards=cards, editor="Bo"))
    assert [card.marks for card in found.pack.cards] == [{"7": True}]
    assert found.pack.faces[0].tags == ("hat", "beard")
    assert found.notes == (
        "Left out 1 repeated card: “naps!”.",
        "Left out 1 mark for faces that are not in the pack.",
        "Ignored 2 unknown keys in pack.json: “editor”, “colour”.",
    )


TWO_FACES = {"pack.json": hand_written(faces=[ZOE, {"name": "Bo", "image": "bo.jpg"}]), PICTURE: "fine"}
STORED = zipped(TWO_FACES | {"bo.jpg": "Bo's tile"}, zipfile.ZIP_STORED)
REFUSED = {
    "is empty": b"",
    "not a zip": b"%PDF-1.7",
    "cut short": STORED[:-30],
    "without its pictures": hand_written().encode(),
    "“bo.jpg” is damaged": STORED.replace(b"Bo's", b"Al's"),
    "“bo.jpg” is damaged inside": with_header_field(STORED, 24, b"\1\0\0\0"),
    "“bo.jpg” is locked with a password": with_header_field(STORED, 8, b"\1"),
    "“bo.jpg”, is larger than the limit of 100 MB": with_header_field(STORED, 24, b"\0\0\0\x08"),
    "larger than the limit of 500 MB": with_header_field(STORED, 24, b"\0\0\0\x40"),
    "unusual compression": zipped(FILES, zipfile.ZIP_BZIP2),
    "“../up” points outside": zipped(FILES | {"../up": ""}),
    "“/top” points outside": zipped(FILES | {"/top": ""}),
    "drive” points outside": zipped(FILES | {"C:\\drive": ""}),
    "“../a.jpg”, points outside": with_json(faces=[ZOE | {"image": "../a.jpg"}]),
    "“bo.jpg” is a link": zipped(TWO_FACES | {link_entry("bo.jpg"): PICTURE}),
    "“Bo”, “bo.jpg”, is not in the pack": zipped(TWO_FACES),
    "more than one file named “bo.jpg”": zipped(TWO_FACES | {"BO.jpg": "1", "Bo.jpg": "2"}),
    "no pack.json": zipped({"a.jpg": ""}),
    "as plain pack.json": zipped({"pack.json.txt": ""}),
    "several packs": zipped({"a/pack.json": "", "b/pack.json": ""}),
    "newer version": with_json(format=2, name=[], faces="anything"),
    "does not give its format": with_json(format=None),
    "“format” must be the number 1": with_json(format=True),
    "line 3, column 1": with_json('{"format": 1,\n"name": "A"\n"faces": []}'),
    "remove the comma": with_json('{"format": 1,}'),
    "straight double quotes": with_json("{“format”: 1}"),
    "single backslash": with_json('{"image": "faces\\dot.jpg"}'),
    "“cards” twice": with_json('{"cards": [], "cards": []}'),
    "nested too deeply": with_json("[" * 100_000),
    "number that is too long": with_json("1" * 5_000),
    "must start with": with_json("[]"),
    "“name” of the pack cannot be empty": with_json(name=" "),
    "“faces” of the pack must be a list": with_json(faces={}),
    "“image” of face 2 (“Bo”) is missing": with_json(faces=[ZOE, {"name": "Bo"}]),
    "“tags” of face 1 (“Zoë”) must be a list of words": with_json(faces=[ZOE | {"tags": [1]}]),
    "face 1 must be written in": with_json(faces=[None]),
    "“marks” of card 1": with_json(cards=[{"text": "A", "marks": {"x": "maybe"}}]),
    "200 characters at most": with_json(cards=["x" * 201]),
    "faces 1 and 2 have the same id, “z”": with_json(faces=[ZOE | {"id": "z"}] * 2),
    "cards 1 and 2 have the same id": with_json(cards=[{"id": 1, "text": "A"}, {"id": "1", "text": "B"}]),
    "1,000 faces at most": with_json(faces=[ZOE] * (limits.MAX_FACES + 1)),
    "5,000 cards at most": with_json(cards=["A"] * (limits.MAX_CARDS + 1)),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_pack_is_refused_by_its_cause_before_any_picture_is_kept(read, cause):
    pictures = []
    with pytest.raises(StudioError) as refusal:
        read(REFUSED[cause], pictures.append)
    assert cause in str(refusal.value)
    assert pictures == []


@pytest.mark.parametrize("kind", [StudioError, StorageFailure])
def test_a_picture_that_cannot_be_kept_is_named(read, kind):
    def refuse(data):
        raise kind("It is a PDF.")

    with pytest.raises(kind, match=r"“Zoë”, “faces/zoë.jpg”, cannot be used. It is a PDF."):
        read(zipped(FILES), refuse)


def test_a_link_in_a_folder_is_not_followed(folder):
    (folder.parent / "private.jpg").write_text("private")
    (folder / PICTURE).unlink()
    (folder / PICTURE).symlink_to(folder.parent / "private.jpg")
    with pytest.raises(StudioError, match="is a link"):
        read_pack(folder, bytes.decode)


def test_a_folder_past_the_size_limit_is_refused(folder, monkeypatch):
    monkeypatch.setattr(pack_files, "MAX_PACK_BYTES", 100)
    with pytest.raises(StudioError, match="larger than the limit"):
        read_pack(folder, bytes.decode)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(StudioError, match=r"“gone.snappack” cannot be read"):
        read_pack(tmp_path / "gone.snappack", bytes.decode)
