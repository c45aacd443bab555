import os

import psutil
import pytest

from studio.errors import StudioError
from studio.settings import Settings
from studio.workers import Workers


def test_work_runs_in_a_child_that_outlives_a_crash_and_ends_with_the_pool():
    with Workers(1) as workers:
        first = workers.run(os.getpid)
        assert first != os.getpid()
        with pytest.raises(StudioError, match="stopped suddenly"):
            workers.run(os._exit, 1)
        second = workers.run(os.getpid)
    assert second != first
    assert not psutil.pid_exists(second)


def test_each_keeps_order_and_reads_only_a_little_ahead():
    taken = []
    items = (taken.append(number) or number for number in range(50))
    results = Workers(0).each(lambda number: 100 // number, items)
    _, first = next(results)
    assert isinstance(first.exception(), ZeroDivisionError)
    assert len(taken) < 5
    assert [future.result() for _, future in results] == [100 // number for number in range(1, 50)]


def test_the_data_folder_comes_from_the_flag_then_the_environment(tmp_path, home, monkeypatch):
    assert Settings.load().data.name == "uploads"
    monkeypatch.setenv("STUDIO_DATA", str(tmp_path / "env"))
    assert Settings.load().models == tmp_path / "env" / "models"
    assert Settings.load(tmp_path / "flag").data == tmp_path / "flag"


def test_a_public_url_is_reduced_to_its_origin():
    assert (
        Settings.load(public_url="https://Games.Example.org:443/").public_url == "https://games.example.org"
    )
    for wrong in ("games.example.org", "https://example.org/studio", "ftp://example.org", "http://x:port"):
        with pytest.raises(StudioError, match="must look like"):
            Settings.load(public_url=wrong)
