"""Chromium for tests. A page that throws or logs an error fails its test."""

import pytest
from flask import Flask
from playwright.sync_api import expect

from tests.support import lag
from tests.support.presses import PATIENT, UNHURRIED
from tests.support.studio import PATIENCE

NO_BROWSER = "no Chromium or Chrome was found"
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
# party.test stands for the local network: not localhost, so not a secure origin. No other name resolves.
ARGUMENTS = [
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
]
# Chromium itself logs every refused or dropped request, which tests cause on purpose.
_NETWORK_NOISE = ("Failed to load resource", "WebSocket connection to")

expect.set_options(timeout=PATIENCE * 1000)


def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "other_browser"} & set(item.fixturenames):
            item.add_marker(pytest.mark.browser)


def pytest_terminal_summary(terminalreporter):
    skipped = [each for each in terminalreporter.stats.get("skipped", []) if NO_BROWSER in str(each.longrepr)]
    if skipped:
        terminalreporter.write_line(
            f"BROWSER TESTS WERE SKIPPED ({len(skipped)}): {NO_BROWSER}.", yellow=True
        )


def new_device(browser, config, **options):
    context = browser.new_context(**{**DESKTOP, "reduced_motion": "reduce", **options})
    context.set_default_timeout(PATIENCE * 1000)
    context.add_init_script(UNHURRIED + PATIENT + lag.page_script(config))
    return context


@pytest.fixture
def new_page(browser, monkeypatch, pytestconfig):
    """Each call is another device: `new_page()`, `new_page(**PHONE)`, `new_page(color_scheme="dark")`."""
    contexts, problems = [], []
    # Otherwise the browser asks again for every script of every page.
    monkeypatch.setattr(Flask, "get_send_file_max_age", lambda *_: 3600)

    def note(message):
        if message.type == "error" and not message.text.startswith(_NETWORK_NOISE):
            problems.append(message.text)

    def open_page(**options):
        context = new_device(browser, pytestconfig, **options)
        context.on("console", note)
        context.on("weberror", lambda error: problems.append(f"{error.error}\n{error.error.stack}"))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def page(new_page):
    return new_page()
