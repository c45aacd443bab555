"""The `studio` command as a real process."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager


def environment(data):
    ours = {"STUDIO_DATA": str(data), "STUDIO_OFFLINE": "1", "PYTHONUTF8": "1"}
    return {name: value for name, value in os.environ.items() if not name.startswith("STUDIO_")} | ours


@contextmanager
def running(*arguments, data, command=(sys.executable, "-m", "studio"), cwd=None):
    """Start a command that serves, and give all that it printed on starting."""
    with subprocess.Popen(
        [*command, *map(str, arguments), "--no-open"],
        env=environment(data),
        cwd=cwd,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            greeting = ""
            while "Ctrl+C" not in greeting:
                line = process.stdout.readline()
                assert line, f"the server stopped after printing {greeting!r}"
                greeting += line
            yield greeting
        finally:
            process.terminate()


def address_in(greeting):
    """The port and path that the Studio said it is running at."""
    found = re.search(r"running at http://127\.0\.0\.1:(\d+)(\S*)", greeting)
    return int(found[1]), found[2]
