"""What to type to run one of the Studio's commands, for someone who started it the way that this one was."""

import os
import re
import shlex
import shutil
import sys
from itertools import pairwise
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def to_type(arguments: str) -> str:
    """`studio ARGUMENTS`, in a form that works in a new terminal and reaches the same library."""
    started = _started_as()
    if not started:
        return f"studio {arguments}"
    return " ".join([*map(_quoted, started), arguments, *map(_quoted, _library_option())])


def program() -> str:
    """What stands for `studio`."""
    return " ".join(map(_quoted, _started_as() or ["studio"]))


def _started_as() -> list[str] | None:
    """None where the Studio is part of another program."""
    if python := os.environ.get("STUDIO_STARTED_WITH"):
        # Windows has `py` even where Python is not on the PATH, and any Python can run this script.
        has_py = sys.platform == "win32" and shutil.which("py")
        return [
            "py" if has_py else _by_name(python, "python3", "python"),
            str(_PACKAGE.parent / "scripts/run.py"),
        ]
    script = Path(sys.argv[0])
    if script.resolve() == _PACKAGE / "__main__.py":
        return [_by_name(sys.executable, "python3", "python"), "-m", "studio"]
    if script.stem != "studio":
        return None
    # `uv run` puts the command on the PATH only for as long as it runs.
    if "UV_RUN_RECURSION_DEPTH" in os.environ:
        return ["uv", "run", "studio"]
    return [_by_name(str(script.absolute()), "studio")]


def _by_name(path: str, *names: str) -> str:
    """The first name under which the PATH finds this program, or else its path."""
    for name in names:
        found = shutil.which(name)
        # The folder counts too: a virtual environment's Python is a link to one without its packages.
        if found and Path(found).parent == Path(path).parent and _program(found) == _program(path):
            return name
    return path


def _program(path: str) -> str:
    # Windows leaves .exe off a command's own name.
    return Path(path).resolve().name.lower().removesuffix(".exe")


def _library_option() -> list[str]:
    words = [part for word in sys.argv[1:] for part in re.split("(?<=^--data)=", word)]
    folders = [folder for option, folder in pairwise(words) if option == "--data"]
    return ["--data", str(Path(folders[-1]).expanduser().absolute())] if folders else []


def _quoted(word: str) -> str:
    if sys.platform == "win32":
        return word if re.fullmatch(r"[\w.:\\/-]+", word) else f'"{word}"'
    return shlex.quote(word)
