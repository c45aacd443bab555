"""A failed set-up ends with its true cause. The Linux messages are those that uv and pip printed."""

import pytest

from scripts.setup_failures import SetupFailed
from scripts.systems import NEWEST_PYTHON, System

LINUX = System((3, 12), "linux-x86_64", glibc=(2, 36))
NO_WHEEL = (
    "error: Distribution `opencv-python-headless==4.14.0.94 @ registry+https://pypi.org/simple` can't be "
    "installed because it is marked as `--no-build` but has no binary distribution"
)
NO_UV = "ERROR: No matching distribution found for uv"
DOWNLOAD = "error: Failed to download `numpy==2.4.6`\n  cause: "
REQUEST = f"{DOWNLOAD}error sending request for url (https://files.pythonhosted.org/a.whl)\n  cause: "


def advice(output, system=LINUX):
    return SetupFailed(output).explained(system).splitlines()[-1]


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (f"{REQUEST}tcp connect error\n  cause: Connection refused (os error 111)", "internet connection"),
        (
            f"WARNING: Retrying after connection broken by 'NewConnectionError'\n{NO_UV}",
            "internet connection",
        ),
        (f"{REQUEST}invalid peer certificate: UnknownIssuer", "could not be trusted"),
        (f"{DOWNLOAD}HTTP status client error (403 Forbidden) for url", "refused a download"),
        (f"{DOWNLOAD}failed to write to file `a.py`: No space left on device (os error 28)", "disk is full"),
        (f"{DOWNLOAD}Espacio en disco insuficiente. (os error 112)", "disk is full"),
        ("error: failed to remove file `cv2.pyd`: Zugriff verweigert (os error 5)", "Close any Studio"),
        ("[Errno 30] Read-only file system: '/Volumes/Studio/.bootstrap'", "could not be written"),
        (
            "The virtual environment was not created successfully because ensurepip is not\navailable",
            "no pip",
        ),
        ("error: something new", "The lines above say why"),
        (NO_WHEEL, "opencv-python-headless has no ready-made build (wheel) for Python 3.12 on linux-x86_64"),
    ],
)
def test_the_cause_follows_what_the_installer_said(output, cause):
    assert cause in advice(output)
    assert output.splitlines()[-1] in SetupFailed(output).explained(LINUX)


@pytest.mark.parametrize(
    ("system", "cause"),
    [
        (System((3, 13), "win-arm64"), "“Windows installer (64-bit)”"),
        (System((3, 13), "win32"), "32-bit"),
        (System((3, 13), "macosx-10.13-universal2", macos=(11, 7)), "macOS 12 or newer, and this is 11.7"),
        (System((3, 11), "linux-armv7l", glibc=(2, 36)), "64-bit Linux"),
        (System((3, 11), "linux-x86_64"), "glibc 2.28"),
        (
            System((3, NEWEST_PYTHON[1] + 1), "win-amd64"),
            f"packages on this system. Install Python 3.{NEWEST_PYTHON[1]}",
        ),
        (System((3, 15), "linux-x86_64", glibc=(2, 36)), "Install Python 3.14"),
        (System((3, 14), "win-amd64", free_threaded=True), "free-threaded"),
    ],
)
def test_a_system_without_wheels_is_told_what_to_do_instead(system, cause):
    assert cause in advice(NO_WHEEL, system)
    assert cause in advice(NO_UV, system)
    assert "internet connection" in advice(REQUEST, system)


@pytest.mark.parametrize(
    "system",
    [
        System((3, 11), "win-amd64"),
        System(NEWEST_PYTHON, "macosx-10.15-universal2", macos=(12, 0)),
        System((3, 12), "macosx-10.9-x86_64", macos=(10, 16)),
        System((3, 14), "linux-aarch64", glibc=(2, 28)),
    ],
)
def test_nothing_stands_in_the_way_of_a_supported_system(system):
    assert system.obstacle() is None
