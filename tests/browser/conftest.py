"""One Chromium for all the browser tests that a process runs."""

from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from scripts.chromium import find_chromium
from tests.support import lag
from tests.support.browser import ARGUMENTS, NO_BROWSER
from tests.support.ci import give_up


# Playwright keeps an event loop running on this thread, so it must not outlive the tests that need it.
@pytest.fixture(scope="package")
def browser(pytestconfig):
    with sync_playwright() as playwright:
        path = find_chromium() or playwright.chromium.executable_path
        if not Path(path).is_file():
            give_up(NO_BROWSER)
        options = lag.launch_options(pytestconfig)
        browser = playwright.chromium.launch(executable_path=path, args=ARGUMENTS, **options)
        yield browser
        browser.close()
