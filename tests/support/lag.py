"""`--lag` makes one side of a browser test late, to find the tests that do not wait for it.

A busy machine does the same by chance, and such a test then fails once in many runs.
"""

import asyncio
import random
import sys

import pytest

from studio.web.entrance import Entrance

LATEST_SECONDS = 0.4
# Every page's first module, which the others wait for.
_FIRST_MODULE = "/js/site.js"
_LATE_TIMERS = """{
    const [later, frame] = [setTimeout, requestAnimationFrame];
    window.setTimeout = (work, ms = 0, ...rest) => later(work, ms + 60, ...rest);
    window.requestAnimationFrame = (work) => frame(() => later(() => work(performance.now()), 60));
}"""


def pytest_addoption(parser):
    parser.addoption(
        "--lag",
        choices=["studio", "test"],
        help="in browser tests, delay the Studio's answers and the page's timers, or each step of the test",
    )


def launch_options(config):
    return {"slow_mo": LATEST_SECONDS * 1000} if config.getoption("lag") == "test" else {}


def page_script(config):
    return _LATE_TIMERS if config.getoption("lag") == "studio" else ""


def studio_command(config, prelude=""):
    """The command for a Studio in a process of its own, which runs the code in `prelude` first."""
    if config.getoption("lag") == "studio":
        prelude += "\nfrom tests.support.lag import delay_answers; delay_answers(setattr)"
    return sys.executable, "-c", f"{prelude}\nfrom studio.cli import main; main()"


def delay_answers(set_attribute):
    """Delays differ, so that requests overtake each other, and one device hears long after another.

    Every page, a reloaded one too, is on show for a while before its modules run.
    """
    answer = Entrance.__call__

    async def pause():
        await asyncio.sleep(random.choice([0.05, 0.25, 1]) * LATEST_SECONDS)

    async def answer_late(entrance, scope, receive, send):
        async def send_late(message):
            if message["type"] == "http.response.start" and scope["path"].endswith(_FIRST_MODULE):
                message = {**message, "headers": [*message["headers"], (b"cache-control", b"no-store")]}
                await asyncio.sleep(2 * LATEST_SECONDS)
            elif message["type"] in ("http.response.start", "websocket.send"):
                await pause()
            await send(message)

        await pause()
        await answer(entrance, scope, receive, send_late)

    set_attribute(Entrance, "__call__", answer_late)


@pytest.fixture(autouse=True)
def late_answers(request):
    if request.config.getoption("lag") == "studio" and "browser" in request.keywords:
        delay_answers(request.getfixturevalue("monkeypatch").setattr)
