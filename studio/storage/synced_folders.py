"""Noticing that a folder is synced to the cloud. A word in a folder's name is never enough."""

import json
import os
import plistlib
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from xml.parsers.expat import ExpatError

ICLOUD, ONEDRIVE, DROPBOX, GOOGLE_DRIVE = "iCloud", "OneDrive", "Dropbox", "Google Drive"

# What each service keeps at the top of a folder that it syncs.
_MARKERS = {
    ".849C9593-D756-4E56-8D6E-42412F2A707B": ONEDRIVE,
    ".dropbox.cache": DROPBOX,
    ".tmp.driveupload": GOOGLE_DRIVE,
    ".tmp.drivedownload": GOOGLE_DRIVE,
    ".shortcut-targets-by-id": GOOGLE_DRIVE,
}
_ONEDRIVE_VARIABLES = ("OneDrive", "OneDriveConsumer", "OneDriveCommercial")
# The folders in macOS's ~/Library/CloudStorage are named for a service and an account.
_PROVIDERS = {"OneDrive": ONEDRIVE, "Dropbox": DROPBOX, "GoogleDrive": GOOGLE_DRIVE, "Box": "Box"}


def syncing_service(folder: Path) -> str | None:
    """The name of the service that uploads this folder, which need not exist yet."""
    folder = folder.resolve()
    roots = list(_known_roots())
    icloud_skips = any(part.endswith(".nosync") for part in folder.parts)
    for above in (folder, *folder.parents):
        for service in (*_marked(above), *(service for root, service in roots if _same(root, above))):
            if not (service == ICLOUD and icloud_skips):
                return service
    return None


def _marked(folder: Path) -> Iterator[str]:
    yield from (service for name, service in _MARKERS.items() if os.path.lexists(folder / name))
    # In a home folder, .dropbox is a folder of settings. In a synced one, it is a file.
    if os.path.isfile(folder / ".dropbox"):  # noqa: PTH113 (Path.is_file raises where it may not look)
        yield DROPBOX


def _known_roots() -> Iterator[tuple[Path, str]]:
    yield from ((Path(root), ONEDRIVE) for root in map(os.environ.get, _ONEDRIVE_VARIABLES) if root)
    try:
        home = Path.home()
    except RuntimeError:
        return
    yield from ((root, DROPBOX) for root in _dropbox_roots(home))
    yield from ((root, ICLOUD) for root in _icloud_roots(home))
    with suppress(OSError):
        for root in (home / "Library" / "CloudStorage").iterdir():
            if service := _PROVIDERS.get(root.name.partition("-")[0]):
                yield root, service


def _dropbox_roots(home: Path) -> Iterator[Path]:
    on_windows = [Path(each, "Dropbox") for each in map(os.environ.get, ("APPDATA", "LOCALAPPDATA")) if each]
    for settings in (home / ".dropbox", *on_windows):
        with suppress(OSError, ValueError, TypeError, KeyError, AttributeError):
            accounts = json.loads((settings / "info.json").read_bytes()).values()
            yield from [Path(account["path"]) for account in accounts]


def _icloud_roots(home: Path) -> Iterator[Path]:
    if sys.platform == "win32":
        yield from (home / "iCloudDrive", home / "iCloud Drive")
    yield (drive := home / "Library" / "Mobile Documents")
    finder: dict[str, object] = {}
    with suppress(OSError, ValueError, TypeError, ExpatError):
        finder.update(plistlib.loads((home / "Library/Preferences/com.apple.finder.plist").read_bytes()))
    for name in ("Desktop", "Documents"):
        # While it is synced, iCloud Drive holds a link to it. Afterwards, a separate folder of that name.
        yield drive / "com~apple~CloudDocs" / name
        if finder.get(f"FXICloudDrive{name}"):
            yield home / name


def _same(root: Path, folder: Path) -> bool:
    """By identity, since letter case and links differ."""
    try:
        return root.is_absolute() and root.samefile(folder)
    except (OSError, ValueError):
        return False
