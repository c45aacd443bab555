"""With STUDIO_TEST_DATABASE_URL, each test's library is a fresh schema on that PostgreSQL server."""

import os
import secrets
from contextlib import ExitStack, contextmanager

import pytest
from sqlalchemy import make_url

from tests.support.ci import in_ci

SERVER = os.environ.get("STUDIO_TEST_DATABASE_URL")

sqlite_only = pytest.mark.skipif(bool(SERVER), reason="it is about SQLite's own files")


def run_on_server(statement, *values):
    import psycopg

    with psycopg.connect(SERVER, autocommit=True) as connection:
        connection.execute(statement, values or None)


@contextmanager
def fresh_schema():
    name = f"test_{secrets.token_hex(8)}"
    run_on_server(f"CREATE SCHEMA {name}")
    try:
        query = {"options": f"-csearch_path={name}", "application_name": name}
        yield make_url(SERVER).update_query_dict(query).render_as_string(hide_password=False)
    finally:
        run_on_server(f"DROP SCHEMA {name} CASCADE")


@pytest.fixture
def new_database():
    """Gives the address of another empty database each time, or `None` for SQLite."""
    with ExitStack() as schemas:
        yield lambda: schemas.enter_context(fresh_schema()) if SERVER else None


@pytest.fixture
def database_url(new_database):
    return new_database()


def pytest_configure(config):
    config.addinivalue_line("markers", "postgres: needs the server that STUDIO_TEST_DATABASE_URL names")


def pytest_runtest_setup(item):
    if item.get_closest_marker("postgres") and not SERVER:
        if in_ci():
            pytest.fail("CI must run this on PostgreSQL: source .ci/postgres.sh")
        pytest.skip("STUDIO_TEST_DATABASE_URL names no PostgreSQL server")
