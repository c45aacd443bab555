"""Playing Snap in browsers, on a clock that only the test moves, so that a slow machine changes nothing."""

from random import Random
from threading import Event

from studio.games import snap
from tests.support.pages import button
from tests.support.rooms import Clock
from tests.support.studio import PATIENCE
from tests.support.table import wait_for_version


class HeldTable:
    def __init__(self, live, seed=1):
        self.host = live.services.rooms
        self.clock = self.host.clock = Clock()
        self.host.rng = Random(seed)
        self.room_id = None
        self._changed = Event()
        self.host.feed.listen(lambda _: self._changed.set())

    def follow(self, page):
        page.wait_for_url("**/rooms/*")
        self.room_id = page.url.rpartition("/")[2]

    @property
    def match(self):
        return self.host.snapshot(self.room_id).match

    @property
    def view(self):
        return snap.view(self.match.state.state, None)

    @property
    def matches(self):
        view = self.view
        return snap.matches([place.top for place in view.places], view.middle_top)

    def until(self, happened):
        while self._changed.clear() or not happened():
            assert self._changed.wait(PATIENCE), "the room stopped changing"

    def set_clock(self, ms):
        self.clock.now = max(self.clock.now, ms / 1000)
        self.host.something_due.set()

    def let_the_table_act(self):
        match = self.match
        self.set_clock(match.due.at * 1000 + 1)
        self.until(lambda: self.match.moves > match.moves)

    def shown_on(self, page):
        """Wait until that page has painted the room as it is now."""
        wait_for_version(page, self.host.snapshot(self.room_id).version)

    @staticmethod
    def tapper(page, control):
        """Controls keep their place all game, so a finger need not look for them again."""
        box = control.bounding_box()
        return lambda: page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def turns(self, page, press):
        view = self.view
        self.shown_on(page)
        press()
        self.until(lambda: self.view.turn_asked or self.view.turn_up > view.turn_up)
        while self.view.turn_up == view.turn_up and self.view.turn_asked and not self.matches:
            self.let_the_table_act()

    def calls(self, page, seat, press, after_ms=200):
        self.shown_on(page)
        self.set_clock(self.view.changed_at + after_ms)
        press()
        self.until(lambda: self.view.places[seat].calling)

    def settles(self):
        while any(place.calling for place in self.view.places):
            self.let_the_table_act()


def deal_snap_on_one_device(live, page):
    table = HeldTable(live)
    page.goto(f"{live.url}/play?game=snap&mode=local")
    button(page, "Deal").click()
    table.follow(page)
    table.until(lambda: table.view.phase == "playing")
    return table
