from hypothesis import HealthCheck, settings

pytest_plugins = [
    "tests.support.samples",
    "tests.support.databases",
    "tests.support.studio",
    "tests.support.browser",
    "tests.support.cli",
    "tests.support.rooms",
    "tests.support.faces",
    "tests.support.looking",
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
