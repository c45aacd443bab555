"""The report and the computer's look at the photos, as an author uses them."""

from dataclasses import replace

from playwright.sync_api import expect

from studio.library.packs import insert_pack
from studio.library.transfer import stored_pack
from studio.pack.values import Card
from studio.storage.rows import LessonRow
from tests.support.browser import PHONE
from tests.support.packs import make_pack
from tests.support.pages import assert_usable
from tests.support.studio import add_pack, tile

USELESS = "This person <b>breathes</b> & blinks."


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def add_flawed_pack(store):
    pack = make_pack()
    faces = tuple(replace(face, image=store.images.put(tile(n % 15))) for n, face in enumerate(pack.faces))
    useless = Card("odd id#1", USELESS, marks={face.id: True for face in faces})
    with store.db.write() as session:
        insert_pack(session, replace(pack, faces=faces, cards=(*pack.cards, useless)))
        for question in ("Owns a boat?", "Snores?"):
            about = {"pack_id": pack.id, "question_key": question, "question": question}
            session.add(LessonRow(**about, face_id="f3", yes=2, no=0.5))


def test_an_author_reads_the_report_clears_a_lesson_and_follows_a_fix(live, store, owner, new_page):
    add_flawed_pack(store)
    page = new_page(color_scheme="dark", **PHONE)
    page.goto(f"{live.url}/packs/test-pack/report")
    expect(page.locator("#verdict")).to_contain_text("worth fixing")
    expect(page.locator("#look_alike .tile")).to_have_text(["Ada", "Pia"])
    expect(page.locator(".chart").first).to_contain_text("90% to 100% of the faces: 1 card")
    page.get_by_text("Every card, weakest first").click()
    expect(page.locator(".card-bars li").first).to_have_text(f"{USELESS}Fits 16 of 16")
    page.get_by_text("Snores?").click()
    expect(page.locator(".lesson details[open] .tile")).to_have_text("Dot2 yes 0.5 no")
    assert_usable(page)

    button(page, "Clear “Snores?”").click()
    button(page, "Clear").click()
    expect(page.locator(".lesson summary b")).to_have_text(["Owns a boat?"])
    button(page, "Clear all").click()
    button(page, "Clear").click()
    expect(page.locator("#lessons")).to_contain_text("Nothing yet")

    owner.delete("/api/packs/test-pack/faces", {"ids": ["f15"]})
    expect(page.locator("#verdict")).to_contain_text("needs 1 more face")
    expect(page.locator("#look_alike")).to_have_count(0)

    page.locator("#fits_everyone").get_by_role("link", name="Who fits?").click()
    page.wait_for_url("**/cards/fits?*")
    expect(page.get_by_text(USELESS).first).to_be_visible()


def test_an_author_consents_waits_and_confirms_tags(live, store, page, toy_hub, scripted_photo_judge):
    add_pack(store, faces=3, tagged=False)
    scripted_photo_judge.tags = {"f0": ("glasses", "hat", "cap"), "f1": ("glasses",)}
    page.goto(f"{live.url}/packs/test-pack/look")
    expect(page.get_by_text("YuNet, which finds faces, is not installed")).to_be_visible()
    assert_usable(page)
    assert toy_hub.asked == []

    toy_hub.status = 503
    page.locator("#look-download").click()
    expect(page.locator("#look-trouble")).to_contain_text("answered 503")
    expect(page.locator("#look-download")).to_have_text("Retry the download")
    toy_hub.status = 200
    toy_hub.flowing.clear()
    page.locator("#look-download").click()
    expect(page.locator("#look-count")).to_have_text("1 of 3 MB")
    page.reload()
    expect(page.locator("#look-count")).to_have_text("1 of 3 MB")
    toy_hub.flowing.set()

    page.get_by_role("group", name="glasses").get_by_role("button", name="Ben").click()
    assert_usable(page)
    page.reload()
    expect(page.locator("#look-ticked")).to_have_text("3 of 4 ticked")
    page.get_by_label("By face").check()
    button(page, "hat").click()
    expect(button(page, "cap")).to_have_attribute("aria-pressed", "false")
    assert not any(face.tags or face.reviewed for face in stored_pack(store, "test-pack").faces)

    button(page, "Confirm").click()
    expect(page.get_by_text("No tags left to check")).to_be_focused()
    assert [(face.tags, set(face.reviewed)) for face in stored_pack(store, "test-pack").faces] == [
        (("glasses",), {"glasses", "hat", "cap"}),
        ((), {"glasses"}),
        ((), set()),
    ]
    page.locator("#undo").click()
    expect(page.locator("#look-confirm")).to_be_visible()
    expect(page.locator("#look-ticked")).to_have_text("1 of 4 ticked")
