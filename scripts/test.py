"""Run the tests, setting them up first if needed. Arguments go to pytest."""

import os
import shutil
import subprocess
import sys
from pathlib import Path


def install_browser(python: Path) -> None:
    print("No Chromium or Chrome was found. Trying to install Chromium.", flush=True)
    if sys.platform == "linux" and os.geteuid() == 0 and shutil.which("apt-get"):
        subprocess.call(["apt-get", "update", "-qq"])
        if subprocess.call(["apt-get", "install", "-y", "-qq", "chromium"]) == 0:
            return
    if subprocess.call([str(python), "-m", "playwright", "install", "chromium"]):
        print("That did not work. Install Chromium or Chrome, or name one in STUDIO_CHROMIUM.", flush=True)


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    from scripts import bootstrap, chromium

    bootstrap.prepare(for_tests=True)
    if not chromium.find_chromium() and not os.environ.get("STUDIO_CHROMIUM"):
        install_browser(bootstrap.PYTHON)
    os.chdir(bootstrap.ROOT)
    # Browser tests mostly wait, so one more worker than cores pays.
    workers = ["-n", str(min(8, (os.cpu_count() or 1) + 1)), "--dist", "loadfile"]
    # In the order of their names, the long browser files start first instead of ending the run alone.
    workers.append("--no-loadscope-reorder")
    bootstrap.hand_over(["-m", "pytest", *(sys.argv[1:] or workers)])
