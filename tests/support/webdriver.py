"""A browser's window, driven by WebDriver commands. Firefox takes them over Marionette, WebKit over HTTP."""

import base64
import json
import socket
from contextlib import closing
from http.client import HTTPConnection

from tests.support.studio import PATIENCE, eventually

_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_FIND = """const [selector, text] = arguments;
    return [...document.querySelectorAll(selector)].find((each) => each.getClientRects().length
        && !each.disabled && `${each.ariaLabel} ${each.textContent}`.includes(text)) ?? null"""
# A click that the page's redrawing got in the way of did nothing, and is tried again.
_MISSED = ("stale element reference", "element click intercepted", "element not interactable")

# The page was left, or redrawn, before a script's answer was read.
_OVERTAKEN = ("unload", "no such frame", "navigat", "stale element reference")
# A control that is redrawn while the button is down gets no click, and WebDriver does not say so.
_BEFORE_A_CLICK = """window.clickWasLost = true;
    const note = ({ target }) => { window.clickWasLost = !target.closest(arguments[0]); };
    addEventListener("click", note, { capture: true, once: true });
    // On a busy machine the button can stay down for as long as a long press.
    const release = ({ target }) => target.closest(".slot")?.dispatchEvent(new PointerEvent("pointerleave"));
    addEventListener("pointerdown", release, { once: true });
    // The test presses sooner than a person could mean to, which second-press.js would ignore.
    dispatchEvent(new Event("press:forget"));"""


class Refusal(Exception):
    """The browser's answer to a command that failed."""


class Marionette:
    def __init__(self, port):
        self._socket = socket.create_connection(("127.0.0.1", port), timeout=2 * PATIENCE)
        self._stream = self._socket.makefile("rb")
        self._receive()

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1).strip(b":"), b""))
        return json.loads(self._stream.read(int(length)))

    def send(self, command, **arguments):
        message = json.dumps([0, 1, f"WebDriver:{command}", arguments]).encode()
        self._socket.sendall(b"%d:%s" % (len(message), message))
        _, _, error, result = self._receive()
        if error:
            raise Refusal(error["error"], error["message"])
        return result.get("value", result) if isinstance(result, dict) else result

    def close(self):
        self._stream.close()
        self._socket.close()


class OverHttp:
    _PATHS = (
        ("NewSession", "POST", ""),
        ("GetWindowHandle", "GET", "/window"),
        ("NewWindow", "POST", "/window/new"),
        ("SwitchToWindow", "POST", "/window"),
        ("SetWindowRect", "POST", "/window/rect"),
        ("Navigate", "POST", "/url"),
        ("ExecuteScript", "POST", "/execute/sync"),
        ("ElementClick", "POST", "/element/{id}/click"),
        ("ElementSendKeys", "POST", "/element/{id}/value"),
        ("TakeScreenshot", "GET", "/screenshot"),
    )

    def __init__(self, port):
        self._port, self._session = port, "/session"

    def send(self, command, **arguments):
        method, path = next((method, path) for name, method, path in self._PATHS if name == command)
        body = json.dumps(arguments) if method == "POST" else None
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=2 * PATIENCE)) as connection:
            connection.request(method, self._session + path.format(**arguments), body)
            response = connection.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise Refusal(value["error"], value["message"])
        if command == "NewSession":
            self._session += f"/{value['sessionId']}"
        return value


class Window:
    """Elements are named by a selector and a part of their text or label. Every method waits for its own."""

    def __init__(self, driver, handle):
        self._driver, self._handle = driver, handle

    def send(self, command, **arguments):
        if getattr(self._driver, "window", None) is not self:
            self._driver.send("SwitchToWindow", handle=self._handle)
            self._driver.window = self
        return self._driver.send(command, **arguments)

    def goto(self, url):
        self.send("Navigate", url=url)

    def run(self, body, *arguments):
        """The body of a JavaScript function, which may return a promise."""
        return self.send("ExecuteScript", script=body, args=arguments)

    @property
    def url(self):
        return self.run("return location.href")

    def until(self, expression, *arguments):
        return self._wait(f"return {expression}", arguments, expression)

    def _wait(self, body, arguments, what):
        def attempt():
            try:
                return self.run(f'if (document.readyState !== "complete") return null; {body}', *arguments)
            except Refusal as refusal:
                if not any(words in str(refusal) for words in _OVERTAKEN):
                    raise

        try:
            return eventually(attempt, what, pause=0.05)
        except AssertionError as error:
            error.add_note(self.run("return `${location.href}\\n${document.body.innerText}`"))
            raise

    def find(self, selector, text=""):
        return self._wait(_FIND, (selector, text), f"{selector} {text}")[_ELEMENT]

    def click(self, selector, text=""):
        def attempt():
            element = self.find(selector, text)
            self.run(_BEFORE_A_CLICK, selector)
            try:
                self.send("ElementClick", id=element)
            except Refusal as refusal:
                if refusal.args[0] not in _MISSED:
                    raise
                return False
            return not self.until("[window.clickWasLost]")[0]

        eventually(attempt, f"a click on {selector} {text}")

    def press(self, name):
        self.click("button, a.button", name)

    def type(self, selector, text):
        """In a file field, the text is the file's path."""
        field = self.until("document.querySelector(arguments[0])", selector)[_ELEMENT]
        self.send("ElementSendKeys", id=field, text=str(text))

    def resize(self, width, height):
        """The size of the page, as near as the browser allows."""
        frame = self.until("outerHeight && [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.send("SetWindowRect", width=width + frame[0], height=height + frame[1])
        # A new window may still get a toolbar after its frame was measured.
        self.until("Math.abs(innerHeight - arguments[0]) < 100", height)

    def screenshot(self):
        return base64.b64decode(self.send("TakeScreenshot", full=False))
