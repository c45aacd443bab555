"""Tools for maintainers. None of this ships in the wheel."""

import sys

# This file and `run.py` are written so that any Python, even 2.7, gets this far.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "Content Studio needs Python 3.11 or newer, and this is "
        + sys.version.split()[0]
        + ". Get it from https://www.python.org/downloads/"
    )
