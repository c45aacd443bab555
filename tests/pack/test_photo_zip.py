import zipfile

import pytest

from scripts.sample_files import with_header_field, zipped
from studio.errors import StudioError
from studio.pack.photo_zip import MAX_ZIPPED_PHOTOS, is_litter, photos_in_zip
from tests.support.pack_files import link_entry


@pytest.fixture
def photos(tmp_path):
    def photos(data):
        (tmp_path / "roll.zip").write_bytes(data)
        return list(photos_in_zip(tmp_path / "roll.zip"))

    return photos


def test_photos_come_without_litter_and_can_be_read_later(photos):
    files = {
        "a/": "",
        "a/image.jpg": "1",
        "b\\image.jpg": "2",
        "__MACOSX/a/._image.jpg": "",
        "a/Thumbs.db": "",
    }
    assert [(each.name, each.read()) for each in photos(zipped(files))] == [
        ("image.jpg", b"1"),
        ("image.jpg", b"2"),
    ]


def test_litter_is_told_from_photos():
    assert all(map(is_litter, [".DS_Store", "x\\desktop.ini", ".thumbnails/1.jpg", "._Dot.jpg"]))
    assert not any(map(is_litter, ["./Dot.jpg", "../Dot.jpg", "thumbs up.jpg", ""]))


STORED = zipped({"good.jpg": "fine", "bad.jpg": "tile"}, zipfile.ZIP_STORED)
SPOILED = {
    "damaged": STORED.replace(b"tile", b"t1le"),
    "limit of 100 MB": with_header_field(STORED, 24, b"\0\0\0\x40"),
    "password": with_header_field(STORED, 8, b"\1"),
    "link": zipped({"good.jpg": "fine", link_entry("bad.jpg"): "good.jpg"}),
}


@pytest.mark.parametrize("cause", SPOILED)
def test_one_bad_photo_spoils_only_itself(photos, cause):
    good, bad = photos(SPOILED[cause])
    with pytest.raises(StudioError, match=f"“bad.jpg”.*{cause}"):
        bad.read()
    assert good.read() == b"fine"


def test_a_zip_with_no_photos_or_too_many_is_refused(photos):
    with pytest.raises(StudioError, match="no photos"):
        photos(zipped({".DS_Store": ""}))
    with pytest.raises(StudioError, match="2,000 photos at most"):
        photos(zipped({f"{n}.jpg": "" for n in range(MAX_ZIPPED_PHOTOS + 1)}))
