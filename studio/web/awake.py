"""Keeping this computer from sleeping while other devices use it. Its screen may still go dark."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Self

log = logging.getLogger(__name__)

LINGER_SECONDS = 120.0
"""Phones lock between turns, and a computer that has long been idle sleeps as soon as it may."""
_CLOSING_SECONDS = 5


def _kept_running() -> AbstractContextManager[object]:
    # Imported here, since most starts have no visitor.
    from wakepy import keep

    return keep.running(on_fail="pass")


class StayAwake:
    """The system is asked from a thread of its own: it may be slow, and one thread must ask and release."""

    def __init__(self) -> None:
        self._visits = 0
        self._wanted_until = 0.0
        self._arrived = threading.Event()
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, name="awake", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped.set()
        self._arrived.set()
        self._thread.join(_CLOSING_SECONDS)

    @contextmanager
    def visit(self) -> Iterator[None]:
        """One request or socket of another device. For the event loop's thread only."""
        self._visits += 1
        self._arrived.set()
        try:
            yield
        finally:
            self._wanted_until = time.monotonic() + LINGER_SECONDS
            self._visits -= 1

    def _seconds_left(self) -> float:
        return LINGER_SECONDS if self._visits else self._wanted_until - time.monotonic()

    def _run(self) -> None:
        try:
            while self._arrived.wait() and not self._stopped.is_set():
                with _kept_running():
                    while not self._stopped.is_set():
                        self._arrived.clear()
                        if (seconds := self._seconds_left()) <= 0:
                            break
                        self._stopped.wait(seconds)
                if self._stopped.is_set():
                    return
        except Exception as error:
            log.warning("This computer cannot be kept awake, so do not let it sleep: %s", error)
