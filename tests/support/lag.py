"""`--lag` makes one side of a browser test late, so that a test which does not wait fails every time.

A busy machine does the same by chance, and a test that relies on luck then fails once in many runs.
"""

import asyncio
import random

import pytest

from studio.web.entrance import Entrance

LATEST_SECONDS = 0.4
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


@pytest.fixture(autouse=True)
def late_answers(request):
    """Delays differ, so that requests also overtake each other."""
    if request.config.getoption("lag") != "studio" or "browser" not in request.keywords:
        return
    answer, chance = Entrance.__call__, random.Random(request.node.nodeid)

    async def pause():
        await asyncio.sleep(chance.uniform(0.1, 0.5) * LATEST_SECONDS)

    async def answer_late(entrance, scope, receive, send):
        async def send_late(message):
            if message["type"] in ("http.response.start", "websocket.send"):
                await pause()
            await send(message)

        await pause()
        await answer(entrance, scope, receive, send_late)

    request.getfixturevalue("monkeypatch").setattr(Entrance, "__call__", answer_late)
