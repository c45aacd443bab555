"""Locks between processes, which the system releases if the holder dies.

Each is an empty SQLite file, since SQLite has shared and exclusive locks on every platform.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from studio.errors import StorageFailure


class Held(StorageFailure):
    """Someone else has the lock."""


@contextmanager
def sharing(path: Path, complaint: str, wait_seconds: float = 30) -> Iterator[None]:
    """Keep out whoever needs it alone. A read-only folder has no lock, and can still be read."""
    with ExitStack() as held:
        try:
            held.enter_context(_holding(path, "BEGIN; SELECT * FROM sqlite_master", complaint, wait_seconds))
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_CANTOPEN:
                raise StorageFailure(f"Cannot lock {path}: {error}.") from error
        yield


@contextmanager
def alone(path: Path, complaint: str) -> Iterator[None]:
    """Never waits."""
    with ExitStack() as held:
        try:
            held.enter_context(_holding(path, "PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE", complaint, 0))
        except sqlite3.OperationalError as error:
            raise StorageFailure(f"Cannot write to {path.parent}: it is read-only or full.") from error
        yield


@contextmanager
def _holding(path: Path, script: str, complaint: str, wait_seconds: float) -> Iterator[None]:
    with closing(sqlite3.connect(path, wait_seconds, isolation_level=None, check_same_thread=False)) as file:
        try:
            file.executescript(script)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Held(complaint) from None
            raise
        yield
