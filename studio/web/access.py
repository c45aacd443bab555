"""Who is asking, and what they may reach. A route that states no rule is closed to everyone."""

import base64
import hmac
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from ipaddress import IPv6Address, ip_address
from typing import Any, TypeVar
from urllib.parse import urlsplit

from flask import Blueprint, Flask, Request, current_app, request, session

from studio.errors import Forbidden
from studio.storage.sign_outs import SignOuts
from studio.web.rate_limit import Rate
from studio.web.services import Services, services

Target = TypeVar("Target", bound=Callable[..., Any] | Blueprint)

# A Snap player makes about two requests a second, and a deal loads up to 53 pictures.
GUEST_RATE = Rate(burst=300, per_second=20)
# Everyone at a party may share one address.
ADDRESS_RATE = Rate(burst=3_000, per_second=200)

_FORWARDING_HEADERS = ("x-forwarded", "forwarded", "via", "x-real-ip", "cf-connecting-ip", "true-client-ip")


class Access(Enum):
    OWNER = "the owner"
    PUBLIC = "anyone: it holds nothing of the library"
    ROOM_LINK = "whoever has the link of the room named by `room_id`"
    PARTY_LINK = "whoever has the contribution link named by `token`"


class SignInNeeded(Forbidden):
    """Only the owner may do this."""


def allow(rule: Access) -> Callable[[Target], Target]:
    """State the rule of a view, or of every view of a blueprint that states none."""

    def state(target: Target) -> Target:
        vars(target)["access"] = rule
        return target

    return state


def rule_of(app: Flask, endpoint: str) -> Access | None:
    if endpoint == "static":
        return Access.PUBLIC
    blueprint = app.blueprints.get(endpoint.rpartition(".")[0])
    return getattr(app.view_functions[endpoint], "access", None) or getattr(blueprint, "access", None)


def enforce() -> None:
    """Runs before every request. The views behind a link check that link themselves."""
    if request.endpoint == "static":
        return
    if not is_owner():
        limit_guest()
    if request.endpoint is None:
        return
    rule = rule_of(current_app, request.endpoint)
    if rule is None:
        raise Forbidden("This page has no access rule.")
    if rule is Access.OWNER and not is_owner():
        raise SignInNeeded("Only the owner of this Studio can do that. Sign in first.")


@dataclass(frozen=True, slots=True)
class Caller:
    """Whoever sent a request or opened a socket. Both are judged by these checks."""

    services: Services
    request: Request
    cookie: Mapping[str, Any]

    def is_owner(self) -> bool:
        return self._at_the_machine() or is_signed_in(self.cookie, self.services.sign_outs)

    def limit_guest(self) -> None:
        self.services.limiter.spend(ADDRESS_RATE, self.address())
        if "device" in self.cookie:
            self.services.limiter.spend(GUEST_RATE, self.cookie["device"])

    def address(self) -> str:
        """Behind our own proxy, the address that the proxy saw; nobody else's word is taken."""
        peer = self.request.remote_addr or ""
        if self.services.network.public_url and _is_loopback(peer):
            return self.request.headers.get("X-Forwarded-For", peer).rpartition(",")[2].strip()
        return peer

    def _at_the_machine(self) -> bool:
        if self.services.network.public_url or not _is_loopback(self.request.remote_addr or ""):
            return False
        # A loopback Host rules out a web page that has pointed its own name at this machine.
        if not names_loopback(self.request.environ.get("HTTP_HOST", "")):
            return False
        return not any(name.lower().startswith(_FORWARDING_HEADERS) for name, _ in self.request.headers)


def _caller() -> Caller:
    return Caller(services(), request, session)


def limit_guest() -> None:
    _caller().limit_guest()


def is_owner() -> bool:
    return _caller().is_owner()


def is_signed_in(cookie: Mapping[str, Any], sign_outs: SignOuts) -> bool:
    """A cookie can be copied, so its word counts only until its sign-in is ended."""
    return (
        cookie.get("owner") is True
        and cookie.get("after", 0) == sign_outs.last_of_all()
        and not sign_outs.has_ended(_sign_in_ticket(cookie))
    )


def start_sign_in(code: str | None = None) -> None:
    """`code` names the QR code that was scanned, if one was."""
    device_id()
    session.update(owner=True, ticket=secrets.token_urlsafe(16), after=services().sign_outs.last_of_all())
    if code:
        session["code"] = code


def end_sign_in() -> None:
    """This browser's sign-in ends, with every copy of its cookie and the QR code that it used."""
    if session.get("owner"):
        for ticket in filter(None, (_sign_in_ticket(session), session.get("code"))):
            services().sign_outs.end(ticket)
    for name in ("owner", "ticket", "after", "code"):
        session.pop(name, None)


def _sign_in_ticket(cookie: Mapping[str, Any]) -> str:
    # The cookies of release 1.0.0 name only their device.
    return str(cookie.get("ticket") or cookie.get("device"))


def device_id() -> str:
    """Names this browser for as long as it keeps its cookie. Never show it to anyone else."""
    if "device" not in session:
        session["device"] = secrets.token_urlsafe(16)
        session.permanent = True
    return str(session["device"])


def client_address() -> str:
    return _caller().address()


def owner_key(secret_key: str) -> str:
    """The sign-in key that the terminal prints: 80 bits, in groups that are easy to type."""
    letters = base64.b32encode(hmac.digest(secret_key.encode(), b"owner key", "sha256")[:10]).decode()
    return "-".join(letters[start : start + 4] for start in range(0, 16, 4)).lower()


@lru_cache(maxsize=32)
def names_loopback(host_header: str) -> bool:
    try:
        host = urlsplit(f"//{host_header}").hostname or ""
    except ValueError:
        return False
    return host == "localhost" or _is_loopback(host)


@lru_cache(maxsize=1_000)
def _is_loopback(text: str) -> bool:
    try:
        address = ip_address(text)
    except ValueError:
        return False
    return ((isinstance(address, IPv6Address) and address.ipv4_mapped) or address).is_loopback
