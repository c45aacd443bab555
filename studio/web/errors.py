"""Errors as a page or as JSON, always one clear line."""

from flask import Flask, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from studio.errors import Conflict, Forbidden, NotFound, StorageFailure, StudioError
from studio.web.access import SignInNeeded
from studio.web.bodies import TooLarge
from studio.web.rate_limit import TooFast

_STATUSES = {Forbidden: 403, NotFound: 404, Conflict: 409, TooLarge: 413, TooFast: 429, StorageFailure: 507}
_MESSAGES = {
    400: "That request did not arrive whole. Try again.",
    404: "There is no page at this address.",
    413: "That is too large to send.",
    500: "Something went wrong in the Studio. Its terminal window has the details.",
}


def register(app: Flask) -> None:
    app.register_error_handler(StudioError, _studio_error)
    app.register_error_handler(HTTPException, _http_error)


def _wants_json() -> bool:
    return request.path.startswith("/api/")


def _studio_error(error: StudioError) -> ResponseReturnValue:
    if isinstance(error, SignInNeeded) and request.method == "GET" and not _wants_json():
        return redirect(url_for("sign_in.form", next=request.full_path.rstrip("?")))
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 400)
    return _reply(str(error), status, **error.details)


def _http_error(error: HTTPException) -> ResponseReturnValue:
    if isinstance(error, CSRFError):
        return _reply("This page is out of date. Reload it and try again.", 400, reload=True)
    status = error.code or 500
    return _reply(_MESSAGES.get(status) or f"{error.name}.", status)


def _reply(message: str, status: int, **details: object) -> ResponseReturnValue:
    # An error may quote text that UTF-8 cannot hold.
    message = message.encode(errors="replace").decode()
    if _wants_json():
        return {"error": message, **details}, status
    return render_template("error.html", message=message, status=status), status
