"""What the home page and the terminal say of a synced library, and the move under a running server."""

import socket
from dataclasses import replace

import pytest

from studio.background.library_move import LibraryMove
from studio.moved_libraries import local_folder
from studio.settings import Settings
from studio.storage.synced_notices import dismiss_notice, news_of_move, offer_for
from tests.support.studio import PATIENCE, eventually, serving

API = "/api/library-move"


@pytest.fixture
def settings(settings, dropbox):
    return replace(settings, data=dropbox / "uploads", database_url=None)


def made_move(folder):
    move = LibraryMove(Settings.load(folder))
    move.stop_server = lambda _: None
    move.start()
    eventually(move.is_due)
    move.finish()
    move.tidy()
    return move


def test_the_owner_is_told_until_they_decline_and_can_still_change_their_mind(owner, guest, cli):
    assert (
        "Dropbox is uploading your library" in owner.get("/").text and "synced by Dropbox" in cli("list").err
    )
    assert "Dropbox" not in guest.get("/", follow_redirects=True).text
    assert {
        guest.get(API).status_code,
        guest.post(API).status_code,
        guest.post(f"{API}/dismiss").status_code,
    } == {403}
    owner.post(f"{API}/dismiss")
    page = owner.get("/").text
    assert "Leave it there" not in page and "Move my library" in page and cli("list").err == ""


def test_a_library_that_is_not_synced_hears_nothing_and_is_not_moved(owner, cli, dropbox):
    (dropbox / ".dropbox.cache").rmdir()
    assert "is uploading" not in owner.get("/").text and cli("list").err == ""
    assert owner.post(API).status_code == 409


def test_no_move_is_offered_where_it_would_not_help_or_is_not_safe(owner, settings, home):
    assert "Several servers" in offer_for(replace(settings, database_url="postgresql://db")).obstacle
    (home / ".dropbox.cache").mkdir()
    assert "Move my library" not in owner.get("/").text and "synced too" in owner.post(API).json["error"]


def test_a_move_waits_for_an_upload_and_two_presses_are_one(owner, services, monkeypatch):
    # With no quiet spell to wait for, it is as if its thread had been held up for longer than one.
    monkeypatch.setattr("studio.web.server._QUIET_SECONDS", 0)
    monkeypatch.setattr("studio.web.server._DRAIN_SECONDS", PATIENCE)
    monkeypatch.setattr("studio.web.asgi.STALL_SECONDS", 600)
    with (
        serving(services) as server,
        socket.create_connection(("127.0.0.1", services.network.port)) as upload,
    ):
        stops = []
        services.library_move.stop_server = lambda waiting: stops.append(server.stop_when_quiet(waiting))
        upload.sendall(b"POST /api/restores HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n")
        upload.sendall(b"Content-Type: application/x-www-form-urlencoded\r\n\r\n")
        eventually(lambda: server._gateway.heavy_requests)
        assert owner.post(API).status_code == owner.post(API).status_code == 200
        eventually(lambda: owner.get(API).json["stage"] == "waiting")
        assert not server.should_exit
        upload.sendall(b"123456789")
        eventually(services.library_move.is_due)
    assert len(stops) == 1 and server.has_drained()
    services.library_move.close()
    assert not list(local_folder().parent.iterdir())


@pytest.mark.parametrize("named", [False, True])
def test_models_move_too_unless_a_setting_names_their_folder(store, monkeypatch, named):
    model = store.folder / "models" / "face_detection_yunet_2023mar.onnx"
    model.parent.mkdir()
    model.touch()
    store.close()
    if named:
        monkeypatch.setenv("STUDIO_MODELS", str(model.parent))
    move = made_move(store.folder)
    assert move.state() == {"stage": "moved"} and move.settings == Settings.load(store.folder)
    assert (move.settings.models / model.name).exists() and model.exists() == named


def test_the_news_comes_back_when_files_return_to_the_old_folder(store):
    store.close()
    settings = made_move(store.folder).settings
    assert (news := news_of_move(settings.data)).is_first_notice and not news.left_behind
    for name, is_database in ((".secret.key.icloud", False), ("studio.db", True)):
        dismiss_notice(settings)
        assert news_of_move(settings.data) is None
        (store.folder / name).write_text("put back")
        assert (news := news_of_move(settings.data)).has_database == is_database and not news.is_first_notice


def test_declining_puts_away_a_failure(owner, services):
    services.library_move.fail("There is no room for a copy.")
    owner.post(f"{API}/dismiss")
    assert "error" not in owner.get(API).json
