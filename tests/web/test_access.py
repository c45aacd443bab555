"""Every route, as a stranger, a guest of another room and the owner."""

import re
from dataclasses import replace

import pytest

from studio.storage.store import Store
from studio.web.access import GUEST_RATE, Access, owner_key, rule_of
from studio.web.app import create_app
from studio.web.rate_limit import RateLimiter
from studio.web.services import Services
from studio.web.views import sign_in
from tests.support.rooms import Clock
from tests.support.studio import Client, guest_of

PUBLIC = {"static", "assets.font", "sign_in.form", "sign_in.by_pass", "sign_in.sign_out"}
PUBLIC_BLUEPRINTS = {"manual", "health"}
LINK_OF = {Access.ROOM_LINK: "room_id", Access.PARTY_LINK: "token"}


def every_request(app, **values):
    """(rule of access, method, path) for each route, its blanks filled from `values`."""

    def blank(match):
        choices = re.match(r"any\(['\"]?([\w-]+)", match[1] or "")
        return choices[1] if choices else values.get(match[2], "1")

    for route in app.url_map.iter_rules():
        path = re.sub(r"<(?:([^>]+):)?(\w+)>", blank, route.rule)
        # Deleting comes last, or it would leave nothing for the other routes to act on.
        for method in sorted(route.methods - {"HEAD", "OPTIONS"}, reverse=True):
            yield rule_of(app, route.endpoint), method, path


def is_turned_away(reply):
    return reply.status_code == 403 or (reply.status_code == 302 and reply.location.startswith("/sign-in"))


def test_every_route_states_a_rule_and_has_the_link_that_it_names(app):
    for route in app.url_map.iter_rules():
        rule = rule_of(app, route.endpoint)
        assert rule is not None, f"{route} states no access rule"
        assert rule not in LINK_OF or LINK_OF[rule] in route.arguments, route
        if rule is Access.PUBLIC:
            assert route.endpoint in PUBLIC or route.endpoint.partition(".")[0] in PUBLIC_BLUEPRINTS, route


def test_a_route_that_states_no_rule_is_closed_even_to_the_owner(app):
    app.add_url_rule("/forgotten", "forgotten", lambda: "open")
    assert Client(app).get("/forgotten").status_code == 403


@pytest.mark.parametrize("who", ["stranger", "guest of another room"])
def test_others_reach_nothing_without_its_link(app, evening, who):
    private, online = evening.opens("computer"), evening.opens("online")
    digest = private.view["faces"][0]["image"]
    visitor = guest_of(app, 99)
    if who != "stranger":
        visitor = evening.lobby()[1].client
    for room_id in (private.room_id, "not-a-room"):
        for rule, method, path in every_request(app, slug=evening.pack.slug, digest=digest, room_id=room_id):
            # There are more routes than one visitor may ask for at once.
            evening.services.limiter = RateLimiter()
            reply = visitor.open(method, path, {})
            if rule is Access.OWNER:
                assert is_turned_away(reply), (method, path)
            elif rule in LINK_OF:
                # A body that does not parse is refused before the link is looked at.
                assert reply.status_code in (400, 403, 404), (method, path)
            assert evening.pack.name.encode() not in reply.data, (method, path)
    for rule, method, path in every_request(app, slug=evening.pack.slug, room_id=online.room_id):
        if rule is Access.OWNER and "/rooms/" in path:
            assert is_turned_away(visitor.open(method, path, {})), (method, path)


def test_the_owner_is_never_turned_away_and_no_route_fails(app, evening, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", "file:///no-downloads-in-this-test")
    room = evening.opens("computer")
    values = {"slug": evening.pack.slug, "digest": room.view["faces"][0]["image"], "room_id": room.room_id}
    requests = [each for each in every_request(app, **values) if each[0] is not Access.PUBLIC]
    for _, method, path in sorted(requests, key=lambda each: (each[1] != "GET", each[1] == "DELETE")):
        reply = evening.owner.open(method, path, {})
        assert not is_turned_away(reply) and reply.status_code < 500, (method, path)


def test_every_change_needs_the_csrf_token(app, evening):
    values = {"slug": evening.pack.slug, "room_id": evening.opens("online").room_id}
    for _, method, path in every_request(app, **values):
        if method != "GET":
            reply = evening.owner.open(method, path, {}, headers={"X-CSRFToken": ""})
            assert reply.status_code == 400 and "out of date" in reply.text, (method, path)


@pytest.mark.parametrize(
    ("address", "base_url", "headers", "owns"),
    [
        ("127.0.0.1", "http://127.0.0.1:5757", {}, True),
        ("::1", "http://[::1]:5757", {}, True),
        ("::ffff:127.0.0.1", "http://localhost", {}, True),
        ("192.0.2.1", "http://localhost", {}, False),
        ("127.0.0.1", "http://party.test", {}, False),
        ("127.0.0.1", "http://localhost.party.test", {}, False),
        ("127.0.0.1", "http://localhost", {"X-Forwarded-For": "127.0.0.1"}, False),
        ("127.0.0.1", "http://localhost", {"Forwarded": "for=192.0.2.1"}, False),
        ("127.0.0.1", "http://localhost", {"X-Real-IP": "192.0.2.1"}, False),
    ],
)
def test_only_a_direct_loopback_request_is_the_owners_without_signing_in(
    app, address, base_url, headers, owns
):
    assert (Client(app, address, base_url).get("/phone", headers=headers).status_code == 200) is owns


def test_with_a_public_url_even_loopback_signs_in_and_cookies_are_secure(settings):
    with Store(replace(settings, public_url="https://party.test")) as store, Services(store) as services:
        reply = create_app(services).test_client().get("/phone", follow_redirects=True)
    assert reply.request.path == "/sign-in"
    assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(reply.headers["Set-Cookie"].split("; "))


def test_the_owner_signs_in_with_the_key_however_it_is_typed_and_signs_out(app, guest):
    assert guest.post("/sign-in", data={"key": "aaaa-aaaa"}).status_code == 403
    typed = owner_key(app.secret_key).upper().replace("-", " ")
    assert guest.post("/sign-in?next=/phone", data={"key": typed}).location == "/phone"
    assert guest.get("/phone").status_code == 200
    guest.post("/sign-out")
    assert is_turned_away(guest.get("/phone"))


@pytest.mark.parametrize(
    "elsewhere", ["//elsewhere.test", "https://elsewhere.test", "/\\elsewhere.test", "/\t/x"]
)
def test_signing_in_never_leads_to_another_site(app, guest, elsewhere):
    reply = guest.post("/sign-in", data={"key": owner_key(app.secret_key)}, query_string={"next": elsewhere})
    assert reply.location == "/"


def test_a_qr_pass_signs_in_until_it_expires(app, guest, monkeypatch):
    path = sign_in.pass_path(app.secret_key, "/phone")
    assert guest.get(path[:-4] + "AAAA").status_code == 403
    assert guest.get(path).location == "/phone"
    monkeypatch.setattr(sign_in, "PASS_SECONDS", -1)
    assert "expired" in guest_of(app, 2).get(path).text


def test_guessing_the_key_is_slowed(services, guest):
    services.limiter = RateLimiter(Clock())
    assert [guest.post("/sign-in", data={"key": "no"}).status_code for _ in range(12)][-2:] == [429, 429]


def test_one_busy_guest_is_limited_and_nobody_else(app, services, owner, guest):
    clock = Clock()
    services.limiter = RateLimiter(clock)
    statuses = [guest.get("/api/rooms/x").status_code for _ in range(GUEST_RATE.burst + 1)]
    assert statuses[-2:] == [404, 429]
    assert guest_of(app, 1).get("/api/rooms/x").status_code == owner.get("/api/rooms/x").status_code == 404
    clock.now += 1
    assert guest.get("/api/rooms/x").status_code == 404


def test_pages_allow_no_inline_script(owner):
    policy = owner.get("/phone").headers["Content-Security-Policy"]
    assert "script-src 'self';" in policy


def may_connect_to(client, host):
    reply = client.http.get("/no-such-page", environ_overrides={"HTTP_HOST": host})
    rules = dict(rule.split(" ", 1) for rule in reply.headers["Content-Security-Policy"].split("; "))
    return rules["connect-src"]


@pytest.mark.parametrize("host", ["192.0.2.7:8000", "Ada-laptop.local:8000", "party.test"])
def test_the_policy_names_the_pages_own_socket_for_old_safari(guest, host):
    assert may_connect_to(guest, host) == f"'self' ws://{host} wss://{host}"


@pytest.mark.parametrize(
    "host",
    ["", "*", "*.test", "a.test:*", "a.test b.test", "a.test;img-src *", "a,b", "a/b", "[::1]:80", "é", "{}"],
)
def test_no_host_header_adds_anything_else_to_the_policy(guest, host):
    assert may_connect_to(guest, host) == "'self'"


def test_behind_a_proxy_the_policy_names_only_the_public_address(guest, services):
    services.network.public_url = "https://party.test"
    assert may_connect_to(guest, "127.0.0.1:8000") == "'self' ws://party.test wss://party.test"
