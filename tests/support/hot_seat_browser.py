"""Hot Seat played in browsers, as people would."""

from dataclasses import replace

from playwright.sync_api import expect

from studio.games import hot_seat
from tests.support.browser import PHONE
from tests.support.pages import button
from tests.support.studio import add_pack
from tests.support.table import join, room_of, state_of, wait_for_version

TV = {"viewport": {"width": 1280, "height": 720}}

_WHOLE = """() => [...document.querySelectorAll(".hs-face, .hs-card, .hs-dock, .hs-players li, .qr")]
    .map((each) => each.getBoundingClientRect())
    .every((box) => box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth)
    && [...document.querySelectorAll("[data-fit]")]
        .every((box) => box.firstElementChild.offsetHeight <= box.clientHeight + 1)
    && document.documentElement.scrollHeight <= innerHeight"""


def hold_the_show(monkeypatch, first=None, **pace):
    """Steps that only show something stay until the host moves on, so that a slow machine misses none.

    `first` is the seat that starts in the hot seat.
    """
    deal = hot_seat.deal
    waits = ("intro", "verdict", "unmask", "scores", "guesser_grace", "hot_seat_grace")
    pace = dict.fromkeys(waits, 600) | {"least_answer": 0} | pace

    def slowly(*args, **options):
        dealt = deal(*args, **options)
        dealt = dealt if first is None else replace(dealt, first=first)
        return replace(dealt, pace=replace(dealt.pace, **pace))

    monkeypatch.setattr(hot_seat, "deal", slowly)


def assert_whole(page):
    """Nothing needs scrolling, and no words spill from their box."""
    page.wait_for_function(_WHOLE)


def face(page, place):
    return page.locator(".hs-face").nth(place)


def tapped(page):
    return page.locator(".hs-face[aria-pressed=true]")


class Gathering:
    """A room whose host plays too. `phones` are in the order of their seats, the host's first."""

    def __init__(self, live, store, new_page, names):
        self.live, self._new_page = live, new_page
        live.services.network.shared = True
        self.host = new_page(**PHONE)
        self.host.goto(f"{live.url}/packs/{add_pack(store, faces=20, cards=24).slug}/cards")
        button(self.host, "Play with friends").click()
        self.invite = self.host.get_by_label("Invite link", exact=True).input_value()
        join(self.host, names[0])
        self.phones = [self.host]
        for name in names[1:]:
            join(self.scans(), name)

    def scans(self):
        self.phones.append(phone := self._new_page(**PHONE))
        phone.goto(self.invite)
        return phone

    def opens_tv(self):
        tv = self._new_page(**TV)
        tv.goto(f"{self.invite}/tv")
        return tv

    def sets(self, **settings):
        for name, label in settings.items():
            with self.host.expect_response("**/settings"):
                self.host.locator(f"select[data-key={name}]").select_option(label)

    @property
    def round(self):
        return state_of(self.live, self.host).round

    @property
    def hot_seat(self):
        return self.phones[self.round.hot_seat]

    @property
    def picker(self):
        return self.phones[self.round.picker]

    @property
    def guessers(self):
        return [self.phones[seat] for seat in self.round.guessers]

    def reaches(self, phase, *pages):
        for page in (self.host, *pages):
            expect(page.locator(".hot-seat")).to_have_attribute("data-phase", phase)

    def moves_on(self, phase):
        # The press names the step on the host's screen, which may be behind the one that the test last read.
        wait_for_version(self.host, room_of(self.live, self.host).version)
        button(self.host, "Move on").click()
        self.reaches(phase, *self.phones)

    def picks(self):
        self.picker.locator(".hs-hand button").first.click()
        self.reaches("judge", *self.phones)

    def judges(self, guessers=None):
        """They tap the secret alone, and the hot seat says yes."""
        for phone in guessers or self.guessers:
            face(phone, self.round.board.secret).click()
            button(phone, "Done: 1 face").click()
        button(self.hot_seat, "Yes").click()
        self.reaches("verdict")

    def locks(self, phone, place):
        face(phone, place).click()
        button(phone, "Lock in").click()
