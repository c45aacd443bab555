"""Running `studio` commands in this process, against the library of the `settings` fixture."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, replace
from unittest.mock import patch

import pytest

from studio.settings import Settings


@dataclass(frozen=True)
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def last_line(self):
        return self.out.splitlines()[-1]


class _Keyboard(io.StringIO):
    def isatty(self):
        return True


def run_studio(settings, *args, typed=None):
    """Workers run inline. With `typed`, standard input is a terminal at which that text is typed."""
    from studio.cli.app import run

    load = Settings.load

    def load_for_test(data=None, public_url=None):
        given = load(data or settings.data, public_url)
        return replace(settings, data=given.data, public_url=given.public_url or settings.public_url)

    out, err = io.StringIO(), io.StringIO()
    with (
        patch.object(Settings, "load", load_for_test),
        patch("studio.workers.cores", lambda: 0),
        patch("sys.stdin", io.StringIO() if typed is None else _Keyboard(typed)),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as stopped,
    ):
        run([str(arg) for arg in args])
    return Result(stopped.value.code, out.getvalue(), err.getvalue())


@pytest.fixture
def cli(settings):
    """`cli("list", "--json")` gives a `Result`."""
    return lambda *args, **options: run_studio(settings, *args, **options)
