"""The main job, outside the checkout, from a wheel, from a git URL and from a downloaded folder."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from uv import find_uv_bin

from scripts.remote import Remote
from tests.support.checkout import skip_pth
from tests.support.packs import LINES
from tests.support.pictures import picture
from tests.support.process import address_in, environment, running

pytestmark = pytest.mark.install

ROOT = Path(__file__).parent.parent
BIN = "Scripts" if os.name == "nt" else "bin"


@pytest.fixture(autouse=True)
def _checkout_out_of_reach(monkeypatch):
    # `scripts/test.py` sets it, and the installed Studio would import the checkout's code.
    monkeypatch.delenv("PYTHONPATH", raising=False)


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(folder):
    run(find_uv_bin(), "build", "--wheel", "--out-dir", folder / "dist", ROOT)
    return next((folder / "dist").glob("*.whl"))


def git_url(folder):
    """A repository of today's files, so that uncommitted work is tested too."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    source = folder / "source"
    for name in ("studio", "packs", "docs"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    for step in (("init",), ("add", "."), (*author, "commit", "-m", "Test")):
        run("git", *step, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    """One for both sources, so that the dependencies are installed and compiled once."""
    folder = tmp_path_factory.mktemp("installed") / "venv"
    run(find_uv_bin(), "venv", "--python", sys.executable, folder)
    return folder


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_studio_makes_exports_imports_and_plays_a_pack(tmp_path, venv, source):
    uv, home = find_uv_bin(), tmp_path / "home"
    run(uv, "pip", "uninstall", "--python", venv, "content-studio")
    # With `--exact`, nothing stays that this source does not ask for.
    run(uv, "pip", "install", "--exact", "--no-compile-bytecode", "--python", venv, source(tmp_path))
    command = venv / BIN / "studio"
    (home / "photos").mkdir(parents=True)
    for number in range(16):
        (home / "photos" / f"IMG_{number}.jpg").write_bytes(picture(number, size=(120, 90)))
    (home / "cards.txt").write_text("\n".join(LINES[:20]))

    def studio(*arguments, data="first"):
        return run(command, *arguments, cwd=home, env=environment(home / data))

    slug = studio("new", "Book club", "--photos", "photos", "--cards", "cards.txt").split()[-1]
    studio("export", slug, "-o", "club.snappack")
    assert studio("import", "club.snappack", data="second").split()[-1] == slug
    listed = {pack["slug"]: (pack["faces"], pack["cards"]) for pack in json.loads(studio("list", "--json"))}
    assert (listed[slug], listed["original"], len(listed)) == ((16, 20), (47, 130), 5)
    drawing = (
        "from studio.drawing import casting, pictures; pictures.tile(casting.draw_cast(1, 1)[0].drawing)"
    )
    run(command.with_name("python"), "-c", drawing, cwd=home, env=environment(home / "first"))

    with running("play", slug, "--port", 0, data=home / "second", command=[command], cwd=home) as greeting:
        port, room = address_in(greeting)
        with Remote(port) as player, player.socket(room) as socket:
            for path in (room, "/manual", "/font.ttf", "/static/js/room/page.js"):
                assert player.get(path).status == 200, path
            answered, deadline = False, time.monotonic() + 120
            while not answered:
                # Pings keep arriving, so the timeout on each message would never end this.
                assert time.monotonic() < deadline, "The computer never answered."
                match = json.loads(socket.recv(60)).get("match")
                view = match["view"] if match else {}
                answered = any(
                    asked["asker"] == 0 and asked["answer"] is not None for asked in view.get("history", ())
                )
                if view.get("waiting_for") == [0] and not answered:
                    move = (
                        {"type": "question", "text": "Glasses?"}
                        if view["turn"] == 0
                        else {"type": "answer", "yes": True}
                    )
                    body = {
                        "match": match["id"],
                        "seat": 0,
                        "key": str(view["step"]),
                        "move": move | {"step": view["step"]},
                    }
                    assert player.post(f"/api{room}/moves", body).status == 200


@pytest.mark.skipif(os.name == "nt", reason="It skips the .pth file in a POSIX way.")
def test_a_downloaded_folder_works_with_its_pth_file_skipped_and_says_what_to_type(tmp_path, monkeypatch):
    folder = tmp_path / "José’s party 25:12"
    for name in ("studio", "scripts", "docs"):
        shutil.copytree(ROOT / name, folder / name)
    (folder / "packs").mkdir()
    for name in ("uv.lock", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    # Compiling every package would take longer than all the rest.
    project = (ROOT / "pyproject.toml").read_text(encoding="utf-8").replace("compile-bytecode = true", "")
    (folder / "pyproject.toml").write_text(project, encoding="utf-8")
    monkeypatch.setenv("PATH", str(Path(find_uv_bin()).parent), prepend=os.pathsep)
    options = {"cwd": tmp_path, "env": environment(tmp_path / "library")}
    start = (sys.executable, folder / "scripts/run.py")

    advice = re.search("`(.+)`", run(*start, "list", **options))[1]
    skip_pth(next(folder.glob(".venv/lib/*/site-packages")))
    (tmp_path / "Ann.jpg").write_bytes(picture(1, size=(120, 90)))
    # A worker reads the photo, and another kind of child reads the workbook.
    files = ("--photos", "Ann.jpg", "--cards", folder / "scripts/sample_cards.xls")
    run("sh", "-c", f'{advice} "$@"', "sh", *files, **options)
    (made,) = json.loads(run(*start, "list", "--json", **options))
    assert (made["name"], made["faces"], made["cards"] > 0) == ("NAME", 1, True)
