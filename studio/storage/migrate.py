"""Bringing a database up to this version's tables."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import cast

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, text

from studio.errors import StudioError
from studio.storage.database import Database

SCRIPTS = Path(__file__).parent / "migrations"
_POSTGRES_LOCK = 0x534E4150


def migrate(database: Database, back_up: Callable[[str], None], scripts: Path = SCRIPTS) -> None:
    """Upgrade in one transaction, after `back_up(old revision)`. A newer database is refused untouched."""
    config = Config()
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    with database.explaining_errors(), database.engine.connect() as connection:
        current = _revision(connection)
        connection.rollback()
        if current == known[0]:
            return
        if current is not None and current not in known:
            raise StudioError(
                "This library was made by a newer version of Content Studio. Update to open it."
            )
        if current is not None:
            back_up(current)
        try:
            _lock(database, connection)
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            connection.commit()
        finally:
            # Its foreign keys are off, so it must not return to the pool.
            connection.invalidate()


def _revision(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def _lock(database: Database, connection: Connection) -> None:
    """Two Studios that start together take turns."""
    if database.is_sqlite:
        # With foreign keys on, a batch ALTER drops the old table and silently deletes its children.
        cast(sqlite3.Connection, connection.connection.driver_connection).execute("PRAGMA foreign_keys=OFF")
        connection.execution_options(begin="BEGIN IMMEDIATE").begin()
    else:
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _POSTGRES_LOCK})
