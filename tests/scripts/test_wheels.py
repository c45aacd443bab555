"""`uv.lock` has a wheel of every package that the Studio needs, for each system that the docs promise."""

import re
import tomllib
from functools import cache
from itertools import product
from pathlib import Path

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.requirements import Requirement
from packaging.utils import parse_wheel_filename

from scripts.systems import NEWEST_PYTHON, NEWEST_PYTHONS_GLIBC, OLDEST_GLIBC, OLDEST_MACOS, OLDEST_PYTHON

ROOT = Path(__file__).parents[2]
TEXT = (ROOT / "uv.lock").read_text(encoding="utf-8")
PACKAGES = tomllib.loads(TEXT)["package"]
MINORS = range(OLDEST_PYTHON[1], NEWEST_PYTHON[1] + 1)
DARWIN = {OLDEST_MACOS: "21.6.0", 13: "22.6.0", 14: "23.6.0", 15: "24.6.0", 26: "25.2.0"}


def windows(chip):
    return ("win32", "Windows", "nt", chip, "11"), [f"win_{chip.lower()}"]


def mac(version, chip):
    return ("darwin", "Darwin", "posix", chip, DARWIN[version]), list(tags.mac_platforms((version, 0), chip))


def linux(chip, glibc):
    platforms = [f"manylinux_2_{minor}_{chip}" for minor in range(5, glibc + 1)]
    return ("linux", "Linux", "posix", chip, "5.21.22-generic"), [*platforms, f"manylinux2014_{chip}"]


def systems(minor):
    glibc = (OLDEST_GLIBC if minor < NEWEST_PYTHON[1] else NEWEST_PYTHONS_GLIBC)[1]
    return {
        "Windows x64": windows("AMD64"),
        # Python for x64, under emulation, may report the real chip.
        "Windows x64 on ARM": (windows("ARM64")[0], windows("AMD64")[1]),
        **{f"macOS {each} {chip}": mac(each, chip) for each in DARWIN for chip in ("x86_64", "arm64")},
        **{f"Linux {chip}": linux(chip, glibc) for chip in ("x86_64", "aarch64")},
    }


def needed(facts, minor):
    """The locked packages that a start installs, with PostgreSQL's driver."""
    names = ("sys_platform", "platform_system", "os_name", "platform_machine", "platform_release")
    system = dict(zip(names, facts, strict=True))
    system |= {"python_version": f"3.{minor}", "python_full_version": f"3.{minor}.1"}
    found, waiting = {}, [{"name": "content-studio", "extra": ["postgres"]}]
    while waiting:
        wanted = waiting.pop()
        if "marker" in wanted and not Marker(wanted["marker"]).evaluate(system):
            continue
        (package,) = (
            each
            for each in PACKAGES
            if each["name"] == wanted["name"] and wanted.get("version") in (None, each["version"])
        )
        for extra in wanted.get("extra", ()):
            waiting += package["optional-dependencies"][extra]
        if package["name"] not in found:
            waiting += package.get("dependencies", ())
        assert found.setdefault(package["name"], package) is package
    del found["content-studio"]
    return found


@cache
def tags_of(url):
    return parse_wheel_filename(url.rpartition("/")[2])[3]


def lacking(system, minor):
    facts, platforms = system
    fitting = {
        *tags.cpython_tags((3, minor), [f"cp3{minor}"], platforms),
        *tags.compatible_tags((3, minor), f"cp3{minor}", platforms),
    }
    return [
        name
        for name, package in needed(facts, minor).items()
        if not any(tags_of(wheel["url"]) & fitting for wheel in package.get("wheels", ()))
    ]


@pytest.mark.parametrize("minor", MINORS)
def test_every_package_has_a_wheel_for_every_system(minor):
    gaps = {name: lacking(system, minor) for name, system in systems(minor).items()}
    assert {name: gap for name, gap in gaps.items() if gap} == {}


def test_windows_on_arm_still_needs_the_advice_that_we_give_it():
    assert "opencv-python-headless" in lacking(windows("ARM64"), 14)


def test_only_the_macs_that_need_it_get_the_older_opencv():
    opencv = {name: needed(facts, 11)["opencv-python-headless"] for name, (facts, _) in systems(11).items()}
    older = [name for name, package in opencv.items() if package["version"] == "4.10.0.84"]
    assert older == ["macOS 12 x86_64", "macOS 12 arm64", "macOS 13 x86_64"]


@pytest.mark.parametrize("chip", ["x86_64", "arm64"])
def test_pip_and_the_lock_choose_the_same_opencv_on_every_release_of_macos(chip):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = [Requirement(each) for each in project["dependencies"] if each.startswith("opencv")]
    # A release is the kernel's version: 21.0.1 to 21.6.0 for macOS 12, and so on.
    for major, rest in product(range(21, 28), ["0.0", "0.1", *(f"{minor}.0" for minor in range(1, 8))]):
        release = f"{major}.{rest}"
        system = {"sys_platform": "darwin", "platform_machine": chip, "platform_release": release}
        (pin,) = (each for each in pins if each.marker.evaluate(system))
        locked = needed(("darwin", "Darwin", "posix", chip, release), 11)["opencv-python-headless"]["version"]
        is_older = major <= (22 if chip == "x86_64" else 21)
        assert (str(pin.specifier) == "==4.10.0.84", locked == "4.10.0.84") == (is_older, is_older), release


def test_the_lock_names_only_pypi():
    assert set(re.findall(r"\w+://[^/\"]+", TEXT)) == {"https://pypi.org", "https://files.pythonhosted.org"}
