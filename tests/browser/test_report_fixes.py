"""Every kind of finding has a button that clears it. A kind with no case here fails."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from studio.library.packs import insert_pack
from studio.library.transfer import stored_pack
from studio.pack.values import Card
from studio.playtest.findings import Kind
from tests.support.packs import make_pack
from tests.support.pages import assert_usable, button
from tests.support.studio import tile

FACES = 12
"""Too few to play, so that no report waits for simulated matches."""
YACHT = "This person owns a yacht."


def marked(name, fitting, faces=FACES):
    return Card(name, f"Card {name}", marks={f"f{face}": face in fitting for face in range(faces)})


class Visit:
    """An author at the Report, looking at one kind of finding."""

    def __init__(self, live, store, owner, page, kind):
        self.live, self.store, self.owner, self.page, self.kind = live, store, owner, page, kind
        self.section = page.locator(f"#{kind}")

    def pack(self, *cards, traits=lambda number: (), tiles=lambda number: number):
        bare = make_pack(FACES, tagged=False)
        faces = tuple(
            replace(
                face,
                image=self.store.images.put(tile(tiles(n))),
                traits=traits(n),
                fully_tagged=bool(traits(n)),
            )
            for n, face in enumerate(bare.faces)
        )
        with self.store.db.write() as session:
            insert_pack(session, replace(bare, faces=faces, cards=cards))

    def presses(self, label):
        if "/report" not in self.page.url:
            self.page.goto(f"{self.live.url}/packs/test-pack/report")
        self.section.locator("a, button").filter(has_text=label).first.click()

    def taps(self, *places):
        for place in places:
            self.page.locator("#faces .tile, .fit-card").nth(place).click()
        self.page.locator("#confirm").click()

    def sees_it_gone(self):
        self.page.wait_for_url("**/report*")
        expect(self.page.locator("#verdict-summary")).not_to_be_empty()
        expect(self.section).to_have_count(0)
        assert self.owner.get("/api/packs/test-pack/report").json["report"]["totals"][self.kind] == 0


def picking(fitting, taps, *others):
    def case(visit):
        visit.pack(marked("a", fitting), *others)
        visit.presses("Who fits?")
        visit.taps(*taps)

    case.__name__ = "picking"
    return case


def deleting(*cards):
    def case(visit):
        visit.pack(*cards)
        visit.presses("Delete")

    case.__name__ = "deleting"
    return case


def answering(visit):
    visit.pack(marked("a", range(6)))
    visit.owner.patch("/api/packs/test-pack/cards?id=a", {"set": {"text": YACHT}})
    visit.presses("New joke")


def rewording(visit):
    visit.pack(marked("a", ()))
    visit.presses("Edit")
    visit.page.get_by_label("Card text").fill(YACHT)
    visit.page.keyboard.press("Enter")
    button(visit.page, "New joke").click()
    expect(visit.page.get_by_text("Cleared who fits")).to_be_visible()
    visit.page.get_by_role("link", name="Report").click()


def adding_a_word(visit):
    cards = Card("a", "Card a", ("vain",)), Card("b", "Card b", ("vain", "smug"))
    visit.pack(*cards, traits=lambda n: ("vain",) if n < 2 else ("smug",) if n < 6 else ("shy",))
    visit.presses("Add “smug” to fit 6")


def setting_apart(visit):
    visit.pack(*(marked(f"c{n}", [n]) for n in range(10)), marked("x", [0, 1]), marked("y", [0, 2]))
    visit.presses("Set apart")
    expect(visit.page.locator(".fit-card").first).to_contain_text("Doesn’t fit Lola")
    visit.taps(0)


def deleting_a_face(visit):
    visit.pack(tiles=lambda n: n % (FACES - 1))
    visit.presses("Delete")


def changing_a_photo(visit):
    visit.pack(tiles=lambda n: n % (FACES - 1))
    visit.presses("Change photo")
    photo = {"name": "IMG_1.webp", "mimeType": "image/webp", "buffer": tile(40)}
    visit.page.locator(".face-dialog [type=file]").set_input_files(photo)
    button(visit.page, "Same person", exact=True).click()
    expect(visit.page.get_by_text("Photo replaced.")).to_be_visible()
    visit.page.go_back()


def judging_each(visit):
    visit.pack(Card("a", "Card a"), marked("known", range(6)), Card("b", "Card b"))
    visit.presses("Pick who fits each")
    visit.taps(0)
    expect(visit.page.locator("#judged")).to_have_text("Card b")
    visit.taps(1)


def picking_cards(visit):
    """A pack that is judged by marks, with more cards than one screenful."""
    visit.pack(*(marked(f"c{n}", [n % 11], faces=FACES - 1) for n in range(70)))
    visit.presses("Which cards fit?")
    visit.taps(0, 1)
    expect(visit.page.get_by_text("22 cards to go")).to_be_visible()
    visit.taps(0)
    visit.page.wait_for_url("**/report*")
    cards = stored_pack(visit.store, "test-pack").cards
    assert [card.id for card in cards if card.marks["f11"]] == ["c0", "c1", "c48"]


def picking_traits(visit):
    cards = Card("a", "Card a", ("vain",)), Card("b", "Card b", ("smug",))
    visit.pack(*cards, traits=lambda n: () if n == 11 else ("vain",) if n < 6 else ("smug",))
    visit.presses("Which cards fit?")
    button(visit.page, "smug").click()
    expect(visit.page.locator(".fit-card[aria-pressed=true]")).to_have_text(["Card b"])
    assert_usable(visit.page)
    visit.taps()
    visit.page.wait_for_url("**/report*")
    pack = stored_pack(visit.store, "test-pack")
    assert (pack.faces[11].traits, pack.cards) == (("smug",), cards)


CASES = {
    Kind.REWRITTEN: [answering],
    Kind.FITS_EVERYONE: [picking(range(FACES), [0])],
    Kind.FITS_NO_ONE: [picking((), [0]), rewording],
    Kind.FACES_ALIKE: [setting_apart],
    Kind.LOOK_ALIKE: [deleting_a_face, changing_a_photo],
    Kind.TOO_NARROW: [picking(range(3), [5]), adding_a_word],
    Kind.TOO_BROAD: [picking(range(9), [0])],
    Kind.SPLIT_ALIKE: [picking(range(6), [0], marked("b", range(6)))],
    Kind.SPLIT_NEARLY_ALIKE: [deleting(marked("a", range(6)), marked("b", range(7)))],
    Kind.CARDS_WITHOUT_EVIDENCE: [judging_each],
    Kind.FACES_WITHOUT_EVIDENCE: [picking_cards, picking_traits],
}


@pytest.mark.parametrize(
    ("kind", "case"), [(kind, case) for kind in Kind for case in CASES.get(kind) or [None]]
)
def test_a_finding_goes_when_its_button_is_followed(live, store, owner, page, kind, case):
    assert case, f"Give {kind} a button in js/report/findings.js, and a case here"
    visit = Visit(live, store, owner, page, kind)
    case(visit)
    visit.sees_it_gone()
