"""Work that every test's fresh library, app and photos would repeat, done once in each process."""

import hashlib
import os
import sqlite3
from contextlib import closing
from functools import cache, lru_cache

import pytest
import resvg_py
from flask import Flask
from jinja2 import BytecodeCache
from sqlalchemy import create_engine, event, inspect
from sqlalchemy.util import LRUCache
from werkzeug.routing import Rule

from studio.photos import faces, pipeline
from studio.photos.haar import Haar
from studio.storage import database, migrate
from studio.web.server import collect_garbage_less
from tests.support.databases import SERVER

_upgrade, _prepare_sqlite = migrate._upgrade, database._prepare_sqlite
_postgres_migrations = {}
_faces_found = {}
_render_once = lru_cache(500)(resvg_py.svg_to_bytes)


class CompiledTemplates(BytecodeCache):
    def __init__(self):
        self.kept = {}

    def load_bytecode(self, bucket):
        bucket.code = self.kept.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.kept[bucket.key, bucket.checksum] = bucket.code


class CompiledStatements:
    """SQLAlchemy's cache, for all engines. Its keys start with the dialect, which is new in each."""

    def __init__(self):
        self.kept = LRUCache(2_000)

    def get(self, key):
        return self.kept.get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        self.kept[key[0].name, *key[1:]] = compiled


class LazyRule(Rule):
    """Compiles its URL builders on first use, since a test needs few of them."""

    def _compile_builder(self, append_unknown=True):
        compiled = cache(lambda: Rule._compile_builder(self, append_unknown))
        return lambda *values, **named: compiled()(*values, **named)


@cache
def migrated_statements(scripts, target):
    """What the migrations leave in an empty SQLite database."""
    with closing(sqlite3.connect(":memory:")) as memory:
        with create_engine("sqlite://", creator=lambda: memory).begin() as connection:
            _upgrade(connection, scripts, target)
        tables = memory.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL ORDER BY rowid")
        return [sql for (sql,) in tables] + [sql for sql in memory.iterdump() if sql.startswith("INSERT")]


def upgrade_empty_postgres(connection, scripts, target):
    """The first run of the migrations is recorded, and later ones are sent as one script."""
    if script := _postgres_migrations.get((scripts, target)):
        connection.exec_driver_sql(script)
        return
    statements = []

    def record(_connection, _cursor, statement, *_):
        if not statement.startswith("SELECT"):
            statements.append(statement)

    event.listen(connection, "before_cursor_execute", record)
    _upgrade(connection, scripts, target)
    _postgres_migrations[scripts, target] = ";".join(statements)


def upgrade_quickly(connection, scripts, target):
    if inspect(connection).get_table_names():
        _upgrade(connection, scripts, target)
    elif connection.dialect.name == "sqlite":
        for statement in migrated_statements(scripts, target):
            connection.exec_driver_sql(statement)
    else:
        upgrade_empty_postgres(connection, scripts, target)


def prepare_sqlite_unsynced(connection, record):
    _prepare_sqlite(connection, record)
    connection.execute("PRAGMA synchronous=OFF")


def find_faces_once(pixels, finder):
    """Many tests upload the same drawn photos, and Haar finds the same in them each time."""
    if type(finder) is not Haar:
        return faces.find_faces(pixels, finder)
    key = pixels.shape, hashlib.sha256(pixels.tobytes()).digest()
    if key not in _faces_found:
        _faces_found[key] = faces.find_faces(pixels, finder)
    return list(_faces_found[key])


@pytest.fixture(scope="module", autouse=True)
def done_once(request):
    """Each kind of work is done in full by its own tests: finding faces, drawing, migrating and syncing.

    On PostgreSQL, where migrating is slow, that means the migrations' tests and not all of storage's.
    """
    in_full = request.path.name == "test_migrations.py" if SERVER else request.path.parent.name == "storage"
    with pytest.MonkeyPatch.context() as patch:
        if not in_full:
            patch.setattr(migrate, "_upgrade", upgrade_quickly)
            patch.setattr(database, "_prepare_sqlite", prepare_sqlite_unsynced)
            patch.setattr(os, "fsync", lambda _: None)
        if request.path.parent.name != "photos":
            patch.setattr(pipeline, "find_faces", find_faces_once)
        if request.path.parent.name != "drawing":
            patch.setattr(resvg_py, "svg_to_bytes", _render_once)
        yield


def pytest_configure():
    Flask.jinja_options = {"bytecode_cache": CompiledTemplates()}
    Flask.url_rule_class = LazyRule
    database._OPTIONS["execution_options"] = {"compiled_cache": CompiledStatements()}


def pytest_collection_finish():
    collect_garbage_less()
