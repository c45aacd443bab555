"""`scripts/run.py` and `scripts/test.py` on a small project, in a folder with accents and spaces."""

import json
import os
import shlex
import shutil
import stat
import subprocess
import sys
import zipfile

import pytest
from uv import find_uv_bin

from scripts import bootstrap
from scripts.environment import Environment
from scripts.setup_failures import SetupFailed
from tests.support.checkout import Checkout, make_wheel, skip_pth

pytestmark = pytest.mark.skipif(os.name == "nt", reason="It breaks the environment in POSIX ways.")

STARTED = ("started\n", "")
FOLDER = "José Álvarez’s party"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    checkout = Checkout.make(tmp_path_factory.mktemp("original") / FOLDER)
    out, said = checkout.start("a b", "--é")
    assert (out, said[:11]) == ("started a b --é\n", "Setting up."), said
    return checkout


@pytest.fixture
def ready(original, tmp_path):
    shutil.copytree(original.folder, tmp_path / FOLDER, symlinks=True)
    return Checkout(tmp_path / FOLDER)


def test_a_moved_folder_starts_with_no_repair_and_runs_its_own_code(ready):
    assert ready.start() == STARTED
    where = [ready.venv / "bin/python", "-I", "-X", "utf8", "-c", "import studio; print(studio.__file__)"]
    assert subprocess.check_output(where, encoding="utf-8").startswith(str(ready.folder))


def test_the_studio_the_tests_and_their_children_start_with_the_pth_file_skipped(ready):
    assert ready.start("-q", script="test")[0] == "started -q\n"
    skip_pth(ready.site)
    alone = subprocess.run([ready.venv / "bin/python", "-I", "-c", "import studio.cli"], capture_output=True)
    assert b"No module named 'studio" in alone.stderr
    assert ready.start() == STARTED
    assert ready.start("-q", script="test") == ("started -q\n", "")


def test_a_python_that_cannot_decode_the_folders_name_is_set_up_and_starts(tmp_path):
    checkout = Checkout.make(tmp_path / FOLDER)
    out, said = checkout.start(LC_ALL="C", PYTHONCOERCECLOCALE="0")
    assert out == "started\n", said
    # As `uv sync` and earlier releases leave it.
    next(checkout.site.glob("*content_studio.pth")).write_text(str(checkout.folder), encoding="utf-8")
    assert checkout.start(LC_ALL="C", PYTHONCOERCECLOCALE="0") == STARTED


def python_deleted(checkout):
    (checkout.venv / "bin/python").unlink()
    (checkout.venv / "bin/python").symlink_to(checkout.folder / "gone/python3")


def python_upgraded_under_an_earlier_release(checkout):
    (checkout.venv / "ready.json").rename(checkout.venv / "ready-0123456789abcdef")
    settings = checkout.venv / "pyvenv.cfg"
    settings.write_text(settings.read_text().replace(f"= 3.{sys.version_info.minor}", "= 3.10"))
    checkout.site.parent.rename(checkout.venv / "lib/python3.10")


def carried_to_another_chip(checkout):
    stamp = json.loads((checkout.venv / "ready.json").read_text())
    (checkout.venv / "ready.json").write_text(json.dumps(stamp | {"python": "3.11 .so ppc"}))
    (checkout.site / "lens/glass.py").write_text("raise ImportError('wrong architecture')")


def stopped_before_python_was_in(checkout):
    shutil.rmtree(checkout.venv)
    (checkout.venv / "bin").mkdir(parents=True)


def stopped_in_the_middle_of_a_package(checkout):
    (checkout.venv / "ready.json").write_text('{"lock": "')
    for name in ("lens/glass.py", "lens-1.dist-info/RECORD", "lens-1.dist-info/METADATA"):
        (checkout.site / name).unlink()


def package_removed(checkout):
    for name in ("lens", "lens-1.dist-info"):
        shutil.rmtree(checkout.site / name)


def one_file_removed(checkout):
    (checkout.site / "lens/glass.py").unlink()


def lock_changed(checkout):
    with (checkout.folder / "uv.lock").open("a") as lock:
        lock.write("\n")


@pytest.mark.parametrize(
    "mishap",
    [
        python_deleted,
        python_upgraded_under_an_earlier_release,
        carried_to_another_chip,
        stopped_before_python_was_in,
        stopped_in_the_middle_of_a_package,
        package_removed,
        one_file_removed,
        lock_changed,
    ],
)
def test_a_broken_environment_is_repaired_once(ready, mishap):
    mishap(ready)
    out, said = ready.start()
    assert (out, len(said.splitlines())) == ("started\n", 1), said
    assert ready.start() == STARTED


def test_a_file_emptied_in_the_cache_too_is_fetched_again(tmp_path):
    checkout = Checkout.make(tmp_path / FOLDER)
    checkout.start()
    copies = list(tmp_path.glob("**/lens/glass.py"))
    assert len(copies) > 1
    for copy in copies:
        copy.write_text("")
    assert checkout.start()[0] == "started\n"


def test_tests_that_cannot_be_set_up_leave_the_studio_working(ready):
    shutil.rmtree(ready.folder / "wheels")
    out, said = ready.start(script="test")
    assert (out, said.count("could not be set up")) == ("", 1)
    assert ready.start() == STARTED


def test_a_new_version_starts_though_its_build_tool_cannot_be_fetched_and_is_finished_later(ready):
    for name in ("pyproject.toml", "uv.lock"):
        with (ready.folder / name).open("a") as file:
            file.write("\n")
    backend = ready.folder / "backend.py"
    hidden = backend.rename(ready.folder / "unreachable")
    out, said = ready.start()
    assert (out, "finishes the update" in said) == ("started\n", True), said
    hidden.rename(backend)
    assert ready.start()[1].startswith("Setting up.")
    assert ready.start() == STARTED


def test_two_starts_at_once_set_up_once(tmp_path):
    checkout = Checkout.make(tmp_path / FOLDER)
    with checkout.begin() as first, checkout.begin() as second:
        outs, said = zip(first.communicate(timeout=120), second.communicate(timeout=120), strict=True)
    assert (outs, "".join(said).count("Setting up.")) == (("started\n", "started\n"), 1)


def test_uv_is_fetched_by_a_pip_that_is_set_up_as_the_microsoft_stores_is(tmp_path):
    pytest.importorskip("ensurepip")
    checkout = Checkout.make(tmp_path / FOLDER)
    (tmp_path / "pip.ini").write_text("[global]\nuser = yes\nrequire-virtualenv = yes\nno-index = yes\n")
    program = f'#!/bin/sh\nexec {shlex.quote(find_uv_bin())} "$@"\n'
    with zipfile.ZipFile(tmp_path / make_wheel(tmp_path, "uv", {}), "a") as wheel:
        script = zipfile.ZipInfo("uv-1.data/scripts/uv")
        script.external_attr = (stat.S_IFREG | 0o755) << 16
        wheel.writestr(script, program)
    pip = {"PIP_CONFIG_FILE": str(tmp_path / "pip.ini"), "PIP_FIND_LINKS": tmp_path.as_uri()}
    out, said = checkout.start(PATH=str(tmp_path / "nothing"), **pip)
    assert out == "started\n", said
    assert (checkout.folder / ".bootstrap/bin/uv").exists()


def test_the_names_of_earlier_releases_still_start_it(ready):
    script = (
        "from scripts.bootstrap import PYTHON, ROOT, VENV, hand_over, prepare\n"
        "assert ROOT / '.venv/bin/python' == VENV / 'bin/python' == PYTHON\n"
        "prepare(for_tests=False)\n"
        "hand_over(arguments=['-P', '-c', 'import studio.cli; studio.cli.main()'])"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=ready.folder, env=ready.variables(), capture_output=True
    )
    assert (done.stdout, done.stderr) == (b"started\n", b"")


def test_a_package_without_a_wheel_is_named_and_never_built(tmp_path):
    out, said = Checkout.make(tmp_path / FOLDER, lens_for="py3-none-win_arm64").start()
    assert out == ""
    assert "The package lens has no ready-made build (wheel) for Python 3." in said.splitlines()[-1]


def test_ctrl_c_while_an_unfit_environment_is_deleted_leaves_none_of_it_in_use(ready, monkeypatch):
    def interrupted(folder, **_):
        next(folder.glob("**/ready.json")).unlink()
        raise KeyboardInterrupt

    carried_to_another_chip(ready)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(bootstrap, "VENV", ready.venv)
        patch.setattr(bootstrap, "_OWN_UV", ready.folder / ".bootstrap")
        patch.setattr(shutil, "rmtree", interrupted)
        bootstrap._make_afresh()
    assert ready.start()[0] == "started\n"
    assert not (ready.folder / ".bootstrap/discarded").exists()


@pytest.fixture
def steps(monkeypatch, tmp_path):
    """The steps that a set-up takes, noted and not taken, on an environment whose Python runs."""
    taken = []
    monkeypatch.setattr(bootstrap, "_ENVIRONMENT", Environment(tmp_path))
    monkeypatch.setattr(Environment, "python_fits", lambda _: True)
    monkeypatch.setattr(bootstrap, "_make_afresh", lambda: taken.append("afresh"))
    monkeypatch.setattr(bootstrap, "_install", lambda *_, **__: taken.append("install"))
    return taken


def test_a_file_that_keeps_vanishing_is_named_and_not_installed_for_ever(steps, monkeypatch, tmp_path):
    monkeypatch.setattr(Environment, "damage", lambda _: {tmp_path: "cv2/cv2.pyd"})
    with pytest.raises(SetupFailed, match=r"cv2/cv2\.pyd\. An antivirus"):
        bootstrap._set_up("lock", set())
    assert (steps, Environment(tmp_path).stamp()) == (["install", "install"], None)


def test_an_environment_made_by_a_python_without_wheels_gives_way_to_this_one(steps, monkeypatch, tmp_path):
    def install(groups):
        if "afresh" not in steps:
            raise SetupFailed("`lens==1` can't be installed because it is marked as `--no-build`")

    monkeypatch.setattr(bootstrap, "_install", install)
    monkeypatch.setattr(bootstrap, "describe_python", lambda python: str(python == bootstrap.PYTHON))
    bootstrap._set_up("lock", set())
    assert (steps, Environment(tmp_path).stamp().lock) == (["afresh"], "lock")
