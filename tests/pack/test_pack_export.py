import hashlib
import io
import json
import sys
import zipfile
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.errors import NotFound, StudioError
from studio.pack.archive import read_pack, write_archive, write_folder
from studio.pack.readiness import NotReady
from studio.pack.text import tidy
from studio.pack.values import Card, Face
from tests.support.pack_files import sample_pack

PACK = sample_pack()
texts = st.text(min_size=1, max_size=12).map(tidy).filter(bool)
words = st.lists(st.sampled_from(["hat", "smug", "café"]), unique=True).map(tuple)


def exported(pack):
    target = io.BytesIO()
    write_archive(pack, str.encode, target)
    return target.getvalue()


def named(*names):
    faces = [replace(face, name=name) for face, name in zip(PACK.faces, names, strict=False)]
    return replace(PACK, faces=(*faces, *PACK.faces[len(names) :]))


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@given(
    face=st.builds(Face, texts.map("id {}".format), texts, texts, texts, words, words, st.booleans(), words),
    card=st.builds(
        Card,
        st.just("new"),
        texts,
        words,
        words,
        st.dictionaries(st.sampled_from(["f1", "f2"]), st.booleans()),
    ),
    note=texts,
)
def test_every_field_survives_export_and_import(tmp_path, face, card, note):
    pack = replace(
        PACK, description=note, content_note=note, faces=(face, *PACK.faces), cards=(card, *PACK.cards)
    )
    (tmp_path / "a.snappack").write_bytes(exported(pack))
    found = read_pack(tmp_path / "a.snappack", bytes.decode)
    assert (found.pack, found.notes) == (pack, ())


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_the_same_pack_gives_the_same_bytes_everywhere(monkeypatch, platform):
    monkeypatch.setattr(sys, "platform", platform)
    assert hashlib.sha256(exported(PACK)).hexdigest()[:16] == "7c148cebefb94c13"


def test_the_order_in_which_marks_were_made_does_not_show():
    def marked(marks):
        return exported(replace(PACK, cards=(Card("x", "X", marks=marks), *PACK.cards)))

    assert marked({"f1": True, "f2": False}) == marked({"f2": False, "deleted": True, "f1": True})


def test_an_export_is_readable_and_its_tiles_have_safe_unique_names():
    with zipfile.ZipFile(io.BytesIO(exported(named("Zoë", "zoe", "Zoe 2", "../山田", "Con")))) as archive:
        names, text = archive.namelist(), archive.read("pack.json").decode()
    assert names[1:6] == [f"faces/{stem}.webp" for stem in ("zoe", "zoe-2", "zoe-2-2", "face", "con-2")]
    assert text.startswith('{\n  "format": 1,\n') and "Zoë" in text
    assert json.loads(text)["faces"][0] == {"id": "f0", "name": "Zoë", "image": "faces/zoe.webp"}


@pytest.mark.parametrize("draft", [sample_pack(faces=15), sample_pack(cards=19)])
def test_a_draft_is_not_exported(tmp_path, draft):
    with pytest.raises(NotReady):
        exported(draft)
    with pytest.raises(NotReady):
        write_folder(draft, str.encode, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_exporting_again_removes_stale_tiles_and_nothing_else(tmp_path):
    write_folder(named("Old"), str.encode, tmp_path)
    mine = {"notes.txt": b"mine", "faces/holiday.webp": b"mine"}
    for name, data in mine.items():
        (tmp_path / name).write_bytes(data)
    write_folder(named("New"), str.encode, tmp_path)
    with zipfile.ZipFile(io.BytesIO(exported(named("New")))) as archive:
        assert contents(tmp_path) == {name: archive.read(name) for name in archive.namelist()} | mine


@pytest.mark.parametrize("name", ["pack.json", "faces/person-3.webp"])
def test_someone_elses_file_is_not_overwritten(tmp_path, name):
    (tmp_path / "faces").mkdir()
    (tmp_path / name).write_bytes(b"mine")
    with pytest.raises(StudioError, match="earlier export"):
        write_folder(PACK, str.encode, tmp_path)
    assert contents(tmp_path) == {name: b"mine"}


def test_a_failed_export_leaves_the_earlier_one_whole(tmp_path):
    def read_image(digest):
        if digest == "tile 9":
            raise NotFound("That tile is gone.")
        return b"new"

    write_folder(PACK, str.encode, tmp_path)
    before, target = contents(tmp_path), io.BytesIO()
    with pytest.raises(NotFound):
        write_folder(named("New"), read_image, tmp_path)
    with pytest.raises(NotFound):
        write_archive(PACK, read_image, target)
    assert (contents(tmp_path), target.getvalue()) == (before, b"")


def test_a_file_in_place_of_the_folder_is_reported(tmp_path):
    (tmp_path / "out").write_text("mine")
    with pytest.raises(StudioError, match="“out” cannot be written"):
        write_folder(PACK, str.encode, tmp_path / "out")
