"""From a camera roll to a cast, and putting the Studio right about who is who."""

import re
from random import Random

import pytest
from PIL import Image, ImageEnhance
from playwright.sync_api import expect

from tests.support import models
from tests.support.browser import PHONE
from tests.support.cards_page import expect_saved
from tests.support.packs import LINES
from tests.support.pages import button
from tests.support.people import photo_of, who_is_in
from tests.support.pictures import encoded

NAMES = ["Ann", "Bo", "Cy", "Dan", "Eve", "Flo", "Gus", "Hal", "Ivy"]
COUNT_PRESSES = """for (const type of ["pointerdown", "keydown"]) addEventListener(type, ({ target }) => {
    if (!target.matches("input")) sessionStorage.presses = Number(sessionStorage.presses ?? 0) + 1;
}, true);"""


def companies():
    """Who is in each of 60 photos: friends 0 to 8, and in three of them a stranger far behind."""
    chance = Random(4)
    near = [chance.sample(range(9), chance.choice([1, 1, 1, 2, 3])) for _ in range(60)]
    return [(friends, [9 + n // 20] if n % 20 == 7 else []) for n, friends in enumerate(near)]


def drawn_roll(request):
    request.getfixturevalue("scripted_sface")
    photos = [
        photo_of(*near, far=far, seed=n, side=320 if far else 170)
        for n, (near, far) in enumerate(companies())
    ]
    return photos, lambda tile, _: who_is_in(tile)


def real_roll(request):
    """Five people in different photos, and four in one portrait each that is tilted, scaled and dimmed."""
    samples, chance = request.getfixturevalue("samples"), Random(1)
    models.install("sface", request.getfixturevalue("settings"))
    sittings = [sorted(samples.glob(f"people/person{n}-*")) for n in range(1, 6)]
    sittings += [[path] for path in sorted(samples.glob("portraits/*.jpg"))[:7]]
    photos = []
    for near, far in companies():
        everyone = near + far
        canvas = Image.frombytes("RGB", (3, 3), chance.randbytes(27)).resize((420 * len(everyone), 620))
        for place, who in enumerate(everyone):
            with Image.open(chance.choice(sittings[who])) as sitting:
                width = 90 if who in far else chance.randint(260, 340)
                layer = sitting.convert("RGBA").resize((width, width * sitting.height // sitting.width))
            layer = layer.rotate(chance.uniform(-12, 12), Image.Resampling.BICUBIC, expand=True)
            canvas.paste(layer, (420 * place + 210 - layer.width // 2, 310 - layer.height // 2), layer)
        photos.append(encoded(ImageEnhance.Brightness(canvas).enhance(chance.uniform(0.5, 1)), quality=90))

    def who_is(_, source):
        near, far = companies()[int(source["file"][4:8])]
        return (near + far)[int(source["crop"]["x"] // 420)]

    return photos, who_is


@pytest.mark.parametrize("roll", [drawn_roll, pytest.param(real_roll, marks=pytest.mark.model)])
def test_sixty_photos_become_a_named_board_of_nine_friends_in_fifteen_presses(
    live, page, author, request, roll
):
    photos, who_is = roll(request)
    author.post("/cards/many", {"cards": [{"id": f"c{n}", "text": LINES[n]} for n in range(20)]})
    page.add_init_script(COUNT_PRESSES)
    page.goto(f"{live.url}/packs/{author.slug}/faces")

    def who(face):
        return who_is(author.client.get(f"/images/{face['image']}").data, face["source"])

    with page.expect_file_chooser() as chooser:
        button(page, "Choose photos").click()
    files = [
        {"name": f"IMG_{n:04}.jpg", "mimeType": "image/jpeg", "buffer": data} for n, data in enumerate(photos)
    ]
    chooser.value.set_files(files)
    review = page.get_by_role("dialog", name="Who’s playing?")
    review.wait_for(timeout=300_000)
    while questions := author.client.get(f"{author.api}/people").json["questions"]:
        one, other = (author.face(face_id) for face_id in questions[0])
        review.locator(f".doubt-pair:has([src$='{one['image']}']):has([src$='{other['image']}'])").wait_for()
        button(review, "Yes, merge" if who(one) == who(other) else "No", exact=True).click()
        expect_saved(page)
    expect(review.locator(".person")).to_have_count(9)
    expect(review.locator(".left-out")).to_have_count(3)

    review.locator(".person-name").first.click()
    for card in review.locator(".person").all():
        page.keyboard.type(f"{NAMES[who(author.face(card.get_attribute('data-id')))]}\n")
    button(review, "Done").click()
    button(page, "Add 7 alter egos").click()
    button(page.get_by_role("dialog", name="Meet the alter egos"), "Done").click()
    button(page, "Play the computer").click()
    button(page, "Play anyway").click()

    expect(page.locator(".slot")).to_have_count(16)
    assert int(page.evaluate("sessionStorage.presses")) <= 15
    assert len(set(author.names)) == 16 and set(NAMES) < set(author.names)
    for face in author.faces:
        assert face["name"].split()[-1] == NAMES[who(face)]
        expect(page.locator(".slot .tile-name").get_by_text(face["name"], exact=True)).to_be_visible()


def open_faces(live, page, photographer):
    page.goto(f"{live.url}/packs/{photographer.slug}/faces")


def test_the_review_lists_the_most_photographed_first_and_saves_each_choice(live, new_page, photographer):
    (rare,) = photographer.snap(1, far=[2], side=320)[:1]
    (dan,) = photographer.snap(0, side=260)
    photographer.snap(0)
    open_faces(live, page := new_page(**PHONE), photographer)
    button(page, "Check 3 people").click()
    people = page.locator(".person")
    assert [card.get_attribute("data-id") for card in people.all()] == [dan, rare]

    spare = page.locator(".person .spare img").get_attribute("src")
    page.locator(".person .spare").click()
    expect(people.first.locator(".tile img")).to_have_attribute("src", spare)
    button(people.last, "Leave out").click()
    expect(page.locator(".left-out")).to_have_count(2)
    page.locator(f".left-out:not([data-id='{rare}'])").click()
    expect(people).to_have_count(2)
    people.first.get_by_label("Name").fill("<b>Dan")
    button(page, "Done").click()
    expect_saved(page)
    assert photographer.cast == [[0, 0], [2]] and photographer.face(dan)["name"] == "<b>Dan"
    expect(page.locator("#check-people")).to_be_hidden()
    expect(page.locator("#all-people")).to_have_text("People, 1 left out")


def test_siblings_are_parted_from_a_face_and_a_toast_takes_it_back(live, page, photographer, scripted_sface):
    scripted_sface.make_alike(0, 1, 0.8)
    (face,) = photographer.snap(0, name="Ann.jpg")
    for who in (1, 1):
        photographer.snap(who)
    open_faces(live, page, photographer)
    page.locator(".face-tile").click()
    button(page, "Not the same person").click()
    for row in photographer.rows_of(face):
        if photographer.who(row) == 1:
            page.locator(f".people-picker [data-id='{row['image']}']").click()
    button(page, "Part 2 photos").click()
    expect(page.locator("#faces li")).to_have_count(2)
    assert photographer.cast == [[0], [1, 1]]
    button(page.locator(".toast"), "Undo").click()
    expect(page.locator("#faces li")).to_have_count(1)


def test_without_the_model_faces_are_merged_by_name_by_selection_or_by_pointing(
    live, page, photographer, scripted_sface
):
    scripted_sface.installed = False
    for name in ("Dan.jpg", "Dan.jpg", "IMG_1.jpg", "IMG_2.jpg"):
        photographer.snap(0, name=name, one_each=0)
    open_faces(live, page, photographer)
    tiles = page.locator("#faces .face-tile")
    expect(page.locator("#people-model")).to_contain_text("select faces to merge")
    button(page, "Yes, merge").click()
    expect(tiles).to_have_count(3)

    button(page, "Select").click()
    for place in (1, 0):
        tiles.nth(place).click()
    button(page, "Merge", exact=True).click()
    expect(tiles).to_have_count(2)

    tiles.last.click()
    button(page, "Same person as").click()
    button(page.get_by_role("dialog", name="Who is this?"), "Dan").click()
    expect(tiles).to_have_text([re.compile("Dan4")])


def test_an_older_pack_is_read_by_itself_and_grouped_only_when_asked(live, page, photographer):
    for who in (0, 1, 0, 0):
        photographer.snap(who, one_each=0)
    open_faces(live, page, photographer)
    expect(page.locator(".doubts")).to_contain_text("2 faces show someone who is here already")
    assert len(photographer.faces) == 4
    button(page, "Group by person").click()
    expect(page.locator("#faces li")).to_have_count(2)
    expect(page.locator(".doubts")).to_be_hidden()
