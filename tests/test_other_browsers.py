"""The programs that tests start for Firefox and WebKit neither outlive the tests nor keep them waiting."""

import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.other_browsers import once_started, running

pytestmark = pytest.mark.skipif(os.name == "nt", reason="They are only run on Linux")

KILLED_TESTS = """import os, signal
from tests.support.other_browsers import running
with running(["sh", "-c", "sleep 200 & sleep 200"]):
    os.kill(os.getpid(), signal.SIGKILL)"""


def test_a_program_and_its_child_end_when_the_tests_are_killed():
    command = [sys.executable, "-c", KILLED_TESTS]
    with subprocess.Popen(command, cwd=Path(__file__).parents[1], stdout=subprocess.PIPE) as tests:
        assert tests.wait(120) == -signal.SIGKILL
        # The pipe ends once nothing that holds it is left.
        assert select.select([tests.stdout], [], [], 60)[0]
        assert tests.stdout.read() == b""


def test_a_program_that_ends_as_it_starts_is_not_waited_for():
    with running(["sh", "-c", "exit 3"]) as process, pytest.raises(AssertionError, match="ended with 3"):
        once_started(process, lambda: False, "It")
