"""Sets up `.venv` from `uv.lock`, and repairs it. Standard library only."""

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from scripts.environment import Environment, describe_python
from scripts.setup_failures import SetupFailed
from scripts.systems import System

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
_ENVIRONMENT = Environment(VENV)
PYTHON = _ENVIRONMENT.python
_OWN_UV = ROOT / ".bootstrap"
_OLDEST_UV = (0, 8)
# Not the Python of an activated `.venv`, which a repair may delete.
_BASE_PYTHON: str = getattr(sys, "_base_executable", sys.executable)
# PYTHONPATH cannot hold a folder with a colon, which is how a Mac stores a slash in a name.
_START = "import sys; sys.path.insert(0, sys.argv.pop(1)); from studio.cli import main; main()"


class _UsableButUnfinished(Exception):
    """Every package is in. Only the project's own entry, which holds its version number, is out of date."""


def prepare(*, for_tests: bool) -> None:
    """Sets up or repairs at most once. Needs no network while `.venv` is whole and matches the lock."""
    groups = {"tests"} if for_tests else set()
    if os.environ.get("STUDIO_DATABASE_URL"):
        groups.add("postgres")
    try:
        lock = hashlib.sha256((ROOT / "uv.lock").read_bytes()).hexdigest()
        _ENVIRONMENT.point_at(ROOT)
        if _ENVIRONMENT.is_ready(lock, groups):
            return
        with _one_at_a_time():
            if not _ENVIRONMENT.is_ready(lock, groups):
                _set_up(lock, groups)
    except _UsableButUnfinished:
        _say("Starting with the packages that are here. A start with the internet finishes the update.")
    except (SetupFailed, OSError) as error:
        sys.exit(SetupFailed(str(error)).explained(System.current()))
    except KeyboardInterrupt:
        _say("Stopped. The next start carries on.")
        sys.exit(130)


def start_studio(arguments: list[str]) -> NoReturn:
    # For the messages that say what to type.
    os.environ["STUDIO_STARTED_WITH"] = sys.executable
    hand_over(["-P", "-c", _START, str(ROOT), *arguments])


def hand_over(arguments: list[str]) -> NoReturn:
    """Become the environment's Python, so that signals and the exit code are its own."""
    # Python skips a `.pth` file that macOS has flagged hidden. This reaches every child process too.
    if os.pathsep not in str(ROOT):
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, (str(ROOT), os.environ.get("PYTHONPATH"))))
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # The child gets Ctrl+C too. Interrupted here, `call` would kill it before it had shut down.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def _set_up(lock: str, groups: set[str]) -> None:
    stamp = _ENVIRONMENT.stamp()
    if stamp and stamp.covers(lock, groups):
        _say("Python or a package has changed since the last start. Repairing, which may need the internet.")
    else:
        _say("Setting up. The first time takes a minute and needs the internet.")
    if not _ENVIRONMENT.python_fits():
        _make_afresh()
    elif stamp and stamp.lock == lock:
        groups = groups | set(stamp.groups)
    try:
        _install(groups)
    except SetupFailed as error:
        # They may have followed our advice, and come back with a Python that has the wheels.
        if not (error.package_without_wheel and _started_by_another_suitable_python()):
            raise
        _make_afresh()
        _install(groups)
    if _ENVIRONMENT.damage():
        # The files are links into uv's cache, which then shares their damage.
        _install(groups, cached=False)
    if lost := ", ".join(_ENVIRONMENT.damage().values()):
        raise SetupFailed(f"Installed, but gone again: {lost}. An antivirus program may be removing it.")
    _ENVIRONMENT.mark_ready(lock, groups)


def _started_by_another_suitable_python() -> bool:
    return not System.current().obstacle() and describe_python(PYTHON) != describe_python(_BASE_PYTHON)


def _discard_venv() -> None:
    """All or nothing: neither Ctrl+C nor a file that a running Studio holds on Windows leaves half of it."""
    discarded = _OWN_UV / "discarded"
    discarded.mkdir(exist_ok=True)
    with suppress(FileNotFoundError):
        VENV.rename(Path(tempfile.mkdtemp(dir=discarded), VENV.name))
    shutil.rmtree(discarded, ignore_errors=True)


def _make_afresh() -> None:
    _discard_venv()
    # Commands that survive a move find their Python with `realpath`, which macOS 12 lacks.
    movable = ["--relocatable"] if os.name == "nt" or shutil.which("realpath") else []
    _run([_uv(), "venv", "--quiet", *movable, "--python", _BASE_PYTHON, str(VENV)])


def _install(groups: set[str], *, cached: bool = True) -> None:
    # uv takes a package for installed as long as this folder is there.
    for info in _ENVIRONMENT.damage():
        shutil.rmtree(info)
    sync = [_uv(), "sync", "--quiet", "--frozen", "--inexact", "--python", str(PYTHON)]
    sync += [] if "tests" in groups else ["--no-dev"]
    sync += ["--extra", "postgres"] if "postgres" in groups else []
    _sync([*sync, "--no-build", "--no-install-project"], cached=cached)
    try:
        # Now the project itself. Compiling would run Python on the new `.pth` file.
        _sync([*sync, "--no-compile-bytecode"], cached=cached)
    except SetupFailed as error:
        if _ENVIRONMENT.has_project() and not _ENVIRONMENT.damage():
            raise _UsableButUnfinished from error
        raise
    _ENVIRONMENT.point_at(ROOT)


def _sync(command: list[str], *, cached: bool) -> None:
    if not cached:
        _run([*command, "--no-cache"])
    elif not _succeeds([*command, "--offline"]):
        _run(command)


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """A second double-click waits for the first, whose unfinished work it would take for damage."""
    _OWN_UV.mkdir(exist_ok=True)
    with (_OWN_UV / "lock").open("ab") as file:
        if not _try_to_lock(file.fileno()):
            _say("Another window is setting up. Waiting for it.")
            while not _try_to_lock(file.fileno()):
                time.sleep(0.2)
        yield


def _try_to_lock(file: int) -> bool:
    """Lock the file until it is closed. False if another process has it."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Any other error is from a drive that has no locks.
        return not isinstance(error, (BlockingIOError, PermissionError))
    return True


def _uv() -> str:
    if (installed := shutil.which("uv")) and _is_usable_uv(installed):
        return installed
    if found := _own_uv():
        return found
    pip = [sys.executable, "-m", "pip"]
    if not _succeeds([*pip, "--version"]):
        # Some Pythons come without pip, but can make an environment that has it.
        with_pip = Environment(_OWN_UV / "pip")
        _run([_BASE_PYTHON, "-m", "venv", "--clear", str(with_pip.folder)])
        pip[0] = str(with_pip.python)
    _run([*pip, "install", "--quiet", "--upgrade", "--only-binary=:all:", "--target", str(_OWN_UV), "uv"])
    if found := _own_uv():
        return found
    raise SetupFailed(f"The installer uv is in {_OWN_UV}, but this computer will not run it.")


def _own_uv() -> str | None:
    places = (_OWN_UV / folder / name for folder in ("bin", "Scripts") for name in ("uv", "uv.exe"))
    return next((str(uv) for uv in places if _is_usable_uv(str(uv))), None)


def _is_usable_uv(uv: str) -> bool:
    try:
        found = re.search(r"uv (\d+)\.(\d+)", _run([uv, "--version"]))
    except (SetupFailed, OSError):
        return False
    return found is not None and (int(found[1]), int(found[2])) >= _OLDEST_UV


def _run(command: list[str]) -> str:
    environment = {**os.environ, "UV_PROJECT_ENVIRONMENT": str(VENV), "NO_COLOR": "1"}
    # With either setting pip refuses `--target`, and the Microsoft Store's Python comes with the first.
    environment |= {"PIP_USER": "0", "PIP_REQUIRE_VIRTUALENV": "0"}
    for overruled in ("VIRTUAL_ENV", "UV_COMPILE_BYTECODE"):
        environment.pop(overruled, None)
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True)
    output = (done.stdout + done.stderr).decode(errors="replace")
    if done.returncode:
        raise SetupFailed(output.strip() or f"{command[0]} stopped with status {done.returncode}.")
    return output


def _succeeds(command: list[str]) -> bool:
    try:
        _run(command)
    except (SetupFailed, OSError):
        return False
    return True


def _say(news: str) -> None:
    print(news, file=sys.stderr, flush=True)
