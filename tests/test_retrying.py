from unittest.mock import Mock

import pytest

from studio import retrying
from studio.retrying import pauses_for, retried


@pytest.fixture(autouse=True)
def slept(monkeypatch):
    """The pauses taken, on a clock that only they move."""
    pauses = []
    monkeypatch.setattr(retrying, "time", Mock(sleep=pauses.append, monotonic=lambda: sum(pauses)))
    return pauses


def is_refusal(error):
    return isinstance(error, PermissionError)


def test_it_stops_at_the_first_success(slept):
    assert retried(Mock(side_effect=[PermissionError, "done"]), is_refusal, (1, 2)) == "done"
    assert slept == [1]


def test_another_kind_of_error_is_raised_at_once(slept):
    with pytest.raises(FileNotFoundError):
        retried(Mock(side_effect=FileNotFoundError), is_refusal, (1, 2))
    assert slept == []


def test_a_lasting_refusal_is_raised_after_a_last_try_at_the_deadline(slept):
    attempt = Mock(side_effect=PermissionError)
    with pytest.raises(PermissionError):
        retried(attempt, is_refusal, pauses_for(3, pause=1))
    assert (slept, attempt.call_count) == ([1, 1, 1], 4)
