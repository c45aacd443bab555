import pytest

from studio.storage.store import Store
from tests.support.storage import elsewhere, fill


@pytest.fixture
def full(settings):
    """The settings of a library that holds a bit of everything. Ask for it before `store`."""
    return fill(settings)


@pytest.fixture
def other(settings, new_database):
    """The settings of a second, empty library."""
    return elsewhere(settings, new_database())


@pytest.fixture
def library(full):
    with Store(full) as store:
        yield store
