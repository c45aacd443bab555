"""Telling whoever listens that a room has changed. Listeners re-read it; the feed carries only its id."""

from collections.abc import Callable

from sqlalchemy.orm import Session

from studio.storage.database import after_commit

Listener = Callable[[str | None], None]
"""Gets a room's id, or `None` when any room may have changed. It may be called on any thread."""


class Feed:
    def __init__(self) -> None:
        self._listeners: list[Listener] = []

    def listen(self, listener: Listener) -> None:
        self._listeners.append(listener)

    def start(self) -> None:
        """Begin to hear from other servers, where there can be any."""

    def stop(self) -> None:
        pass

    def announce(self, session: Session, room_id: str) -> None:
        """Takes effect when the session commits."""
        after_commit(session, lambda: self.wake(room_id))

    def wake(self, room_id: str | None) -> None:
        for listener in self._listeners:
            listener(room_id)

    def wake_all(self) -> None:
        self.wake(None)
