"""Logging requests by their route's pattern. Paths and queries hold invitations and passes."""

import logging
import time
from collections.abc import Callable
from http import HTTPMethod
from typing import Any

from flask import Flask, Request, Response, request

log = logging.getLogger(__name__)


def log_requests() -> None:
    """Only this logger is turned up: uvicorn's would print each socket's path."""
    log.setLevel(logging.INFO)


class LoggingFlask(Flask):
    def full_dispatch_request(self) -> Response:
        started, status = time.perf_counter(), 500
        try:
            response = super().full_dispatch_request()
            status = response.status_code
            return response
        finally:
            log.info("%s %d %.0f ms", _described(request), status, 1000 * (time.perf_counter() - started))

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view or hook is a coroutine, and Flask would look at each one on every request."""
        return func

    def log_exception(self, exc_info: Any) -> None:
        log.error("%s failed", _described(request), exc_info=exc_info)


def _described(request: Request) -> str:
    method = request.method if request.method in HTTPMethod.__members__ else "(other)"
    return f"{method} {request.url_rule or '(no route)'}"
