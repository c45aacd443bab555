import os

from hypothesis import HealthCheck, settings

pytest_plugins = [
    "tests.support.databases",
    "tests.support.quick_start",
    "tests.support.luck",
    "tests.support.samples",
    "tests.support.studio",
    "tests.support.lag",
    "tests.support.browser",
    "tests.support.other_browsers",
    "tests.support.cli",
    "tests.support.rooms",
    "tests.support.lowest",
    "tests.support.faces",
    "tests.support.homes",
    "tests.support.people",
    "tests.support.tag_suggestions",
]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


def pytest_configure():
    # The Studio's child processes have low priority, and parallel tests at full priority would starve them.
    if hasattr(os, "setpriority"):
        os.setpriority(os.PRIO_PROCESS, 0, max(15, os.getpriority(os.PRIO_PROCESS, 0)))
