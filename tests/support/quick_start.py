"""Work that every test's fresh library and app would repeat, done once in each process."""

import gc
import sqlite3
from contextlib import closing
from functools import cache

import pytest
from flask import Flask
from jinja2 import BytecodeCache
from sqlalchemy import create_engine
from werkzeug.routing import Rule

from studio.storage import migrate

_upgrade = migrate._upgrade


class CompiledTemplates(BytecodeCache):
    def __init__(self):
        self.kept = {}

    def load_bytecode(self, bucket):
        bucket.code = self.kept.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.kept[bucket.key, bucket.checksum] = bucket.code


class LazyRule(Rule):
    """Compiles its URL builders on first use, since a test needs few of them."""

    def _compile_builder(self, append_unknown=True):
        compiled = cache(lambda: Rule._compile_builder(self, append_unknown))
        return lambda *values, **named: compiled()(*values, **named)


@cache
def migrated_statements(scripts, target):
    """What the migrations leave in an empty SQLite database."""
    with closing(sqlite3.connect(":memory:")) as database:
        with create_engine("sqlite://", creator=lambda: database).begin() as connection:
            _upgrade(connection, scripts, target)
        tables = database.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL ORDER BY rowid")
        return [sql for (sql,) in tables] + [sql for sql in database.iterdump() if sql.startswith("INSERT")]


def upgrade_quickly(connection, scripts, target):
    is_sqlite = connection.dialect.name == "sqlite"
    if not is_sqlite or connection.exec_driver_sql("SELECT 1 FROM sqlite_master").first():
        return _upgrade(connection, scripts, target)
    for statement in migrated_statements(scripts, target):
        connection.exec_driver_sql(statement)
    return None


@pytest.fixture(scope="module", autouse=True)
def migrated_once(request):
    """The storage tests run the migrations each time."""
    with pytest.MonkeyPatch.context() as patch:
        if request.path.parent.name != "storage":
            patch.setattr(migrate, "_upgrade", upgrade_quickly)
        yield


def pytest_configure():
    Flask.jinja_options = {"bytecode_cache": CompiledTemplates()}
    Flask.url_rule_class = LazyRule


def pytest_collection_finish():
    # Each full collection would walk every module and test again.
    gc.collect()
    gc.freeze()
