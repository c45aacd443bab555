"""Statements that are compiled once and, on SQLite, run on the driver's own connection.

They are for the few statements of every move, where SQLAlchemy's execution costs more than the database's.
"""

import sqlite3
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, cast

from sqlalchemy import Dialect, Insert, Select, Update
from sqlalchemy.orm import Session

# As text, since SQLAlchemy 2.0 cannot subscript a Select in this way.
Statement: TypeAlias = "Select[*tuple[Any, ...]] | Insert | Update"


class Prepared:
    """Every value must be a named parameter, or a column of an insert or update. Nothing is flushed first."""

    def __init__(self, statement: Statement) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], _Compiled] = {}

    def rows(self, session: Session, **values: object) -> Sequence[Sequence[Any]]:
        connection = session.connection()
        if connection.dialect.name != "sqlite":
            result = connection.execute(self._statement, values)
            return result.all() if result.returns_rows else []
        if (names := tuple(values)) not in self._compiled:
            self._compiled[names] = _Compiled(self._statement, names, connection.dialect)
        driver = cast(sqlite3.Connection, connection.connection.driver_connection)
        return self._compiled[names].rows(driver, values)

    def first(self, session: Session, **values: object) -> Sequence[Any] | None:
        return next(iter(self.rows(session, **values)), None)

    def scalar(self, session: Session, **values: object) -> Any:
        row = self.first(session, **values)
        return row[0] if row else None


class _Compiled:
    """A statement's SQL, and how its types write parameters and read results."""

    def __init__(self, statement: Statement, names: Sequence[str], dialect: Dialect) -> None:
        compiled = statement.compile(dialect=dialect, column_keys=names)
        self._sql = compiled.string
        self._writers: list[tuple[str, Callable[[Any], Any] | None]] = [
            (name, compiled.binds[name].type.dialect_impl(dialect).bind_processor(dialect))
            for name in compiled.positiontup or ()
        ]
        self._readers: list[Callable[[Any], Any] | None] = [
            column.type.dialect_impl(dialect).result_processor(dialect, None)
            for column in statement.exported_columns
        ]

    def rows(self, driver: sqlite3.Connection, values: dict[str, object]) -> list[list[Any]]:
        written = [write(values[name]) if write else values[name] for name, write in self._writers]
        return [
            [read(value) if read else value for read, value in zip(self._readers, row, strict=True)]
            for row in driver.execute(self._sql, written).fetchall()
        ]
