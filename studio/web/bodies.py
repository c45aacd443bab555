"""Request bodies: how large they may be, and reading them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from flask import Flask, current_app, request
from marshmallow import Schema, ValidationError

from studio.errors import StudioError
from studio.pack.limits import MB
from studio.web.services import services

View = TypeVar("View", bound=Callable[..., Any])


class TooLarge(StudioError):
    """The request is past its route's limit."""


@dataclass(frozen=True, slots=True)
class Allowance:
    most_bytes: int
    what: str
    staggered: bool = False
    """Whether a roomful of such requests start a moment apart, so as to leave the interpreter to moves."""

    def refusal(self) -> TooLarge:
        return TooLarge(f"{self.what} can be {self.most_bytes // MB:,} MB at most.")


ORDINARY = Allowance(MB, "A request")
_CHUNK_BYTES = 64 * 1024


def heavy(
    most_bytes: int = MB, what: str = ORDINARY.what, *, staggered: bool = False
) -> Callable[[View], View]:
    """Mark a view that takes a large body or a long time. It runs on threads that matches do not use."""

    def mark(view: View) -> View:
        vars(view)["allowance"] = Allowance(most_bytes, what, staggered)
        return view

    return mark


def allowance_of(app: Flask, endpoint: str | None) -> Allowance:
    return getattr(app.view_functions.get(endpoint or ""), "allowance", ORDINARY)


def limit_body() -> None:
    """Must run before CSRF protection, which parses forms."""
    allowance = allowance_of(current_app, request.endpoint)
    if (request.content_length or 0) > allowance.most_bytes:
        raise allowance.refusal()
    # One spare byte tells a body at the limit from a chunked one that was cut off there.
    request.max_content_length = allowance.most_bytes + 1


@contextmanager
def uploaded_file() -> Iterator[Path]:
    """The raw request body as a temporary file. Its name is in the query string, as `name`."""
    allowance = allowance_of(current_app, request.endpoint)
    with services().store.scratch() as folder:
        path = folder / "upload"
        with path.open("wb") as file:
            while chunk := request.stream.read(_CHUNK_BYTES):
                file.write(chunk)
                if file.tell() > allowance.most_bytes:
                    raise allowance.refusal()
        yield path


def json_body(schema: Schema) -> Any:
    try:
        return schema.load(request.get_json(silent=True) or {})
    except RecursionError:
        raise StudioError("That request is nested too deeply.") from None
    except ValidationError as error:
        raise StudioError(f"That request was not understood: {_first_problem(error.messages)}") from None


def _first_problem(messages: Any) -> str:
    if isinstance(messages, dict):
        field, problem = next(iter(messages.items()))
        return _first_problem(problem) if field == "_schema" else f"{field!a}: {_first_problem(problem)}"
    return str(messages[0])
