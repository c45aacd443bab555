"""Progress on standard error: one line rewritten on a terminal, a few lines in a log."""

import sys

import click

_LOGGED_LINES = 5


class Progress:
    """Call it with the work done and the total. As a context it clears its line, also after an error."""

    def __init__(self, label: str, unit: str = "", scale: int = 1) -> None:
        self._label, self._unit, self._scale = label, unit, scale
        self._shown = ""
        self._logged = 0

    def __call__(self, done: int, total: int) -> None:
        line = f"{self._label}: {done // self._scale:,} of {total // self._scale:,} {self._unit}".rstrip()
        if sys.stderr.isatty():
            if line != self._shown:
                click.echo(f"{line}\r", err=True, nl=False)
                self._shown = line
        elif (step := done * _LOGGED_LINES // max(1, total)) > self._logged:
            click.echo(line, err=True)
            self._logged = step

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        if self._shown:
            click.echo(f"{' ' * len(self._shown)}\r", err=True, nl=False)
