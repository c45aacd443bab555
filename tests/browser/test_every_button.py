"""Every button ends the same for a double press as for a single one.

The buttons are found by pressing: on each page of the route map, then whatever a press brings up. The test
fails for a route that changes something and that no button reached. Give it a method in `Scenes` that opens
a page with its button, or a line in NOT_BY_A_BUTTON. STUDIO_TEST_SCENE=WORD walks only the scenes and
addresses with that word, and prints the routes that they reach.
"""

import os
from dataclasses import replace
from functools import partial
from unittest import mock

from sqlalchemy import delete

from studio.errors import StudioError
from studio.storage.backup_writer import back_up_to
from studio.storage.rows import PackRow
from studio.storage.store import OWNER_FILE
from studio.web.access import owner_key
from tests.support.button_walk import ButtonWalk
from tests.support.cards_page import paste
from tests.support.databases import sqlite_only
from tests.support.faces import Author
from tests.support.full_library import FullLibrary
from tests.support.library import archive_of, tiled_pack
from tests.support.pages import button, page_paths
from tests.support.people import Photographer
from tests.support.pictures import portrait
from tests.support.studio import add_pack
from tests.support.tag_suggestions import at_rest, look_until
from tests.support.workbooks import Spreadsheet

NOT_BY_A_BUTTON = {
    "borrowing.top_up": "the page borrows the cards that it showed instead",
    "cards.preview": "it only asks",
    "cards.rate": "a menu changes",
    "drawing.preview": "it only asks",
    "drawing.propose_cast": "it only asks",
    "editor.describe": "a field changes",
    "face_models.retry": "it shows only after a failure; test_face_models.py presses it twice",
    "faces.review_photo": "only programs call it",
    "guests.preview_drawing": "it only asks",
    "guests.start_face": "a file is chosen",
    "judgments.reading": "it only asks",
    "lobby.configure": "a switch changes",
    "mending.library": "a link is followed",
    "people.read": "the page asks by itself",
    "photos.add": "a file is chosen",
    "photos.add_missed": "a spot on a photo is tapped",
    "photos.add_zip": "a file is chosen",
    "photos.replace": "a file is chosen",
    "printing.pdf": "it only asks",
    "printing.plan": "it only asks",
    "printing.preview": "it only asks",
    "printing.reword": "a field changes",
    "restoring.upload": "a file is chosen",
    "second_start.match": "a command calls it",
    "synced_folder.dismiss": "it shows only in a synced folder; test_synced_folder.py presses it twice",
    "synced_folder.start": "it restarts the server; test_synced_folder.py presses it twice",
    "transfer.upload": "a file is chosen",
    "workbook.preview": "a file is chosen",
}
EASILY_SPOILT = {
    "turned_crop",
    "party_too_small",
    "suggested_tags",
    "close_call",
    "people_to_group",
    "spare_photos",
    "people_to_review",
    "photos_to_part",
}
MORE_PAGES = [
    "/packs/test-pack/faces/tag",
    "/packs/boxed/changes",
    "/packs/draft/borrow",
    "/packs/draft/cards#ideas",
    "/packs/draft/party",
]


def choose_file(page, field, name, data):
    page.set_input_files(field, {"name": name, "mimeType": "application/octet-stream", "buffer": data})


class Scenes:
    """States that no press leads to from a page. Each public method opens one, in a fresh FullLibrary."""

    def __init__(self, library, page, hub, judge):
        self._library, self._page, self._evening = library, page, library.evening
        self._hub, self._judge = hub, judge

    def _open(self, path):
        self._page.goto(self._library.live.url + path)

    def _enter(self, player):
        self._library.live.services.network.shared = True
        cookie = player.client.http.get_cookie(self._library.app.config["SESSION_COOKIE_NAME"])
        self._page.context.add_cookies(
            [{"name": cookie.key, "value": cookie.value, "url": self._library.live.url}]
        )
        self._open(f"/rooms/{player.room_id}")
        self._page.locator(".scene > *").first.wait_for()

    def _pass_and_play(self, *moves):
        player = self._evening.opens("local")
        for kind, move in moves:
            player.plays(kind, **move)
        self._enter(player)

    def _look(self):
        self._hub.flowing.set()
        owner = self._library.owner
        for path, body in (("/models/siglip", {"consent": True}), ("", {})):
            look_until(owner, "test-pack", at_rest)
            owner.post(f"/api/packs/test-pack/look{path}", body)
        look_until(owner, "test-pack", at_rest)
        self._open("/packs/test-pack/look")

    def _open_from_afar(self, path):
        self._library.live.services.network.shared = True
        self._page.context.clear_cookies()
        self._page.goto(self._library.live.guest_url + path)

    def twin_import(self):
        self._open("/")
        twin = replace(tiled_pack(faces=16), id=self._evening.pack.id)
        choose_file(self._page, "#import-file", "twin.snappack", archive_of(twin))
        self._page.get_by_text("You already have this pack").wait_for()

    def edited_workbook(self):
        self._open("/packs/test-pack/about")
        book = Spreadsheet(self._library.owner.get("/packs/test-pack/cards.xlsx").data)
        book.set("c0", Text="This person owns a yacht.")
        choose_file(self._page, "#workbook-file", "cards.xlsx", book.saved())
        self._page.locator(".workbook-tally").wait_for()

    def pasted_cards(self):
        self._open("/packs/test-pack/cards")
        paste(self._page, "This person sings in lifts.\nThis person irons socks.")
        self._page.locator(".picker-summary").wait_for()

    def rewritten_card(self):
        self._library.owner.patch("/api/packs/test-pack/cards?id=c0", {"set": {"text": "They own a yacht."}})
        self._open("/packs/test-pack/cards/fits")
        button(self._page, "New joke").wait_for()

    def _select_a_card(self, action):
        self._open("/packs/test-pack/cards")
        self._page.locator(".card-tick input").first.check()
        button(self._page, action, exact=True).click()

    def cards_to_tag(self):
        self._select_a_card("Tag")

    def cards_to_send(self):
        self._select_a_card("Copy or move")
        self._page.get_by_label("Name of the new pack").fill("Sorted out")

    def cards_to_replace(self):
        self._open("/packs/test-pack/cards")
        for name in ("Tools", "Find and replace"):
            button(self._page, name).click()
        self._page.get_by_label("Find", exact=True).fill("person")
        self._page.get_by_label("Replace with").fill("preson")

    def own_printed_rules(self):
        self._library.owner.patch("/api/packs/test-pack/printed-words", {"set": {"set_up": "Aufbau"}})
        self._open("/packs/test-pack/print?parts=rules")
        button(self._page, "Edit or translate").click()

    def turned_crop(self):
        self._open("/packs/test-pack/faces")
        for name in ("Ada", "Crop", "Turn left"):
            button(self._page, name, exact=True).click()

    def _photograph(self, *people, **options):
        photographer = Photographer(self._library.owner, "draft")
        for who in people:
            photographer.snap(who, **options)
        return photographer

    def close_call(self):
        self._photograph(0, 1, name="Dan.jpg", one_each=0)
        self._open("/packs/draft/faces")
        button(self._page, "Yes, merge").wait_for()

    def people_to_group(self):
        self._photograph(0, 0, one_each=0)
        self._open("/packs/draft/faces")
        button(self._page, "Group by person").wait_for()

    def spare_photos(self):
        photographer = self._photograph(0, 0)
        photographer.does("seen", ids=[*photographer.state["faces"], *photographer.state["spares"]])
        self._open("/packs/draft/faces")
        button(self._page, "alter ego").wait_for()

    def people_to_review(self):
        self._photograph(0, 0, 1)
        self._open("/packs/draft/faces")
        button(self._page, "Check 2 people").click()

    def photos_to_part(self):
        self.people_to_review()
        for name in ("Merge or part", "Not the same person"):
            button(self._page, name).first.click()
        button(self._page, "Photo 2", exact=True).click()

    def drawn_face(self):
        author = Author(self._library.owner, "draft")
        face = author.post("/drawings", {"name": "Ida", "drawing": {"hat": "beret"}}).json["face"]
        self._open(f"/packs/draft/faces/draw?face={face}")
        self._page.get_by_role("img", name="Your drawing").wait_for()

    def guest_selfie(self):
        self._open(f"/party/{self._library.token}")
        choose_file(self._page, "#photo", "me.jpg", portrait(9))
        self._page.locator("#draft").wait_for()

    def party_too_small(self):
        """It comes before the other lobbies, whose buttons a change of game would take away."""
        host = self._evening.opens("online", game="hot-seat")
        host.does("join", name="Ada")
        host.does("computer")
        self._enter(host)
        button(self._page, "Switch to").wait_for()

    def new_room(self):
        self._enter(self._evening.opens("online"))

    def seated_alone(self):
        host = self._evening.opens("online", game="snap")
        host.sits("Ada", 0)
        self._enter(host)

    def full_lobby(self):
        self._enter(self._evening.lobby()[0])

    def watching(self):
        host = self._evening.opens("online")
        for seat, name in enumerate(("Ada", "Bo")):
            self._evening.guest(host).sits(name, seat)
        host.does("join", name="Cy")
        self._enter(host)

    def watching_a_match(self):
        host = self._evening.opens("online")
        for seat, name in enumerate(("Ada", "Bo")):
            self._evening.guest(host).sits(name, seat)
        host.does("join", name="Cy")
        host.does("start")
        self._evening.waits(host)
        self._enter(host)
        button(self._page, "Make my guess").click()
        self._page.locator(".suspect").first.click()

    def _party(self):
        """The host has the name of a face in the pack."""
        host = self._evening.opens("online", game="hot-seat")
        host.does("join", name="Ada")
        for name in ("Bo", "Cy"):
            self._evening.guest(host).does("join", name=name)
        return host

    def party_avatar(self):
        self._enter(self._party())
        button(self._page, "Pick my face").click()
        self._page.locator(".own-faces").wait_for()

    def party_in_play(self):
        host = self._party()
        host.does("start")
        self._enter(host)

    def asking(self):
        self._pass_and_play()

    def flipping(self):
        self._pass_and_play(("question", {"text": "Tall?"}), ("answer", {"yes": True}))
        button(self._page, "show my secret").click()

    def unknown_board(self):
        slug = add_pack(self._library.store, "Strangers", tagged=False, seed=2).slug
        self._enter(self._evening.opens("computer", pack=slug, ask_first="1"))
        button(self._page, "Teach it").wait_for()

    def unknown_board_dealt_at_once(self):
        slug = add_pack(self._library.store, "Strangers", tagged=False, seed=2).slug
        self._enter(self._evening.opens("computer", pack=slug))
        button(self._page, "Teach it first").wait_for()

    def teaching_a_board(self):
        self.unknown_board()
        button(self._page, "Teach it").click()

    def finished(self):
        self._pass_and_play(("resign", {}))

    def unfinished_match(self):
        self._evening.opens("local")
        self._open("/rooms")

    def failed_look(self):
        def fail(*_):
            raise StudioError("The model could not be read.")

        with mock.patch.object(self._judge, "look_at", fail):
            self._look()

    def suggested_tags(self):
        self._judge.tags = dict.fromkeys(Author(self._library.owner, "test-pack").state["faces"], ("tattoo",))
        self._look()
        self._page.locator("#look-confirm").wait_for()

    def signing_in(self):
        self._open_from_afar("/sign-in")

    def signed_in(self):
        self._open_from_afar("/sign-in?next=/phone")
        self._page.locator("[name=key]").fill(owner_key(self._library.app.config["SECRET_KEY"]))
        self._page.keyboard.press("Enter")
        button(self._page, "Sign this device out").wait_for()

    def lost_database(self):
        store = self._library.store
        backup = self._library.spare_folder / "mine.snapbackup"
        if not backup.exists():
            back_up_to(store, backup)
        with store.db.write() as session:
            session.execute(delete(PackRow))
        (store.folder / OWNER_FILE).write_text("SQLite\n0\n")
        self._open("/")


@sqlite_only
def test_every_button_takes_a_double_press_as_one(
    live, app, owner, new_page, tmp_path, toy_hub, scripted_photo_judge, scripted_sface
):
    live.services.network.listen = None
    toy_hub.flowing.clear()
    library, page = FullLibrary(live, app, owner, tmp_path / "spare"), new_page(has_touch=True)
    walk, staged = ButtonWalk(page, app), Scenes(library, page, toy_hub, scripted_photo_judge)
    paths = page_paths(app, "test-pack", library.token) + MORE_PAGES
    scenes = {path: partial(page.goto, live.url + path) for path in paths}
    scenes |= {name: getattr(staged, name) for name in vars(Scenes) if not name.startswith("_")}

    def open_afresh(name):
        library.put_back()
        scenes[name]()

    only = os.environ.get("STUDIO_TEST_SCENE", "")
    for name in scenes:
        if only in name:
            walk.explore(name, partial(open_afresh, name), staged=name in EASILY_SPOILT)
    print("Reached:", *sorted(walk.reached))

    rules = app.url_map.iter_rules()
    changing = {rule.endpoint for rule in rules if rule.methods - {"GET", "HEAD", "OPTIONS"}}
    unreached = set() if only else changing - walk.reached - NOT_BY_A_BUTTON.keys()
    problems = walk.faults + [f"No button reached {name}" for name in sorted(unreached)]
    problems += [f"There is no route {name}" for name in NOT_BY_A_BUTTON.keys() - changing]
    assert not problems, "\n".join(problems)
