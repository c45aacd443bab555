"""Putting the Flask app together."""

import hashlib
import importlib
import mimetypes
import pkgutil
from datetime import timedelta
from functools import partial

from flask import Flask, Response, abort, request

from studio.pack import limits
from studio.pack.text import counted
from studio.web import access, bodies, errors, views
from studio.web.content_policy import content_policy
from studio.web.cookies import Cookies, CsrfTokens
from studio.web.game_menu import PARTY_GAME
from studio.web.network import Network
from studio.web.request_log import LoggingFlask
from studio.web.services import Services

_LIMITS = {name: value for name, value in vars(limits).items() if name.startswith(("MIN_", "MAX_"))}


def create_app(services: Services) -> Flask:
    # Windows takes these from its registry, where another program may have made them plain text.
    for suffix, kind in ((".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml")):
        mimetypes.add_type(kind, suffix)
    app = LoggingFlask(__name__)
    secret_key = services.store.secret_key()
    app.config.update(
        SECRET_KEY=secret_key,
        # Cookies ignore ports, so two libraries on one machine need two names.
        SESSION_COOKIE_NAME=f"studio-{hashlib.sha256(secret_key.encode()).hexdigest()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=(services.network.public_url or "").startswith("https:"),
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=365),
        WTF_CSRF_TIME_LIMIT=None,
        # The token is the protection; a proxy may rewrite the Host that this check compares.
        WTF_CSRF_SSL_STRICT=False,
    )
    app.session_interface = Cookies()
    app.extensions["studio"] = services
    app.before_request(_refuse_control_characters)
    app.before_request(access.enforce)
    app.before_request(bodies.limit_body)
    CsrfTokens(app)
    app.after_request(partial(_protect, services.network))
    errors.register(app)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(is_owner=access.is_owner, device_id=access.device_id, limits=_LIMITS)
    app.jinja_env.globals["party_game"] = PARTY_GAME
    app.jinja_env.filters["counted"] = counted
    for module in pkgutil.iter_modules(views.__path__, f"{views.__name__}."):
        app.register_blueprint(importlib.import_module(module.name).bp)
    return app


def _refuse_control_characters() -> None:
    # No id holds one, and PostgreSQL cannot even look one up.
    if "\0" in request.path:
        abort(404)


def _protect(network: Network, response: Response) -> Response:
    host = request.headers.get("Host", "")
    response.headers["Content-Security-Policy"] = content_policy(host, network.public_url)
    response.headers["X-Content-Type-Options"] = "nosniff"
    # Links are invitations, so they must not travel to other sites.
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers.setdefault("Cache-Control", "no-store")
    return response
