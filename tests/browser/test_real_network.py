"""Sharing between two computers: the real command, real adapters, and a browser on each side."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import Error, expect

from scripts.chromium import find_chromium
from tests.support import lag
from tests.support.browser import DESKTOP, PHONE, new_device
from tests.support.namespaces import two_computers
from tests.support.pages import button
from tests.support.process import address_in, running
from tests.support.table import ask_card, flip, sit_and_ready

HOST, GUEST = "10.77.0.23", "10.77.0.40"


def test_a_guest_on_another_computer_joins_and_plays_until_sharing_stops(browser, tmp_path, pytestconfig):
    problems = []
    with two_computers(HOST, GUEST) as (laptop, other), ExitStack() as stack:

        def browser_on(computer):
            chromium = find_chromium() or browser.browser_type.executable_path
            options = {
                "executable_path": computer.launcher(chromium, tmp_path),
                "args": ["--no-proxy-server"],
            }
            return stack.enter_context(
                browser.browser_type.launch(**options, **lag.launch_options(pytestconfig))
            )

        def page_in(started, **options):
            context = new_device(started, pytestconfig, **options)
            context.on("weberror", lambda error: problems.append(error.error))
            return context.new_page()

        laptop.add_dead_end("NordLynx", "192.168.5.2/24")
        laptop.add_dead_end("docker0", "172.17.0.1/16")
        command = (*laptop.prefix, *lag.studio_command(pytestconfig))
        port, _ = address_in(stack.enter_context(running("serve", data=tmp_path / "data", command=command)))
        near, far = f"http://127.0.0.1:{port}", f"http://{HOST}:{port}"
        host, phones = page_in(browser_on(laptop), **DESKTOP), browser_on(other)
        phone, tv, stranger = (page_in(phones, **options) for options in (PHONE, DESKTOP, PHONE))

        def assert_shut():
            with pytest.raises(Error, match="ERR_CONNECTION_REFUSED"):
                stranger.context.new_page().goto(far)

        def reached():
            return host.evaluate("fetch('/api/sharing').then((reply) => reply.json())")["reached"]

        assert_shut()
        host.goto(f"{near}/play?mode=online")
        button(host, "Open the room").click()
        button(host, "Let nearby devices join").click()
        invite = host.get_by_label("Invite link", exact=True).input_value()
        assert invite.startswith(f"{far}/rooms/")
        (own_tab := host.context.new_page()).goto(invite)
        own_tab.close()
        assert not reached()

        phone.goto(invite)
        assert reached() and not phone.evaluate("isSecureContext")
        button(phone, "Copy link").click()
        phone.evaluate("document.body.append(document.createElement('textarea'))")
        phone.locator("textarea").press("Control+V")
        expect(phone.locator("textarea")).to_have_value(invite)
        phone.locator("textarea").evaluate("(field) => field.remove()")
        stranger.goto(far)
        assert "/sign-in" in stranger.url
        tv.route_web_socket("**/socket*", lambda _: None)
        tv.goto(f"{invite}/tv")

        sit_and_ready(host, "Ada")
        sit_and_ready(phone, "Bo")
        button(host, "Start", exact=True).click()
        for page in (host, phone):
            page.locator(".match .slot").first.wait_for()
        asker, answerer = (host, phone) if "Your turn" in host.title() else (phone, host)
        text = ask_card(asker)
        button(answerer, "No", exact=True).click()
        expect(tv.locator(".dock .card")).to_have_text(f"{text}No")
        flip(asker, 0)
        button(asker, "Confirm: 15 standing").click()
        expect(answerer.locator(".standing", has_text="15")).to_be_visible()

        # The phone has a socket open, and the TV a poll.
        (switch := host.context.new_page()).goto(f"{near}/phone")
        button(switch, "Stop sharing").click()
        for page in (phone, tv):
            expect(page.get_by_text("Reconnecting")).to_be_visible()
        expect(host.locator(".player").get_by_text("Away")).to_be_visible()
        expect(host.get_by_text("Reconnecting")).to_have_count(0)
        assert_shut()

        button(switch, "Let nearby devices join").click()
        for page in (phone, tv):
            expect(page.get_by_text("Reconnecting")).to_have_count(0)
        expect(host.locator(".player").get_by_text("Away")).to_be_hidden()
    assert problems == []
