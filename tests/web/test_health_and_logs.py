import logging
import re

import pytest

from studio.storage.database import Database
from studio.web import request_log
from studio.web.access import owner_key
from studio.web.views.sign_in import pass_path


def test_health_is_public_and_follows_the_database(services, guest, tmp_path):
    assert guest.get("/health").json == {"status": "ok"}
    services.db = Database.sqlite(tmp_path / "unplugged" / "studio.db")
    reply = guest.get("/health")
    assert (reply.status_code, reply.json) == (503, {"status": "unavailable"})


def test_the_log_names_routes_and_holds_no_key_pass_or_invitation(evening, app, guest, caplog, monkeypatch):
    caplog.set_level(logging.INFO, request_log.log.name)
    secret = app.config["SECRET_KEY"]
    room, ticket, key = evening.opens("online").room_id, pass_path(secret), owner_key(secret)
    guest.get(f"/api/rooms/{room}?key={key}")
    guest.get(f"/typo/{room}")
    guest.open(room, "/")
    guest.post(f"/sign-in?next=/rooms/{room}", data={"key": key})
    guest.get(ticket)
    app.testing = False
    monkeypatch.setattr(evening.services.rooms, "snapshot", lambda _: 1 / 0)
    assert guest.get(f"/api/rooms/{room}").status_code == 500
    lines = {re.sub(r" \d+ ms$", "", line) for line in caplog.messages}
    assert {"GET /api/rooms/<room_id> 200", "GET (no route) 404", "GET /sign-in/<ticket> 302"} <= lines
    assert {"GET /api/rooms/<room_id> 500", "GET /api/rooms/<room_id> failed"} <= lines
    for private in (room, ticket.rpartition("/")[2], key):
        assert private.lower() not in caplog.text.lower()


PUBLIC = ["--public-url", "https://games.test"]


@pytest.mark.parametrize(
    ("flags", "logs"),
    [([], False), (["--log-requests"], True), (PUBLIC, True), ([*PUBLIC, "--no-log-requests"], False)],
)
def test_requests_are_logged_only_for_those_who_host(cli, caplog, monkeypatch, flags, logs):
    caplog.set_level(logging.WARNING, request_log.log.name)
    monkeypatch.setattr("studio.cli.commands.serve.run_server", lambda *_, **__: None)
    assert cli("serve", *flags).code == 0
    assert request_log.log.isEnabledFor(logging.INFO) == logs
