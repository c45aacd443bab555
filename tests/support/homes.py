"""A home folder of the test's own, with the system's data folder and a Dropbox in it."""

import pytest


@pytest.fixture
def home(tmp_path, monkeypatch):
    (home := tmp_path / "José").mkdir()
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / ".local" / "share"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home / "AppData" / "Local"))
    for variable in ("STUDIO_DATA", "STUDIO_MODELS", "STUDIO_DATABASE_URL"):
        monkeypatch.delenv(variable, raising=False)
    return home


@pytest.fixture
def dropbox(home):
    (home / "Dropbox" / ".dropbox.cache").mkdir(parents=True)
    return home / "Dropbox"
