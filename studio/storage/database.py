"""Connections and transactions, alike on SQLite and PostgreSQL."""

import os
import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, cast

from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, DatabaseError, OperationalError
from sqlalchemy.orm import Session

from studio.errors import StorageFailure, StudioError
from studio.retrying import pauses_for, retried
from studio.storage.json_text import json_text

_WAIT_SECONDS = 30
_OPTIONS: dict[str, Any] = {
    "json_serializer": json_text,
    "pool_size": 8,
    "max_overflow": 24,
    # The connection that wrote last is the one whose page cache is still good.
    "pool_use_lifo": True,
    "hide_parameters": True,
}
_SQLITE_CAUSES = {
    sqlite3.SQLITE_FULL: "The disk that holds the library is full. Free some space.",
    sqlite3.SQLITE_IOERR: "The library could not be written. Its disk may be full or disconnected.",
    sqlite3.SQLITE_READONLY: "The library's folder is read-only, so nothing can be saved.",
    sqlite3.SQLITE_CANTOPEN: "The library's database cannot be opened. Its folder may be read-only.",
    sqlite3.SQLITE_BUSY: "The library is busy with other work. Try again in a moment.",
}
# A read-only database, and a user without the right.
_POSTGRES_REFUSALS = ("25006", "42501")
# Each end notices within half a minute that the other's machine has gone, and its locks are released.
_KEEPALIVES = {"keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 3}


class Damaged(StorageFailure):
    def __init__(self, message: str = "The library's database is damaged. Restore a backup.") -> None:
        super().__init__(message)


def after_commit(session: Session, effect: Callable[[], object]) -> None:
    """Run a side effect once this transaction has committed, and never if it fails."""
    session.info.setdefault("after_commit", []).append(effect)


def lock(session: Session, name: str) -> None:
    """Hold a named lock until this write ends. On SQLite every write holds the only lock there is."""
    if session.connection().dialect.name != "sqlite":
        session.execute(select(func.pg_advisory_xact_lock(zlib.crc32(name.encode()))))


class Database:
    def __init__(self, engine: Engine, file: Path | None = None) -> None:
        self.engine, self.file = engine, file
        self.is_sqlite = engine.dialect.name == "sqlite"
        self._reader: Engine
        self._writer: Engine
        self._one_writer: AbstractContextManager[object]
        if self.is_sqlite:
            self._reader, self._writer = engine, engine.execution_options(begin="BEGIN IMMEDIATE")
            # SQLite's own wait for the write lock polls, with sleeps of up to 100 ms.
            self._one_writer = threading.RLock()
        else:
            self._reader, self._writer = engine.execution_options(isolation_level="REPEATABLE READ"), engine
            self._one_writer = nullcontext()

    @classmethod
    def sqlite(cls, path: Path) -> "Database":
        url = URL.create("sqlite", database=str(path))
        if path.exists() and not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists():
            # Even a reader makes two files beside a WAL database, unless it is told that nobody writes.
            url = url.set(database=path.absolute().as_uri(), query={"uri": "true", "immutable": "1"})
        engine = create_engine(url, connect_args={"timeout": _WAIT_SECONDS}, **_OPTIONS)
        event.listen(engine, "connect", _prepare_sqlite)
        event.listen(engine, "begin", _begin_sqlite)
        return cls(engine, path)

    @classmethod
    def postgres(cls, address: str) -> "Database":
        try:
            url = make_url(address)
            if url.get_backend_name() not in ("postgres", "postgresql"):
                raise ValueError(url.drivername)
            url = url.set(drivername="postgresql+psycopg")
            patience = {"connect_timeout": 10, **_KEEPALIVES}
            engine = create_engine(url, pool_pre_ping=True, connect_args=patience, **_OPTIONS)
        except (ArgumentError, ValueError):
            raise StudioError("STUDIO_DATABASE_URL must look like postgresql://user@host/database.") from None
        except ImportError:
            raise StudioError('PostgreSQL needs its driver: pip install ".[postgres]"') from None
        event.listen(engine, "connect", _prepare_postgres)
        return cls(engine)

    @contextmanager
    def read(self) -> Iterator[Session]:
        """One consistent snapshot."""
        with self.explaining_errors(), Session(self._reader, expire_on_commit=False) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """One transaction, committed on leaving. SQLite has one writer at a time, so keep it short."""
        with (
            self.explaining_errors(),
            self._one_writer,
            Session(self._writer, expire_on_commit=False) as session,
        ):
            yield session
            session.commit()
        for effect in session.info.get("after_commit", ()):
            effect()

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except (DatabaseError, sqlite3.DatabaseError) as error:
            cause = getattr(error, "orig", error)
            code = _result_code(cause)
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise Damaged from error
            if message := _SQLITE_CAUSES.get(code):
                raise StorageFailure(message) from error
            refused = getattr(cause, "sqlstate", None) in _POSTGRES_REFUSALS
            if not self.is_sqlite and (refused or isinstance(error, OperationalError)):
                raise StorageFailure(f"PostgreSQL says: {str(cause).splitlines()[0]}") from error
            raise

    def check_is_sound(self) -> None:
        """Reads every page of a SQLite file."""
        if self.is_sqlite:
            with self.read() as session:
                if session.connection().exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
                    raise Damaged

    def close(self) -> None:
        self.engine.dispose()


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # The driver begins transactions late and never for reads, so `_begin_sqlite` does it instead.
    connection.isolation_level = None
    # When two programs make a new library together, SQLite fails one of them here without waiting.
    retried(lambda: connection.execute("PRAGMA journal_mode=WAL"), _is_busy, pauses_for(_WAIT_SECONDS, 0.01))
    for pragma in ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _is_busy(error: Exception) -> bool:
    return _result_code(error) == sqlite3.SQLITE_BUSY


def _result_code(error: object) -> int:
    """SQLite's primary code, which is the low byte."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _prepare_postgres(connection: Any, _record: object) -> None:
    connection.execute("; ".join(f"SET tcp_{name} = {value}" for name, value in _KEEPALIVES.items()))
    connection.commit()


def _begin_sqlite(connection: Connection) -> None:
    driver = cast(sqlite3.Connection, connection.connection.driver_connection)
    driver.execute(connection.get_execution_options().get("begin", "BEGIN"))
