"""The same ids, deals, drawings and set order in every run, so that no test passes or fails by luck.

Each test draws from a stream of its own. STUDIO_TEST_SEED picks other streams. In browser tests the order
of the draws depends on timing, so only the deals are seeded, by `LiveStudio`. Child processes are not.
"""

import os
from random import Random
from types import SimpleNamespace

import pytest

SEED = os.environ.get("STUDIO_TEST_SEED", "0")


def pytest_configure(config):
    # A process reads it as it starts, so it reaches the parallel workers.
    if hasattr(config, "workerinput"):
        os.environ.pop("PYTHONHASHSEED", None)
    elif config.getoption("numprocesses", None):
        os.environ.setdefault("PYTHONHASHSEED", SEED)


@pytest.fixture(autouse=True)
def same_luck(request):
    if request.path.parent.name == "browser":
        yield
        return
    chance = Random(f"{SEED} {request.node.nodeid}")
    secrets = SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex(), randbelow=chance.randrange)
    # Not the `monkeypatch` fixture, which some tests undo halfway.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("studio.pack.values.secrets", secrets)
        patch.setattr("studio.cli.commands.drawing.secrets", secrets)
        patch.setattr("studio.rooms.room_store.SystemRandom", lambda: Random(chance.random()))
        yield
