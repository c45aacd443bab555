"""Why setting up failed, read from what uv or pip printed. Standard library only."""

import re
import textwrap

from scripts.systems import System

_NO_WHEEL = re.compile(
    r"`([\w.-]+)==[^`]*` can't be installed because it (?:is marked as `--no-build`|doesn't have)"
    r"|No matching distribution found for (uv)"
)
# The first that matches is the cause: uv reports a full disk or a bad certificate as a failed download too.
# Windows translates its messages, so its errors are known by number.
_CAUSES = {
    r"No space left|quota exceeded|(os error|WinError) 112\b": (
        "The disk is full. Setting up needs about 1 GB: make room, then start again."
    ),
    r"certificate|CERTIFICATE_VERIFY": (
        "The connection to pypi.org could not be trusted. Check the computer's date, and whether this "
        "network wants you to sign in first. At work or school, try another network."
    ),
    r"error sending request|request or response body|timed out|network timeout"
    r"|NewConnectionError|ProxyError|connection broken|connectivity is disabled": (
        "The packages could not be fetched from pypi.org. Check the internet connection, then start again."
    ),
    r"HTTP (status \w+ )?error": (
        "pypi.org, or a filter on this network, refused a download. Try later, or on another network."
    ),
    r"Permission denied|Operation not permitted|Read-only file system|Access is denied"
    r"|(os error|WinError) (5|32)\b": (
        "A file could not be written. Close any Studio that is running, and keep its folder somewhere that "
        "you may change, such as your home folder."
    ),
    r"No module named (pip|ensurepip|venv)|ensurepip is not": (
        "This Python has no pip. On Debian or Ubuntu, run: sudo apt install python3-pip"
    ),
}


class SetupFailed(Exception):
    """A step of setting up failed. Its text is whatever that step printed."""

    @property
    def package_without_wheel(self) -> str | None:
        """None if the trouble is something else."""
        found = _NO_WHEEL.search(self._one_line)
        # pip also finds no match when it cannot connect.
        return (found[1] or found[2]) if found and not self._cause else None

    def explained(self, system: System) -> str:
        """The step's own words, then the cause and what to do, which are the last thing on the screen."""
        cause = self._cause or "The lines above say why."
        if package := self.package_without_wheel:
            cause = system.obstacle() or (
                f"The package {package} has no ready-made build (wheel) for {system}. "
                "docs/systems.md lists the systems that have one."
            )
        return f"{textwrap.indent(str(self).strip(), '    ')}\n\nContent Studio could not be set up. {cause}"

    @property
    def _one_line(self) -> str:
        return " ".join(str(self).replace("│", " ").split())

    @property
    def _cause(self) -> str | None:
        return next((cause for signs, cause in _CAUSES.items() if re.search(signs, self._one_line)), None)
