"""Trying again when another program is in the way for a moment."""

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import repeat, takewhile
from typing import TypeVar

T = TypeVar("T")


def retried(attempt: Callable[[], T], may_pass: Callable[[Exception], bool], pauses: Iterable[float]) -> T:
    """Tries again after each pause, while the error is one that may pass. The last error is raised."""
    for pause in pauses:
        try:
            return attempt()
        except Exception as error:
            if not may_pass(error):
                raise
        time.sleep(pause)
    return attempt()


def pauses_for(seconds: float, pause: float = 0.05) -> Iterator[float]:
    """Even pauses, until that many seconds from now."""
    deadline = time.monotonic() + seconds
    return takewhile(lambda _: time.monotonic() < deadline, repeat(pause))
