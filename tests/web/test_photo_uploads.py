"""Photos sent to a pack, including every fault that the samples' README lists."""

import io
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import ExifTags, Image

from studio.library.intake import add_photo
from studio.pack import limits
from studio.photos.models import model_path
from studio.photos.pipeline import process_photo
from tests.support.faces import empty_pack, recompressed
from tests.support.models import folder_with
from tests.support.pictures import encoded, group_shot, picture, portrait

RED, GREEN, BLUE, YELLOW = (220, 30, 30), (30, 180, 60), (30, 60, 220), (240, 220, 40)


def quarters():
    image = Image.new("RGB", (2, 2))
    image.putdata([RED, GREEN, BLUE, YELLOW])
    return image.resize((400, 400), Image.Resampling.NEAREST)


def colour_at(tile, x=256, y=256):
    return tile.convert("RGB").getpixel((x, y))


def about(colour):
    return pytest.approx(colour, abs=14)


def assert_bare(data):
    image = Image.open(io.BytesIO(data))
    assert not image.getexif()
    assert not image.info.keys() & {"exif", "xmp", "icc_profile", "comment"}


def test_a_portrait_is_named_after_its_file(author):
    reply = author.upload(portrait(1), "aunt_dot.jpg").json
    assert (reply["status"], reply["finder"], author.names) == ("added", "haar", ["Aunt Dot"])
    [face] = author.faces
    assert (face["fully_tagged"], face["reviewed"], face["source"]["to_review"]) == (False, [], False)
    tile = author.tile(face["id"])
    assert (tile.format, tile.size) == ("WEBP", (512, 512))


def test_a_group_shot_gives_everyone_a_placeholder_in_one_undo_step(author):
    author.add(group_shot(1, 3), "Dot.jpg")
    assert author.names == ["Face 1", "Face 2", "Face 3"]
    assert all(face["source"]["to_review"] for face in author.faces)
    assert author.post("/undo").json["label"] == "add 3 faces"
    assert author.faces == []


def test_new_names_never_collide(author):
    first, _ = author.add(picture(1)), author.add(picture(2))
    author.delete(*first)
    for seed, name in enumerate(["IMG_3.jpg", "dot.jpg", "dot (1).jpg"], start=3):
        author.add(picture(seed), name)
    assert author.names == ["Face 2", "Face 3", "Dot", "Dot 2"]


def test_a_photo_with_no_face_is_centred(author):
    assert author.upload(picture(1, size=(320, 240))).json["status"] == "centred"
    assert author.faces[0]["source"]["crop"] == {"x": 160, "y": 120, "size": 240, "angle": 0}


@pytest.mark.parametrize("again", [bytes, recompressed])
def test_the_same_photo_is_noticed_and_can_be_added_anyway(author, store, again):
    ids, stored = author.add(portrait(1)), set(store.images)
    reply = author.upload(again(portrait(1))).json
    assert (reply["status"], reply["faces"], set(store.images)) == ("repeat", ids, stored)
    assert author.upload(again(portrait(1)), anyway=1).json["status"] == "added"
    assert len(author.faces) == 2


def test_a_deleted_photo_can_be_added_again(author):
    author.delete(*author.add(portrait(1)))
    assert author.upload(portrait(1)).json["status"] == "added"


def test_twins_that_arrive_together_are_added_once(store):
    pack, photo = empty_pack(store), process_photo(picture(1), store.settings.models)
    with ThreadPoolExecutor(4) as threads:
        statuses = threads.map(lambda _: add_photo(store, pack.id, photo, "").status, range(4))
        assert sorted(statuses) == ["centred", "repeat", "repeat", "repeat"]


def test_a_full_pack_refuses_a_photo_and_keeps_nothing_of_it(author, store, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FACES", 2)
    assert "no room for 3 more" in author.upload(group_shot(1, 3)).json["error"]
    assert list(store.images) == []
    author.add(group_shot(2, 2))
    assert author.upload(picture(1)).json["error"] == "A pack can have 2 faces at most, and this one is full."


def test_a_hand_cropped_corner_of_a_turned_jpeg_is_upright(author):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    [face] = author.add(encoded(quarters().transpose(Image.Transpose.ROTATE_90), exif=exif))
    author.crop(face, 125, 125, 250)
    corners = [colour_at(author.tile(face), x, y) for y in (256, 490) for x in (256, 490)]
    assert corners == [about(RED), about(GREEN), about(BLUE), about(YELLOW)]


def test_two_photos_with_one_file_name_are_two_faces(author):
    author.add(portrait(1), "image.jpg")
    author.add(portrait(2), "image.jpg")
    assert len({face["image"] for face in author.faces}) == len(set(author.names)) == 2


def test_transparent_corners_are_light(author):
    image = Image.new("RGBA", (200, 200))
    image.paste((*RED, 255), (50, 50, 150, 150))
    [face] = author.add(encoded(image, "PNG"), "sticker.png")
    assert min(colour_at(author.tile(face), 5, 5)) > 220


def test_nothing_stored_or_served_holds_a_photos_location(author, store):
    exif = Image.Exif()
    exif[ExifTags.Base.Make] = "Snoopcam"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (51.0, 30.0, 7.0)
    author.add(encoded(quarters(), exif=exif, comment="Snoopcam"))
    [face] = author.faces
    for digest in (face["image"], face["photo"]):
        assert_bare(author.client.get(f"/images/{digest}").data)
    assert not [
        path for path in store.folder.rglob("*") if path.is_file() and b"Snoopcam" in path.read_bytes()
    ]


def plain(colour=RED):
    return Image.new("RGB", (120, 120), colour)


TWO_FRAMES = {"save_all": True, "append_images": [plain(BLUE)]}
ODD_FILES = {
    "camera.jpg": (encoded(plain(), "MPO", **TWO_FRAMES), RED),
    "iphone.HEIC": (encoded(plain(), "HEIC"), RED),
    "print.jpg": (encoded(plain().convert("CMYK")), RED),
    "grey.jpg": (encoded(Image.new("L", (120, 120), 90)), (90, 90, 90)),
    "deep.png": (encoded(Image.new("I;16", (120, 120), 90 * 257), "PNG"), (90, 90, 90)),
    "palette.png": (encoded(plain().quantize(), "PNG"), RED),
    "moving.gif": (encoded(plain(), "GIF", **TWO_FRAMES), RED),
    "really a png.JPG": (encoded(plain(), "PNG"), RED),
    **{f"plain.{kind}": (encoded(plain(), kind), RED) for kind in ("WEBP", "AVIF", "BMP", "TIFF")},
}


@pytest.mark.parametrize("name", ODD_FILES)
def test_odd_files_give_their_first_frame_in_the_right_colours(author, name):
    data, colour = ODD_FILES[name]
    [face] = author.add(data, name)
    assert colour_at(author.tile(face)) == about(colour)
    assert author.client.get(f"/images/{author.face(face)['photo']}").mimetype == "image/jpeg"


BAD_FILES = {
    "cut.jpg": (portrait(1)[:2000], "cut short"),
    "empty.jpg": (b"", "empty"),
    "menu.pdf": (b"%PDF-1.7 soup", "PDF"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(author, name):
    data, cause = BAD_FILES[name]
    reply = author.upload(data, name)
    assert (reply.status_code, author.faces) == (400, [])
    assert cause in reply.json["error"]


def test_a_zip_answers_for_each_file_and_keeps_the_good_ones(author, store):
    files = {name: data for name, (data, _) in BAD_FILES.items()}
    files |= {"trip/Dot.jpg": portrait(1), "__MACOSX/._Dot.jpg": b"x", "Dot.AAE": b"x", "b.jpg": portrait(1)}
    listing, *outcomes = author.upload_zip(files)
    assert listing == {"names": [*BAD_FILES, "Dot.jpg", "b.jpg"]}
    assert [each["status"] for each in outcomes] == ["failed", "failed", "failed", "added", "repeat"]
    for outcome, (_, cause) in zip(outcomes, BAD_FILES.values(), strict=False):
        assert cause in outcome["error"]
    listing, outcome = author.upload_zip(files, only=4, anyway=1)
    assert (listing["names"], outcome["status"], author.names) == (["b.jpg"], "added", ["Dot", "Face 2"])
    assert author.upload_zip(files, only=5) == [{"error": "That file is not in the zip."}]
    assert list((store.folder / "scratch").iterdir()) == []


def test_a_damaged_zip_is_refused(author):
    reply = author.client.upload(f"{author.api}/photos/zip", b"PK\3\4 and no more", "photos.zip")
    assert (reply.status_code, "damaged" in reply.json["error"]) == (400, True)


@pytest.fixture
def yunet(settings):
    settings.models.mkdir()
    shutil.copy(model_path("yunet", folder_with("yunet")), settings.models)


@pytest.mark.model
def test_the_page_and_the_reply_say_that_yunet_is_in_use(author, yunet):
    assert 'data-finder="yunet"' in author.client.get(f"/packs/{author.slug}/faces").text
    assert author.upload(portrait(1)).json["finder"] == "yunet"


@pytest.mark.model
def test_sample_portraits_give_one_face_each(author, samples, yunet):
    files = {path.name: path.read_bytes() for path in sorted((samples / "portraits").glob("*.jpg"))}
    _, *outcomes = author.upload_zip(files)
    assert [(each["status"], len(each["faces"])) for each in outcomes] == [("added", 1)] * len(files)


@pytest.mark.model
def test_sample_orientations_all_come_out_upright(author, samples, yunet):
    for path in sorted((samples / "orientation").glob("*.jpg")):
        author.upload(path.read_bytes(), path.name, anyway=1)
    photos = dict.fromkeys(face["photo"] for face in author.faces)
    opened = (Image.open(io.BytesIO(author.client.get(f"/images/{each}").data)) for each in photos)
    upright, *others = (np.asarray(image.resize((24, 36)), float) for image in opened)
    assert [np.abs(other - upright).mean() < 4 for other in others] == [True] * 7


@pytest.mark.model
def test_sample_iphone_photos_give_one_bare_centred_tile_each(author, store, samples, yunet):
    replies = [
        author.upload(path.read_bytes(), path.name).json for path in (samples / "phone").glob("*.HEIC")
    ]
    assert [(reply["status"], len(reply["faces"])) for reply in replies] == [("centred", 1)] * 2
    for digest in store.images:
        assert_bare(store.images.read(digest))
