"""The computer is kept awake while other devices use it."""

import threading
import time
from contextlib import contextmanager

import pytest
import wakepy

from scripts.remote import Remote
from studio.web import awake
from tests.support.studio import PATIENCE, LiveStudio, add_pack, eventually


@pytest.fixture(autouse=True)
def _stopping_waits(monkeypatch):
    monkeypatch.setattr(awake, "_CLOSING_SECONDS", PATIENCE)


@pytest.fixture
def system(monkeypatch):
    """What the system is told, in order."""
    told = []

    @contextmanager
    def running(**_):
        thread = threading.get_ident()
        told.append("stay awake")
        yield
        told.append("may sleep" if thread == threading.get_ident() else "released by the wrong thread")

    monkeypatch.setattr(wakepy.keep, "running", running)
    return told


def test_a_guest_keeps_it_awake_until_they_leave_and_the_owner_does_not(live, store, system, monkeypatch):
    monkeypatch.setattr(awake, "LINGER_SECONDS", 0.05)
    with Remote(live.port) as owner:
        room = owner.open_room("online", add_pack(store).slug)
        with owner.socket(room) as own:
            own.recv(PATIENCE)
            assert system == []
            for _ in range(2):
                with Remote(live.port, "party.test") as guest, guest.socket(room) as socket:
                    socket.recv(PATIENCE)
                    time.sleep(0.3)  # Past the lingering, so that only the open socket can hold it.
                    eventually(lambda: system[-1:] == ["stay awake"])
                eventually(lambda: system[-1] == "may sleep")


def test_one_request_holds_it_for_a_while_and_stopping_lets_go(services, system):
    studio = LiveStudio(services)
    try:
        for _ in range(3):
            with Remote(studio.port, "party.test"):
                eventually(lambda: system)
        assert system == ["stay awake"]
    finally:
        studio.stop()
    assert system == ["stay awake", "may sleep"]


def test_the_real_library_is_entered_and_left(monkeypatch, caplog):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    with awake.StayAwake() as staying, staying.visit():
        eventually(
            lambda: [(mode.name, mode.active) for mode in wakepy.global_modes()] == [("keep.running", True)]
        )
    assert not wakepy.global_modes() and not caplog.records


def test_a_system_that_cannot_be_kept_awake_is_passed_over_in_silence(monkeypatch, caplog):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    with awake.StayAwake() as staying, staying.visit():
        eventually(lambda: [mode.active for mode in wakepy.global_modes()] == [False])
    assert not caplog.records


def test_a_fault_in_the_library_is_one_warning_and_guests_are_still_served(live, monkeypatch, caplog):
    monkeypatch.setattr(wakepy.keep, "running", lambda **_: 1 / 0)
    with Remote(live.port, "party.test") as guest:
        eventually(lambda: "cannot be kept awake" in caplog.text)
        assert guest.get("/sign-in").status == 200
    assert len(caplog.records) == 1
