"""Start Content Studio, setting it up first if needed. Arguments go to the `studio` command."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    from scripts import bootstrap

    bootstrap.prepare(for_tests=False)
    bootstrap.hand_over(["-P", "-m", "studio", *sys.argv[1:]])
