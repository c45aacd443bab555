"""The double-click launchers. The Mac's runs under bash, among pretend Pythons."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MAC, WINDOWS = ROOT / "Start on Mac.command", ROOT / "Start on Windows.bat"
SUITS, TOO_OLD, DOUBTFUL = 0, 1, 3
HELD_OPEN = "the Return that closes the window"


class Mac:
    def __init__(self, disk):
        self.disk, self.folder = disk, disk / "José’s $HOME & party (1)"
        (self.folder / "scripts").mkdir(parents=True)
        (self.folder / "scripts/run.py").touch()
        self.launcher = self.folder / MAC.name
        shutil.copy(MAC, self.launcher)
        # The usual places for a Python, on this pretend disk.
        self.launcher.write_text(re.sub(r"(?<=[ (])/(?=Library|opt|usr)", f"{disk}/", MAC.read_text()))
        (disk / "usr/bin").mkdir(parents=True)
        (disk / "usr/bin/dirname").symlink_to(shutil.which("dirname"))

    def program(self, path, text):
        (self.disk / path).parent.mkdir(parents=True, exist_ok=True)
        (self.disk / path).write_text(f"#!/bin/sh\n{text}\n")
        (self.disk / path).chmod(0o755)

    def python(self, path, verdict, ends_with=0):
        probe = f'case "$1" in *systems.py) exit {verdict};; esac'
        self.program(path, f'{probe}\n[ -f "$1" ] && echo "{path} ran ${{1##*/}}"\nexit {ends_with}')

    def double_click(self):
        """Its status, what it printed, and whether it waited for Return."""
        done = subprocess.run(
            ["/bin/sh", "-c", '"$0"; status=$?; read -r left; echo "$left" >&2; exit $status', self.launcher],
            env={"PATH": f"{self.disk}/my tools:{self.disk}/usr/bin", "HOME": str(self.disk)},
            cwd="/",
            input=f"{HELD_OPEN}\n",
            capture_output=True,
            encoding="utf-8",
            timeout=60,
        )
        return done.returncode, done.stdout.strip(), HELD_OPEN not in done.stderr


@pytest.fixture
def mac(tmp_path):
    if os.name == "nt":
        pytest.skip("It needs bash.")
    return Mac(tmp_path)


@pytest.mark.parametrize(
    "place",
    [
        "my tools/python3",
        "my tools/python3.12",
        "Library/Frameworks/Python.framework/Versions/3.14/bin/python3",
        "opt/homebrew/bin/python3.13",
        "usr/local/bin/python3",
        ".local/bin/python3.11",
    ],
)
def test_a_suitable_python_is_found_behind_unsuitable_ones(mac, place):
    mac.python("usr/bin/python3", TOO_OLD)
    mac.python("usr/bin/python3.16", DOUBTFUL)
    mac.python(place, SUITS)
    assert mac.double_click() == (0, f"{place} ran run.py", False)


def test_apples_stub_is_never_run_and_the_window_says_where_to_get_python(mac):
    mac.program("usr/bin/xcode-select", "exit 2")
    mac.program("usr/bin/python3", f": > {mac.disk}/dialog")
    status, said, held = mac.double_click()
    assert (status, held, (mac.disk / "dialog").exists()) == (1, True, False)
    assert "https://www.python.org/downloads/" in said


def test_apples_python_is_tried_once_its_tools_are_installed(mac):
    mac.program("usr/bin/xcode-select", "exit 0")
    mac.python("usr/bin/python3", SUITS)
    assert mac.double_click() == (0, "usr/bin/python3 ran run.py", False)


def test_a_doubtful_python_gets_to_explain_itself_and_the_window_stays(mac):
    mac.python("usr/bin/python3", DOUBTFUL, ends_with=2)
    status, said, held = mac.double_click()
    assert (status, said.splitlines()[0], held) == (2, "usr/bin/python3 ran run.py", True)


def test_ctrl_c_is_no_error(mac):
    mac.python("usr/bin/python3", SUITS, ends_with=130)
    assert mac.double_click() == (0, "usr/bin/python3 ran run.py", False)


def test_a_launcher_taken_out_of_its_folder_says_so(mac):
    shutil.rmtree(mac.folder / "scripts")
    status, said, held = mac.double_click()
    assert (status, "must stay in" in said, held) == (1, True, True)


def test_this_python_tells_the_launchers_that_it_suits():
    assert subprocess.run([sys.executable, ROOT / "scripts/systems.py"]).returncode == SUITS


def test_each_launcher_is_stored_as_its_system_needs():
    assert b"\r" not in MAC.read_bytes()
    assert os.access(MAC, os.X_OK)
    batch = WINDOWS.read_bytes().decode("ascii")
    assert batch.count("\n") == batch.count("\r\n")
    assert set(re.findall(r"(?:goto |call :)(\w+)", batch)) == set(
        re.findall(r"^:(\w+)", batch, re.MULTILINE)
    )
