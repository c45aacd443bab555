"""The systems and Pythons that every package has a wheel for. Standard library only.

The launchers run this file with each Python that they find. Its exit status is 0 for one that suits, and 3
for one that is at least new enough for `run.py` to try, and to explain itself.
"""

import platform
import sys
import sysconfig
from dataclasses import dataclass

OLDEST_PYTHON = (3, 11)
NEWEST_PYTHON = (3, 15)
OLDEST_MACOS = 12
OLDEST_GLIBC = (2, 28)
# What orjson's wheels for the newest Python ask for.
NEWEST_PYTHONS_GLIBC = (2, 39)
_DOWNLOADS = "https://www.python.org/downloads/"


@dataclass(frozen=True)
class System:
    python: tuple[int, int]
    build: str
    """What the Python was built for, such as `win-amd64`, which need not be the computer's own chip."""
    macos: tuple[int, ...] = ()
    glibc: tuple[int, ...] = ()
    free_threaded: bool = False

    @classmethod
    def current(cls) -> "System":
        library, release = platform.libc_ver() if sys.platform == "linux" else ("", "")
        return cls(
            python=sys.version_info[:2],
            build=sysconfig.get_platform(),
            macos=_numbers(platform.mac_ver()[0]),
            glibc=_numbers(release if library == "glibc" else ""),
            free_threaded=bool(sysconfig.get_config_var("Py_GIL_DISABLED")),
        )

    def __str__(self) -> str:
        return f"Python {_dotted(self.python)} on {self.build}"

    def obstacle(self) -> str | None:
        """Why some package has no wheel for this system, and what to do instead."""
        intel_python = f"Install “Windows installer (64-bit)” from {_DOWNLOADS}windows/"
        if self.build == "win-arm64":
            return (
                f"This is Python for ARM, and OpenCV is not made for it. {intel_python} and not the ARM64 "
                "one: Windows 11 runs it on ARM too."
            )
        if self.build == "win32":
            return f"This Python is 32-bit, and the Studio needs a 64-bit one. {intel_python}"
        # A Python built with older tools is told 10.16 by every macOS from 11 on.
        if self.macos and self.macos[0] < OLDEST_MACOS and self.macos != (10, 16):
            return f"The Studio needs macOS {OLDEST_MACOS} or newer, and this is {_dotted(self.macos)}."
        if self.build.startswith("linux") and (
            self.glibc < OLDEST_GLIBC or not self.build.endswith(("x86_64", "aarch64"))
        ):
            return (
                f"The Studio needs a 64-bit Linux, x64 or ARM, with glibc {_dotted(OLDEST_GLIBC)} or newer, "
                "such as Debian 10 or Ubuntu 20.04."
            )
        older_linux = self.glibc and self.glibc < NEWEST_PYTHONS_GLIBC
        newest = (3, NEWEST_PYTHON[1] - 1) if older_linux else NEWEST_PYTHON
        if self.python > newest:
            return (
                f"Python {_dotted(self.python)} is too new for the Studio's packages on this system. "
                f"Install Python {_dotted(newest)} from {_DOWNLOADS}; you can keep both."
            )
        if self.free_threaded:
            return f"This Python is a free-threaded one. Use the ordinary one from {_DOWNLOADS}"
        return None


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version.split(".")[:2] if part.isdigit())


def _dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


if __name__ == "__main__":
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(1)
    sys.exit(3 if System.current().obstacle() else 0)
