"""Finding every button that a page leads to, and pressing each once, then again."""

import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from zlib import crc32

from playwright.sync_api import Error

from tests.support.presses import WAYS, Hand
from tests.support.studio import PATIENCE

DEEPEST = 4
# A button that stays away is looked for again in a fresh scene, so this wait can be short.
COMING_BACK_SECONDS = 20
# What is behind these depends on the state of the room.
NEW_IN_EACH_SCENE = {"Menu"}


class Fault(Exception):
    pass


class ButtonWalk:
    """A path is the buttons that lead from a scene to one more, which is last."""

    def __init__(self, page, app):
        self.page, self._routes = page, app.url_map.bind("localhost")
        self.hand = Hand(page, "mouse")
        self.faults = []
        self.reached = set()
        """The endpoints of the changes that buttons asked for."""
        self._seen = set()
        self._sent = []
        self._downloads = []
        self._scene = self._open = self._address = None
        self._opens_in_dialog = self._staged = False
        page.add_init_script(path=Path(__file__).with_name("button_watch.js"))
        page.on("request", self._note)
        page.on("filechooser", lambda _: None)
        page.on("download", lambda download: self._downloads.append(download))

    def _note(self, request):
        if request.method != "GET" and "/polls/" not in request.url:
            self._sent.append((request.method, urlsplit(request.url).path))

    def explore(self, scene, open_afresh, *, staged=False):
        """In a `staged` scene one press may spoil the next, so each starts afresh."""
        self._scene, self._open, self._staged = scene, open_afresh, staged
        self._opens_in_dialog = self._arrive()["dialogs"] > 0
        paths = deque(self._unseen(()))
        while paths:
            path = paths.popleft()
            try:
                changed = self._visit(path)
            except Fault as fault:
                self.faults.append(f"{scene}: {' > '.join(path)} ({self.hand.way}): {fault}")
                continue
            if changed and len(path) < DEEPEST and not self._has_left():
                paths.extendleft(reversed(self._unseen(path)))

    def _visit(self, path):
        """Opening a page is the dear part, so the walk goes on from where it is if it can.

        A timer's request can pass for a second press's, so a fault must also show in a fresh scene.
        """
        with suppress(Fault):
            if not (self._staged and len(path) == 1) and self._find_from_here(path):
                return self._press_twice(path)
        with suppress(Fault):
            return self._visit_afresh(path)
        return self._visit_afresh(path)

    def _visit_afresh(self, path):
        self._arrive()
        for kind in path[:-1]:
            self._press_once(kind)
        return self._press_twice(path)

    def _arrive(self):
        self._open()
        outcome = self._outcome()
        self._address = urlsplit(self.page.url).path
        return outcome

    def _has_left(self):
        return urlsplit(self.page.url).path != self._address

    def _find_from_here(self, path):
        if self._has_left():
            return False
        if not self._on_show().keys() & path:
            self.page.evaluate("watch.closeDialogs()")
            self._outcome()
        for _ in path:
            if self._has_left() or not (steps := [kind for kind in path if kind in self._on_show()]):
                return False
            if steps[-1] == path[-1]:
                return True
            self._press_once(steps[-1])
        return False

    def _on_show(self):
        return self.page.evaluate("watch.kinds()")

    def _unseen(self, path):
        found, (endpoint, _) = [], self._routes.match(self._address)
        for kind, shared in self._on_show().items():
            if (self._opens_in_dialog and not path) or kind in NEW_IN_EACH_SCENE:
                key = (self._scene, kind)
            else:
                key = kind if shared else (endpoint, kind)
            if key not in self._seen:
                self._seen |= {key, (endpoint, kind)}
                found.append((*path, kind))
        return found

    def _aim(self, kind):
        deadline = time.monotonic() + COMING_BACK_SECONDS
        while not (button := self.page.evaluate("(kind) => watch.aim(kind)", kind)):
            if time.monotonic() > deadline:
                raise Fault(f"{kind} did not come back")
            self._outcome()
        return button

    def _outcome(self):
        deadline = time.monotonic() + PATIENCE
        while True:
            assert time.monotonic() < deadline, f"{self.page.url} did not come to rest"
            try:
                if self._downloads:
                    self._downloads.clear()
                    self.page.evaluate("watch.stay()")
                if outcome := self.page.evaluate("watch.outcome()"):
                    return outcome
            except Error as error:
                if "context was destroyed" not in error.message:
                    raise

    def _press_once(self, kind):
        self._aim(kind)
        self.hand.way = "Enter"
        self.hand.press()
        self._outcome()

    def _press_twice(self, path):
        """Gives whether the button did anything. More presses come before and after the Studio's answer."""
        button, hand = self._aim(path[-1]), self.hand
        hand.spot = button["spot"]
        hand.way = WAYS[crc32(repr(path).encode()) % len(WAYS)] if hand.spot else "Enter"
        before = self._outcome()
        self._sent.clear()
        if button["repeats"]:
            hand.press()
        elif button["posts"]:
            hand.press()
            hand.press(120)
        else:
            self.page.evaluate("watch.hold()")
            hand.press()
            try:
                self._press_again(120, "before the answer")
            finally:
                self.page.evaluate("watch.release()")
        after = self._outcome() if button["repeats"] else self._press_again(300, "after the answer")
        self.reached.update(self._routes.match(address, method)[0] for method, address in self._sent)
        if button["posts"] and len(self._sent) > len(set(self._sent)):
            raise Fault(f"posted twice: {self._sent}")
        return after != before

    def _press_again(self, gap_ms, when):
        single = self._outcome()
        self.hand.press(gap_ms)
        if (double := self._outcome()) != single:
            raise Fault(f"{when}, one press gave {single} and two gave {double}")
        return double
