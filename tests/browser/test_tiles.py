"""The crop editor's switches, doubtful names, an export's sidecars, and what comes before a match."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.support import exports
from tests.support.faces import Author
from tests.support.pages import assert_usable, button
from tests.support.pictures import encoded, huddle, portrait
from tests.support.studio import add_pack


def test_the_switches_and_whole_picture_in_the_crop_editor(live, page, author):
    face = author.face(author.add(huddle(1))[0])
    page.goto(f"{live.url}/packs/{author.slug}/faces#face-{face['id']}")
    button(page, "Crop").click()
    expect(page.locator(".crop-preview")).to_be_visible()
    assert_usable(page)
    page.get_by_label("Crop others out").uncheck()
    page.get_by_label("Brighten if dark").uncheck()
    page.keyboard.press("Control+z")
    expect(page.get_by_label("Brighten if dark")).to_be_checked()
    button(page, "Save crop").click()
    expect(page.get_by_text("Crop saved.")).to_be_visible()
    source = author.face(face["id"])["source"]
    assert source["crop"] == face["source"]["framings"]["usual"]
    assert source["retouching"] == {"exposure": True, "framing": False, "softening": True}

    button(page, "Crop").click()
    button(page, "Whole picture").click()
    button(page, "Save crop").click()
    expect(page.locator(".crop-dialog")).to_have_count(0)
    source = author.face(face["id"])["source"]
    assert source["crop"] == {"x": 260, "y": 200, "size": 520, "angle": 0}
    assert not source["retouching"]["softening"]


def test_a_tiny_face_is_marked_and_explained(live, page, author):
    (face,) = author.add(encoded(Image.open(io.BytesIO(portrait(1))).reduce(6), "PNG"))
    page.goto(f"{live.url}/packs/{author.slug}/faces#face-{face}")
    expect(page.locator("#faces .tile-marks")).to_have_text("Tiny")
    expect(page.get_by_role("dialog")).to_contain_text("A closer photo would help.")


def test_naming_visits_doubtful_names_and_keeps_or_replaces_them(live, page, author):
    for seed, file in enumerate(["Smith, John.jpg", "chidi.jpg", "blue door.jpg", "beach party.jpg"]):
        author.add(portrait(seed), file)
    page.goto(f"{live.url}/packs/{author.slug}/faces")
    page.get_by_role("link", name="Name 3 faces").click()
    expect(page.locator("#naming-hint")).to_contain_text("Guessed from chidi.jpg")
    page.keyboard.type("\nAda\nBen\n")
    page.get_by_role("link", name="Back to the faces").click()
    expect(page.locator("#faces .tile-name")).to_have_text(["John Smith", "Chidi", "Ada", "Ben"])
    expect(page.locator("#next-steps")).to_be_hidden()


def test_a_chosen_folder_skips_sidecars_and_offers_no_vain_retry(live, page, author, tmp_path):
    page.goto(f"{live.url}/packs/{author.slug}/faces")
    page.set_input_files("#pick-folder", exports.unpacked(tmp_path / "export"))
    expect(page.locator("#uploads-summary")).to_contain_text("1 file could not be used")
    expect(page.locator("#uploads-trouble")).to_contain_text("clip.mov This is a video")
    expect(page.locator("#uploads-trouble button")).to_have_count(0)
    assert (len(author.faces), exports.given_names(author.names)) == (exports.FACES, exports.NAMED)


def test_always_deal_and_the_nudge_before_a_match(live, page, store, owner):
    author, other = Author(owner, add_pack(store, faces=17).slug), add_pack(store, "Other", seed=1)
    author.change("f2", name="Face 45")
    page.goto(f"{live.url}/play?pack={other.slug}")
    nudge = page.get_by_text("Someone is still called “Face 45”.")
    expect(nudge).to_be_hidden()
    page.locator(f"[name=pack][value={author.slug}]").check()
    expect(nudge).to_be_visible()
    assert_usable(page)

    page.goto(f"{live.url}/packs/{author.slug}/faces#face-f3")
    page.get_by_role("switch", name="Always deal").check()
    page.keyboard.press("Escape")
    expect(page.locator("#faces .tile-pinned")).to_have_count(1)
    assert author.face("f3")["always_dealt"]
    expect(page.locator("#gauge-faces span")).to_have_text("17 faces")
    button(page, "Play the computer").click()
    button(page, "Name them").click()
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    page.keyboard.type("Zed\n")
    button(page, "Play the computer").click()
    expect(page.locator(".slot")).to_have_count(16)
