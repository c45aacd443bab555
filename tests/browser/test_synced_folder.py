"""Moving a library out of Dropbox in a real Studio process, with a match open in another tab."""

from playwright.sync_api import expect

from studio.moved_libraries import MOVED_TO_FILE, local_folder
from studio.settings import Settings
from studio.storage.store import Store
from tests.support.lag import studio_command
from tests.support.pages import assert_usable
from tests.support.process import address_in, running
from tests.support.studio import add_pack, eventually

# The bundled packs, and waiting for the other command, would only take time.
SHORTCUTS = """
from studio.cli import common
from studio.storage import moving
common.install_bundled, moving._PATIENCE_SECONDS = lambda _: [], 0
"""


def test_one_press_moves_the_library_and_an_open_match_carries_on(page, dropbox, pytestconfig):
    old = dropbox / "studio" / "uploads"
    with Store(Settings.load(old)) as store:
        add_pack(store, "Crew")
    command = studio_command(pytestconfig, SHORTCUTS)
    with running("play", "crew", "--port", 0, data=old, command=command) as greeting:
        port, room = address_in(greeting)
        match = page.context.new_page()
        hearing = []
        match.on("websocket", lambda socket: socket.on("framereceived", lambda _: hearing.append(socket)))
        match.goto(f"http://127.0.0.1:{port}{room}")
        page.goto(f"http://127.0.0.1:{port}/")
        assert_usable(page)
        page.get_by_role("button", name="Leave it there").dblclick()
        expect(page.locator("#synced.declined")).to_be_visible()
        page.get_by_text("Dropbox is uploading your library").click()
        expect(page.get_by_role("button", name="Move my library")).to_be_in_viewport()

        # The server stops, finds that it may not move, and comes back where it was.
        with Store(Settings.load(old)):
            page.get_by_role("button", name="Move my library").click()
            expect(page.locator("#move-trouble")).to_contain_text("Another Studio command")
        page.get_by_role("button", name="Move my library").dblclick()
        expect(page.get_by_text("Your library has moved out of Dropbox")).to_be_visible()
        page.wait_for_load_state()
        expect(page.get_by_text("Your library has moved out of Dropbox")).to_be_in_viewport()
        expect(page.get_by_text("Dropbox still has what it uploaded")).to_be_visible()
        assert_usable(page)
        page.get_by_role("button", name="Got it").dblclick()
        expect(page.locator(".synced")).to_have_count(0)

        def has_reconnected():
            match.wait_for_timeout(50)
            return not all(socket.is_closed() for socket in hearing)

        eventually(has_reconnected, "the match to reconnect")
        expect(match.get_by_role("group", name="Faces").get_by_role("button")).to_have_count(16)
        assert [path.name for path in old.iterdir()] == [MOVED_TO_FILE]
    assert list(local_folder().parent.iterdir()) == [local_folder()] == [Settings.load(old).data]
