"""Work that every test's fresh library, app and photos would repeat, done once in each process."""

import gc
import hashlib
import sqlite3
from contextlib import closing
from functools import cache

import pytest
from flask import Flask
from jinja2 import BytecodeCache
from sqlalchemy import create_engine
from werkzeug.routing import Rule

from studio.photos import faces, pipeline
from studio.photos.haar import Haar
from studio.storage import migrate

_upgrade = migrate._upgrade
_faces_found = {}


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
    """The storage tests run the migrations each time, and the photo tests the search for faces."""
    with pytest.MonkeyPatch.context() as patch:
        if request.path.parent.name != "storage":
            patch.setattr(migrate, "_upgrade", upgrade_quickly)
        if request.path.parent.name != "photos":
            patch.setattr(pipeline, "find_faces", find_faces_once)
        yield


def pytest_configure():
    Flask.jinja_options = {"bytecode_cache": CompiledTemplates()}
    Flask.url_rule_class = LazyRule


def pytest_collection_finish():
    # Each full collection would walk every module and test again.
    gc.collect()
    gc.freeze()
