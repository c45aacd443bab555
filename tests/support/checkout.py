"""A small project with the real start-up scripts, which the real uv sets up quickly and with no network."""

import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from uv import find_uv_bin

ROOT = Path(__file__).parents[2]
SCRIPTS = ("__init__", "run", "test", "bootstrap", "chromium", "environment", "setup_failures", "systems")
PYPROJECT = """
[project]
name = "content-studio"
version = "1"
requires-python = ">=3.11"
dependencies = ["lens"]

[dependency-groups]
dev = ["pytest"]

[tool.uv]
no-index = true
find-links = ["wheels"]
compile-bytecode = true

[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""
# Like hatchling, it writes the project's whole path into a .pth file, in UTF-8.
BACKEND = """
import os, zipfile

def wheel(folder, name, files, tag="py3-none-any"):
    info = f"{name}-1.dist-info"
    files[f"{info}/METADATA"] = f"Metadata-Version: 2.1\\nName: {name}\\nVersion: 1\\n"
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: {tag}\\n"
    sizes = [f"{path},,{len(text.encode())}\\n" for path, text in files.items()]
    files[f"{info}/RECORD"] = "".join(sizes) + f"{info}/RECORD,,\\n"
    with zipfile.ZipFile(os.path.join(folder, f"{name}-1-{tag}.whl"), "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return f"{name}-1-{tag}.whl"

def build_editable(folder, *_, **__):
    here = os.fsencode(os.getcwd()).decode()
    return wheel(folder, "content_studio", {"_editable_impl_content_studio.pth": here})
"""
STUDIO = """
import subprocess, sys

def main():
    import lens.glass
    subprocess.run([sys.executable, "-P", "-c", "import studio.cli"], check=True)
    print(lens.glass.WORD, *sys.argv[1:])
"""


def make_wheel(*arguments):
    backend = {}
    exec(BACKEND, backend)
    return backend["wheel"](*arguments)


class Checkout:
    def __init__(self, folder):
        self.folder = folder

    @classmethod
    def make(cls, folder, lens_for="py3-none-any"):
        """Its one dependency, `lens`, has a wheel with that tag, and its source."""
        for name in ("scripts", "studio", "wheels"):
            (folder / name).mkdir(parents=True)
        for name in SCRIPTS:
            shutil.copy(ROOT / f"scripts/{name}.py", folder / "scripts")
        files = {"pyproject.toml": PYPROJECT, "backend.py": BACKEND, "studio/cli.py": STUDIO}
        for name, text in (files | {"studio/__init__.py": ""}).items():
            (folder / name).write_text(text)
        lens = {"lens/__init__.py": "", "lens/glass.py": "WORD = 'started'"}
        make_wheel(folder / "wheels", "lens", lens, lens_for)
        make_wheel(folder / "wheels", "pytest", {"pytest.py": "import studio.cli; studio.cli.main()"})
        with tarfile.open(folder / "wheels/lens-1.tar.gz", "w:gz") as source:
            source.add(folder / "backend.py", "lens-1/setup.py")
        checkout = cls(folder)
        subprocess.run([find_uv_bin(), "lock", "--quiet"], cwd=folder, env=checkout.variables(), check=True)
        return checkout

    @property
    def venv(self):
        return self.folder / ".venv"

    @property
    def site(self):
        return next(self.venv.glob("**/site-packages"))

    def variables(self):
        theirs = {name: value for name, value in os.environ.items() if name in ("HOME", "SYSTEMROOT")}
        return theirs | {
            "PATH": os.pathsep.join([str(Path(find_uv_bin()).parent), os.defpath]),
            "UV_CACHE_DIR": str(self.folder.parent / "cache"),
            "UV_PYTHON": sys.executable,
            "UV_OFFLINE": "1",
            "STUDIO_CHROMIUM": "none is needed",
            "LC_ALL": "C.UTF-8",
        }

    def begin(self, *arguments, script="run", **variables):
        return subprocess.Popen(
            [sys.executable, self.folder / f"scripts/{script}.py", *arguments],
            cwd=self.folder.parent,
            env=self.variables() | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def start(self, *arguments, **options):
        """What it printed, and what it said on standard error."""
        with self.begin(*arguments, **options) as process:
            return process.communicate(timeout=120)


def skip_pth(site):
    """Python passes over a `.pth` that it cannot open, as it does one that macOS has flagged hidden."""
    (pth,) = site.glob("*content_studio.pth")
    pth.unlink()
    (pth / "unreadable").mkdir(parents=True)
