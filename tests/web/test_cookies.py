"""Remembering good signatures lets nothing in that a fresh check would refuse."""

import time

import pytest
from itsdangerous import SignatureExpired

from studio.web.cookies import Cookies
from tests.support.studio import Client

DAY = 24 * 3600


def new_pack(client, **options):
    return client.post("/packs", data={"name": "Friends"}, **options).status_code


def cookie_of(app, client):
    return client.http.get_cookie(app.config["SESSION_COOKIE_NAME"]).value


def opened(app, cookie):
    with app.test_request_context(
        headers={"Cookie": f"{app.config['SESSION_COOKIE_NAME']}={cookie}"}
    ) as asked:
        return app.session_interface.open_session(app, asked.request)


def test_a_token_that_worked_needs_its_own_cookie(app, owner):
    assert new_pack(owner) == 303
    other = Client(app)
    assert new_pack(other, headers={"X-CSRFToken": owner.token}) == 400
    owner.http.delete_cookie(app.config["SESSION_COOKIE_NAME"])
    assert new_pack(owner) == 400


def test_a_good_token_in_the_form_does_not_vouch_for_a_bad_header(owner):
    bad = {"X-CSRFToken": owner.token[:-4]}
    assert owner.post("/packs", data={"name": "A", "csrf_token": owner.token}, headers=bad).status_code == 303
    assert new_pack(owner, headers=bad) == 400


@pytest.mark.parametrize(("days", "is_good"), [(-30, True), (364, True), (366, False)])
@pytest.mark.parametrize("seen_before", [True, False])
def test_a_cookie_lasts_a_year_and_outlasts_a_clock_set_back(
    app, owner, monkeypatch, days, is_good, seen_before
):
    cookie, then = cookie_of(app, owner), time.time() + days * DAY
    assert "device" in opened(app, cookie)
    if not seen_before:
        app.session_interface = Cookies()
    monkeypatch.setattr(time, "time", lambda: then)
    assert ("device" in opened(app, cookie)) is is_good


def test_the_serializer_by_itself_outlasts_a_clock_set_back(app, monkeypatch):
    serializer, now = app.session_interface.get_signing_serializer(app), time.time()
    cookie = serializer.dumps({"device": "d"})
    monkeypatch.setattr(time, "time", lambda: now - DAY)
    assert serializer.loads(cookie, max_age=DAY) == {"device": "d"}
    monkeypatch.setattr(time, "time", lambda: now + 2 * DAY)
    with pytest.raises(SignatureExpired):
        serializer.loads(cookie, max_age=DAY)


def test_an_altered_cookie_is_an_empty_one(app, owner):
    cookie = cookie_of(app, owner)
    assert opened(app, cookie)
    assert not opened(app, cookie[:-4])
    assert not opened(app, "é")


def test_one_request_cannot_change_what_the_next_reads(app):
    cookie = app.session_interface.get_signing_serializer(app).dumps({"_flashes": [("message", "Saved")]})
    opened(app, cookie)["_flashes"].append(("message", "Again"))
    assert opened(app, cookie)["_flashes"] == [("message", "Saved")]
