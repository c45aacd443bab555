"""Messages name a command in the form that works for how the Studio was started."""

import ast
import re
import shlex
import sys
from pathlib import Path

import pytest

from studio.cli.app import studio
from studio.invocation import to_type

ROOT = Path(__file__).resolve().parents[2]
RUN = str(ROOT / "scripts/run.py")

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Its programs are POSIX ones.")


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """A folder of programs, which is not on the PATH."""
    folder = tmp_path / "José’s tools"
    folder.mkdir()
    for name in ("python3", "studio", "py"):
        (folder / name).touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    for name in ("STUDIO_STARTED_WITH", "UV_RUN_RECURSION_DEPTH"):
        monkeypatch.delenv(name, raising=False)
    return folder


def test_after_run_py_it_is_that_script_and_the_python_that_ran_it(programs, monkeypatch):
    monkeypatch.setenv("STUDIO_STARTED_WITH", str(programs / "python3"))
    assert shlex.split(to_type("backup FILE")) == [str(programs / "python3"), RUN, "backup", "FILE"]
    monkeypatch.setenv("PATH", str(programs))
    assert shlex.split(to_type("list")) == ["python3", RUN, "list"]


def test_windows_gets_py_and_its_own_quotes(programs, monkeypatch):
    monkeypatch.setenv("STUDIO_STARTED_WITH", r"C:\Python\python.exe")
    monkeypatch.setattr("shutil.which", lambda name: r"C:\Windows\py.exe" if name == "py" else None)
    monkeypatch.setattr("studio.invocation._PACKAGE", Path("/José Ruiz/studio"))
    monkeypatch.setattr(sys, "platform", "win32")
    assert to_type("list") == 'py "/José Ruiz/scripts/run.py" list'


def test_an_installed_command_goes_by_its_name_only_when_the_path_finds_it(programs, monkeypatch):
    monkeypatch.setattr(sys, "argv", [str(programs / "studio")])
    assert shlex.split(to_type("list")) == [str(programs / "studio"), "list"]
    monkeypatch.setenv("PATH", str(programs))
    assert to_type("list") == "studio list"
    monkeypatch.setenv("UV_RUN_RECURSION_DEPTH", "1")
    assert to_type("list") == "uv run studio list"


def test_the_module_keeps_its_own_python_though_the_path_has_the_one_it_links_to(programs, monkeypatch):
    python = programs.parent / "python3"
    python.symlink_to(programs / "python3")
    monkeypatch.setenv("PATH", str(programs))
    monkeypatch.setattr(sys, "executable", str(python))
    monkeypatch.setattr(sys, "argv", [str(ROOT / "studio/__main__.py")])
    assert shlex.split(to_type("list")) == [str(python), "-m", "studio", "list"]


@pytest.mark.parametrize("given", [["--data", "my packs", "serve"], ["serve", "--data=my packs"]])
def test_the_command_reaches_the_same_library(programs, monkeypatch, given):
    monkeypatch.chdir(programs)
    monkeypatch.setattr(sys, "argv", [str(programs / "studio"), *given])
    assert shlex.split(to_type("list"))[1:] == ["list", "--data", str(programs / "my packs")]


def test_no_message_spells_a_command_out_for_itself():
    command = re.compile(rf"\bstudio ({'|'.join(studio.commands)})\b")
    texts = [(path, path.read_text(encoding="utf-8")) for path in (ROOT / "studio").rglob("*.html")]
    for path in (ROOT / "studio").rglob("*.py"):
        if command.search(source := path.read_text(encoding="utf-8")):
            nodes = list(ast.walk(ast.parse(source)))
            docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
            texts += [
                (path, str(n.value)) for n in nodes if isinstance(n, ast.Constant) and n not in docstrings
            ]
    assert [path.name for path, text in texts if command.search(text)] == [], "Use invocation.to_type."
