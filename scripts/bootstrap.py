"""Sets up `.venv` from `uv.lock`. Standard library only, and readable by an old Python so it can say so."""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
_OLDEST_PYTHON = (3, 11)
_OWN_UV = ROOT / ".bootstrap"


def prepare(*, for_tests: bool) -> None:
    """Does nothing, and needs no network, once the environment matches the lock file."""
    if sys.version_info < _OLDEST_PYTHON:
        sys.exit("Content Studio needs Python 3.11 or newer: https://www.python.org/downloads/")
    choices = [] if for_tests else ["--no-dev"]
    if os.environ.get("STUDIO_DATABASE_URL"):
        choices += ["--extra", "postgres"]
    recipe = (ROOT / "uv.lock").read_bytes() + repr((str(ROOT), choices)).encode()
    stamp = VENV / f"ready-{hashlib.sha256(recipe).hexdigest()[:16]}"
    if stamp.exists() and PYTHON.exists():
        return
    print("Setting up. The first time takes a minute and needs the internet.", file=sys.stderr, flush=True)
    interpreter = [] if PYTHON.exists() else ["--python", sys.executable]
    environment = {**os.environ, "UV_PROJECT_ENVIRONMENT": str(VENV)}
    environment.pop("VIRTUAL_ENV", None)
    command = [_uv(), "sync", "--quiet", "--frozen", "--inexact", *choices, *interpreter]
    if subprocess.call(command, cwd=ROOT, env=environment, stdout=sys.stderr):
        sys.exit("The packages could not be installed. Check the internet connection and try again.")
    # A stamp for another lock file would wrongly vouch for these packages.
    for old in VENV.glob("ready-*"):
        if old.read_bytes() != (ROOT / "uv.lock").read_bytes():
            old.unlink()
    shutil.copyfile(ROOT / "uv.lock", stamp)


def hand_over(arguments: list[str]) -> NoReturn:
    """Become the environment's Python, so that signals and the exit code are its own."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # The child gets Ctrl+C too. Interrupted here, `call` would kill it before it had shut down.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def _uv() -> str:
    installed = shutil.which("uv")
    if installed and _succeeds([installed, "--version"]):
        return installed
    if not _own_uv():
        pip = [sys.executable, "-m", "pip"]
        if not _succeeds([*pip, "--version"]):
            # Some Pythons come without pip, but can make an environment that has it.
            _succeeds([sys.executable, "-m", "venv", str(_OWN_UV / "pip")])
            pip[0] = str(_OWN_UV / "pip" / PYTHON.relative_to(VENV))
        _succeeds([*pip, "install", "--quiet", "--upgrade", "--target", str(_OWN_UV), "uv"])
    return _own_uv() or sys.exit(
        "pip could not install uv. Check the internet connection, and that Python has pip."
    )


def _own_uv() -> str | None:
    return shutil.which("uv", path=os.pathsep.join(str(_OWN_UV / name) for name in ("bin", "Scripts")))


def _succeeds(command: list[str]) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False
