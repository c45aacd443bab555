"""The session cookie, which names a device and so holds its seat, and the CSRF token that goes with it.

A device sends the same two with every move, so a signature that was found good is remembered.
"""

import time
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache
from typing import Any

from flask import Flask, Request, current_app, g, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask_wtf.csrf import CSRFProtect, validate_csrf
from itsdangerous import BadSignature, SignatureExpired, TimestampSigner, URLSafeTimedSerializer
from wtforms import ValidationError

_REMEMBERED = 2_000


class _Signer(TimestampSigner):
    def unsign(self, signed_value: Any, max_age: int | None = None, return_timestamp: Any = False) -> Any:
        try:
            return super().unsign(signed_value, max_age, return_timestamp)
        except SignatureExpired as error:
            if error.date_signed is None or error.date_signed.timestamp() < time.time():
                raise
            return super().unsign(signed_value, None, return_timestamp)


class Cookies(SecureCookieSessionInterface):
    """Flask's own, except that one signed before the clock was set back is still good."""

    def __init__(self) -> None:
        self._read = lru_cache(_REMEMBERED)(self._read_afresh)
        self._serializers: dict[object, URLSafeTimedSerializer | None] = {}

    def get_signing_serializer(self, app: Flask) -> URLSafeTimedSerializer | None:
        if app.secret_key not in self._serializers:
            if serializer := super().get_signing_serializer(app):
                serializer.signer = _Signer
            self._serializers[app.secret_key] = serializer
        return self._serializers[app.secret_key]

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        if text := request.cookies.get(self.get_cookie_name(app)):
            with suppress(BadSignature):
                values, signed_at = self._read(app, text)
                if time.time() - signed_at <= app.permanent_session_lifetime.total_seconds():
                    return self.session_class(deepcopy(values))
        return self.session_class()

    def _read_afresh(self, app: Flask, text: str) -> tuple[dict[str, Any], float]:
        serializer = self.get_signing_serializer(app)
        assert serializer is not None
        values, signed_at = serializer.loads(text, return_timestamp=True)
        return values, signed_at.timestamp()


class CsrfTokens(CSRFProtect):  # type: ignore[misc]
    """Flask-WTF's check, with a short cut for a script's request. Tokens must have no time limit."""

    def protect(self, *args: Any, **options: Any) -> None:
        if token := request.headers.get("X-CSRFToken"):
            with suppress(ValidationError):
                _require_fit(token, session.get("csrf_token"), current_app.secret_key)
                g.csrf_valid = True  # Or each FlaskForm would look for a token among its fields.
                return
        super().protect(*args, **options)


@lru_cache(_REMEMBERED)
def _require_fit(token: str, _in_cookie: object, _secret_key: object) -> None:
    """The last two are all else that the check reads. A refusal is raised, and so is not remembered."""
    validate_csrf(token)
