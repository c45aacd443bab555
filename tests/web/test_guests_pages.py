"""A page that a guest can open says so, which holds it to the guests' older browsers."""

from tests.support.pages import page_paths
from tests.support.party import Host
from tests.support.studio import add_pack


def test_every_page_that_a_guest_is_shown_is_marked_for_guests(app, services, store, owner, guest):
    services.network.shared = True
    slug = add_pack(store).slug
    token = Host(app, owner, slug).party["path"].rpartition("/")[2]
    room = owner.post("/rooms", data={"game": "snap", "mode": "online"}).location
    for path in [*page_paths(app, slug, token), room, f"{room}/tv"]:
        assert 'data-for="guests"' in guest.get(path, follow_redirects=True).text, path
    assert 'id="stage"' in guest.get(room).text
    assert 'data-for="owner"' in owner.get("/").text
