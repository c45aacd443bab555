"""The state of a `.venv`: whether its Python runs and its packages are whole. Standard library only."""

import csv
import json
import os
import re
import subprocess
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

# The ending of compiled modules names the version and the build. A Mac's Python may run on either chip.
_DESCRIBE = (
    "import importlib.machinery as m, os, sys;"
    "print('%d.%d' % sys.version_info[:2], m.EXTENSION_SUFFIXES[0], os.name == 'nt' or os.uname().machine)"
)


def describe_python(python: Path | str) -> str | None:
    """A Python's version, then all else that decides which packages fit it. None if it does not run."""
    try:
        done = subprocess.run([python, "-I", "-c", _DESCRIBE], capture_output=True)
    except OSError:
        return None
    return None if done.returncode else done.stdout.decode(errors="replace").strip()


@dataclass(frozen=True)
class Stamp:
    """What a finished set-up left behind."""

    lock: str
    python: str | None
    groups: list[str]
    packages: list[str]

    def covers(self, lock: str, groups: set[str]) -> bool:
        return self.lock == lock and groups <= set(self.groups)


class Environment:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        self._stamp = folder / "ready.json"

    def stamp(self) -> Stamp | None:
        try:
            return Stamp(**json.loads(self._stamp.read_bytes()))
        except (OSError, ValueError, TypeError):
            return None

    def mark_ready(self, lock: str, groups: set[str]) -> None:
        stamp = Stamp(lock, describe_python(self.python), sorted(groups), sorted(self._packages()))
        self._stamp.write_text(json.dumps(asdict(stamp)), encoding="ascii")
        # The stamps of earlier releases.
        for old in self.folder.glob("ready-*"):
            old.unlink()

    def is_ready(self, lock: str, groups: set[str]) -> bool:
        stamp = self.stamp()
        if not stamp or not stamp.covers(lock, groups):
            return False
        return set(stamp.packages) <= set(self._packages()) and self.python_fits() and not self.damage()

    def python_fits(self) -> bool:
        """False once the Python that it was made with has been deleted, or replaced by another kind."""
        try:
            settings = (self.folder / "pyvenv.cfg").read_text(encoding="utf-8", errors="replace")
        except OSError:
            return False
        made_with = re.search(r"^version(?:_info)? *= *(\d+\.\d+)", settings, re.MULTILINE)
        now, stamp = describe_python(self.python), self.stamp()
        if not (now and made_with):
            return False
        return now.split()[0] == made_with[1] and (not stamp or stamp.python == now)

    def damage(self) -> dict[Path, str]:
        """The `.dist-info` folder of each package that has lost a file, with the first such file."""
        return {info: lost for info in self._packages().values() if (lost := _lost_file(info))}

    def has_project(self) -> bool:
        return bool(self._installed("content_studio-*.dist-info"))

    def point_at(self, project: Path) -> None:
        """Make the project's `.pth` file relative, so that it survives a move and holds no accent.

        Python 3.11 reads it in the system's own encoding, and on some bytes does not start at all.
        """
        for file in self._installed("*content_studio.pth"):
            with suppress(OSError, ValueError):
                line = os.path.relpath(project, file.parent).encode("ascii")
                if file.read_bytes() != line:
                    # It may be a hard link into uv's cache.
                    file.unlink()
                    file.write_bytes(line)

    def _packages(self) -> dict[str, Path]:
        return {info.name: info for info in self._installed("*.dist-info")}

    def _installed(self, pattern: str) -> list[Path]:
        library = "Lib" if os.name == "nt" else "lib/*"
        return list(self.folder.glob(f"{library}/site-packages/{pattern}"))


def _lost_file(info: Path) -> str | None:
    """A file in the package's own list that is gone, or is empty, as after a power cut."""
    try:
        lines = (info / "RECORD").read_text(encoding="utf-8").splitlines()
        files = [(name, size) for name, _, size in filter(None, csv.reader(lines))]
    except (OSError, ValueError, csv.Error):
        files = []
    if not files:
        return f"{info.name}/RECORD"
    site = str(info.parent)
    for name, size in files:
        # The Studio runs without the packages' commands, and Python compiles again what it must.
        if name.startswith("..") or name.endswith(".pyc"):
            continue
        try:
            # Thousands of files at every start: making a Path of each would double the time.
            if os.stat(f"{site}/{name}").st_size == 0 and size not in ("", "0"):  # noqa: PTH116
                return name
        except OSError:
            return name
    return None
