"""Presses at a person's pace: ordinary ones that count one by one, and double ones."""

import asyncio
import time
from contextlib import contextmanager

# Playwright presses faster than anyone can mean to, so each of its presses is taken as coming after a pause.
# The presses of `Hand` state their own times, and meet second-press.js as a person's do.
UNHURRIED = """for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => {
        if (window.origin === "null" || sessionStorage.getItem("hurried")) return;
        dispatchEvent(new Event("press:forget"));
    }, true);
}"""
# It also acts on a page sooner than anyone can, before the page's modules listen. So until a page has loaded,
# its fields are disabled and nothing in it takes the pointer, both of which Playwright waits out. It does not
# wait to choose a file, so that event is held back.
PATIENT = """{
    const root = () => document.documentElement;
    const marking = new MutationObserver(() => {
        root()?.setAttribute("aria-disabled", true);
        root()?.style.setProperty("pointer-events", "none");
    });
    const chosen = [];
    const hold = (event) => {
        if (event.target.type !== "file") return;
        event.stopImmediatePropagation();
        chosen.push(event.target);
    };
    marking.observe(document, { childList: true });
    addEventListener("change", hold, true);
    addEventListener("load", () => {
        marking.disconnect();
        removeEventListener("change", hold, true);
        root().removeAttribute("aria-disabled");
        root().style.removeProperty("pointer-events");
        for (const input of chosen) input.dispatchEvent(new Event("change", { bubbles: true }));
    });
}"""
# A browser dates no press before its page, which a slow machine may open long after the first of two presses.
_AHEAD_SECONDS = 60
WAYS = ("mouse", "touch", "Enter", "Space")
_KEYS = {
    "Enter": {"key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13},
    "ArrowRight": {"key": "ArrowRight", "windowsVirtualKeyCode": 39},
    "Space": {"key": " ", "text": " ", "windowsVirtualKeyCode": 32},
}
_SHIFT = """(control, { x, y }) => {
    const { style } = control.closest("dialog") ?? control;
    // A box that scrolls would clip it.
    for (let box = control; !box.matches("dialog, body"); box = box.parentElement) {
        box.style.overflow = "visible";
    }
    style.transition = "none";
    for (const each of document.getAnimations()) if (each.effect.getTiming().iterations === 1) each.finish();
    style.transform = "";
    const { left, top, width, height } = control.getBoundingClientRect();
    style.transform = `translate(${x - left - width / 2}px, ${y - top - height / 2}px)`;
    const found = document.elementFromPoint(x, y);
    if (!control.contains(found)) throw new Error(`The hand is over ${found?.cloneNode().outerHTML}`);
}"""


def _send_together(session, commands):
    """As Playwright's own presses are sent: a wait between down and up could make a long press of it.

    Its public `send` waits for each answer.
    """

    async def send_all():
        await asyncio.gather(*(session._impl_obj.send(*command, timeout=None) for command in commands))

    session._sync(send_all())


class Hand:
    """Presses one spot or key. Each press is stamped with its time, so a slow machine stretches no gap."""

    def __init__(self, page, way):
        self.page, self.way = page, way
        self.spot = None
        self._browser = page.context.new_cdp_session(page)
        self._at = time.time()

    def aim(self, control):
        self._wait_for(control)
        if self.way in ("mouse", "touch"):
            control.hover()
            box = control.bounding_box()
            self.spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        else:
            control.focus()

    def bring_under(self, control):
        """Shift a control to where the hand is, as another size of screen or length of text would."""
        self._wait_for(control)
        if not self.spot:
            return control.focus()
        control.scroll_into_view_if_needed()
        return control.evaluate(_SHIFT, self.spot)

    def press(self, after_ms=None, *, held=False):
        """`after_ms` is the time since this hand's last press. `held` is a key's own repeat."""
        self._at = time.time() if after_ms is None else self._at + after_ms / 1000
        stamp = {"timestamp": self._at + _AHEAD_SECONDS}
        _send_together(
            self._browser, [(f"Input.{name}", event | stamp) for name, event in self._events(held)]
        )

    def _wait_for(self, control):
        control.wait_for(state="attached")
        self.page.wait_for_load_state()

    def _events(self, held):
        if self.way == "mouse":
            click = {**self.spot, "button": "left", "clickCount": 1}
            return [("dispatchMouseEvent", {**click, "type": f"mouse{it}"}) for it in ("Pressed", "Released")]
        if self.way == "touch":
            touches = {"touchStart": [self.spot], "touchEnd": []}
            return [("dispatchTouchEvent", {"type": it, "touchPoints": touches[it]}) for it in touches]
        key = _KEYS.get(self.way, {"key": self.way, "text": self.way})
        return [
            ("dispatchKeyEvent", {**key, "type": "keyDown", "autoRepeat": held}),
            ("dispatchKeyEvent", {**key, "type": "keyUp"}),
        ]


@contextmanager
def hurried(page, control, way="mouse"):
    """A hand aimed at a control. `way` is one of WAYS, or a letter. "touch" needs a PHONE."""
    hand = Hand(page, way)
    hand.aim(control)
    page.evaluate("dispatchEvent(new Event('press:forget')); sessionStorage.setItem('hurried', 'yes')")
    yield hand
    page.wait_for_function("!sessionStorage.removeItem('hurried')")


def double_press(page, control, way="mouse", *, gap_ms=200, between=lambda: None):
    """`between` waits for whatever the second press is to land on."""
    with hurried(page, control, way) as hand:
        hand.press()
        between()
        hand.press(gap_ms)
