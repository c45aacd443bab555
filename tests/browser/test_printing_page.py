"""The print page in Chromium: its choices, its download, and what it prints itself."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from studio.library.transfer import stored_pack
from tests.support.pages import assert_accessible, button
from tests.support.pdf import read_pdf
from tests.support.printing import NO_FONT, add_awkward_pack, check_backs, check_kit
from tests.support.studio import add_pack

# Type of 12 px is 7 points on a poker card.
SPILLING_OR_TINY = """() => [...document.querySelectorAll(".sheets .fit > span")]
  .filter((s) => s.scrollWidth > s.clientWidth || s.offsetHeight > s.parentElement.clientHeight
    || parseFloat(getComputedStyle(s).fontSize) < 12)
  .map((text) => text.textContent)"""


def printed(page):
    expect(button(page, "Print here")).to_be_enabled()
    assert page.evaluate(SPILLING_OR_TINY) == []
    return read_pdf(page.pdf(prefer_css_page_size=True))


@pytest.mark.parametrize(
    ("choices", "cell", "sheets"),
    [
        ({"paper": "A4", "size": "poker", "flip": "long"}, (63, 88), (2, 3)),
        ({"paper": "Letter", "size": "custom", "width": 25, "height": 39, "flip": "short"}, (25, 39), (1, 1)),
    ],
)
def test_a_print_has_every_card_whole_at_its_size_with_its_back_behind_it(
    new_page, live, store, choices, cell, sheets
):
    slug, names, texts = add_awkward_pack(store)
    page = new_page(color_scheme="dark")
    page.goto(f"{live.url}/packs/{slug}/print?{urlencode(choices)}")
    check_kit(printed(page), names, texts, choices, cell, sheets)


def test_wide_margins_add_no_page_and_leave_backs_behind_their_fronts(page, live, store):
    page.goto(f"{live.url}/packs/{add_pack(store).slug}/print?paper=Letter&flip=short&parts=red")
    expect(page.locator("#print")).to_be_enabled()
    page.add_style_tag(content="@page { margin: 25mm 15mm !important; }")
    sheets = printed(page)
    assert [len(sheet.shapes) for sheet in sheets] == [9, 9, 7, 7]
    assert sheets[0].shapes[0].box[1] > 25
    check_backs(*sheets[:2], "short", "RED")


def test_choosing_a_match_and_a_size_and_being_told_what_cannot_print(page, live, store):
    page.goto(f"{live.url}/packs/{add_pack(store, 'Draft', cards=19).slug}/print")
    expect(page.get_by_text("“Draft” needs 1 more card first.")).to_be_visible()
    expect(page.locator("#print")).to_be_hidden()
    page.goto(f"{live.url}/packs/{add_pack(store, faces=20, seed=1).slug}/print")
    page.get_by_label("One match").check()
    page.get_by_label("Deal number").fill("7")
    page.get_by_label("My own").check()
    page.get_by_label("Width").fill("400")
    expect(page.get_by_role("alert")).to_contain_text("400 × 40 mm does not fit")
    expect(page.locator("#print")).to_be_disabled()
    expect(page.locator("#download")).to_be_disabled()
    page.get_by_label("Width").fill("50")
    expect(page.locator("#summary")).to_have_text("5 sheets, with cards of 50 × 40 mm.")
    rules, *pages = printed(page)
    assert [len(sheet.shapes) for sheet in pages] == [16, 16, 16, 12] and "Deal:7" in rules.text

    names = page.locator("[data-part=red] .name").all_text_contents()
    page.reload()
    expect(page.locator("[data-part=red] .name")).to_have_text(names)
    expect(page.locator("#sheets")).to_have_css("opacity", "1")
    assert_accessible(page)


def test_the_pdf_button_is_in_sight_and_downloads_what_was_chosen(page, live, store):
    page.goto(f"{live.url}/packs/{add_pack(store, faces=65).slug}/print?parts=red&parts=blue")
    page.get_by_label("One-page board").check()
    expect(page.get_by_label("One match")).to_be_checked()
    expect(page.locator("#summary")).to_have_text("2 sheets.")
    for width, height in ((1280, 800), (390, 844), (390, 664)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        expect(page.locator("#download")).to_be_in_viewport(ratio=1)
        foot = page.locator(".meter").bounding_box()["y"]
        assert page.locator("#download").evaluate("it => it.getBoundingClientRect().bottom") <= foot

    for fail, cause in (
        (lambda route: route.abort(), "The Studio cannot be reached"),
        (lambda route: route.fulfill(status=504, body="<h1>Gateway Timeout"), "The Studio took too long"),
    ):
        page.route("**/print.pdf", fail, times=1)
        button(page, "Download PDF").click()
        expect(page.get_by_text(f"There is no PDF yet. {cause}")).to_be_visible()
    toasts = page.locator("#toasts").bounding_box()
    assert toasts["y"] + toasts["height"] <= page.locator("#download").bounding_box()["y"]
    held = []
    page.route("**/print.pdf", lambda route: held.append(route))
    with page.expect_request("**/print.pdf"):
        button(page, "Download PDF").click()
    page.get_by_label("Use less ink").check()
    page.get_by_label("Use less ink").blur()
    with page.expect_download() as download:
        held[0].continue_()
    expect(page.get_by_text("It has your earlier choices")).to_be_visible()
    expect(page.locator("#download")).to_be_focused()
    assert download.value.suggested_filename == "test-pack-deal-1.pdf"
    assert [sheet.text[:3] for sheet in read_pdf(download.value.path())] == ["RED", "BLU"]


def test_the_pdf_needs_no_preview_and_the_preview_outlasts_a_lost_connection(page, live, store):
    held = []
    page.route("**/printout?since=*", lambda route: held.append(route), times=1)
    with page.expect_request("**/printout?since=*"):
        page.goto(f"{live.url}/packs/{add_pack(store).slug}/print?parts=rules")
    with page.expect_download():
        button(page, "Download PDF").click()
    expect(page.locator("#print")).to_be_disabled()
    held[0].fulfill(status=502, body="<h1>Bad Gateway")
    expect(page.locator("#problem")).to_contain_text("Trying again")
    expect(page.locator("#print")).to_be_enabled()
    expect(page.locator("#problem")).to_be_hidden()


def test_print_here_prints_once_and_waits_for_a_rule_that_is_still_being_saved(page, live, store):
    page.goto(f"{live.url}/packs/{add_pack(store).slug}/print?parts=rules")
    page.evaluate("() => { window.print = () => (window.printed ??= []).push(sheets.textContent); }")
    held = []
    page.route("**/printed-words?*", lambda route: held.append(route))
    button(page, "Edit or translate the rules").click()
    with page.expect_request("**/printed-words?*"):
        page.get_by_label("First heading").fill("Aufbau")
        button(page, "Done").click()
    for _ in range(2):
        button(page, "Print here").click()
    held[0].continue_()
    [only] = page.wait_for_function("() => window.printed").json_value()
    assert "Aufbau" in only


def test_the_rules_are_translated_reset_and_printed_here_if_no_font_has_them(page, live, store):
    page.goto(f"{live.url}/packs/{add_pack(store).slug}/print?parts=rules")
    button(page, "Edit or translate the rules").click()
    heading, preview = page.get_by_label("First heading"), page.locator("#sheets")
    heading.fill(own := f"<i>Préparation</i> {NO_FONT}")
    heading.press("Enter")
    expect(preview).to_contain_text(own)
    expect(ours := page.get_by_text("Ours: Set up")).to_be_visible()
    page.locator("[name=red]").fill("x" * 61)
    button(page, "Done").click()
    expect(page.locator("#toasts")).to_contain_text("Red set: Not saved. This text can have 60")
    button(page, "Show").click()
    expect(page.locator("[name=red]")).to_be_focused()
    expect(too_long := page.get_by_text("60 characters at most")).to_be_visible()
    button(page, "Reset to ours").click()
    expect(too_long).to_be_hidden()
    expect(page.locator("[name=red]")).to_have_value("Red")
    expect(heading).to_have_value("Set up")
    expect(ours).to_be_hidden()
    page.get_by_role("dialog").get_by_role("button", name="Undo").click()
    expect(heading).to_have_value(own)
    assert stored_pack(store, "test-pack").printed_words == {"set_up": own}
    assert_accessible(page, "#words")

    button(page, "Done").click()
    page.evaluate(
        "() => { window.print = () => { window.uncovered = !document.querySelector('dialog[open]'); }; }"
    )
    button(page, "Download PDF").click()
    refusal = page.get_by_role("dialog", name="Not every character can be drawn")
    expect(refusal).to_contain_text("U+3FFF0")
    refusal.get_by_role("button", name="Print here").click()
    page.wait_for_function("() => window.uncovered")
