"""Start Content Studio, setting it up first if needed. Arguments go to the `studio` command."""

import os
import sys

if __name__ == "__main__":
    # No pathlib, so that Python 2 lives to say that it is too old.
    sys.path[0] = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))  # noqa: PTH120
    from scripts import bootstrap

    bootstrap.prepare(for_tests=False)
    bootstrap.start_studio(sys.argv[1:])
