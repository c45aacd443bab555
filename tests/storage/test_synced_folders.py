"""Telling a synced folder from one that only sounds like it. Each system's layout is simulated."""

import json
import plistlib

import pytest

from studio.storage.synced_folders import syncing_service

pytestmark = pytest.mark.usefixtures("home")


def make(path, content=None):
    (path if content is None else path.parent).mkdir(parents=True, exist_ok=True)
    if content is not None:
        path.write_bytes(content)
    return path


@pytest.mark.parametrize(
    ("root", "service"),
    [
        ("Library/Mobile Documents/com~apple~CloudDocs", "iCloud"),
        ("Library/CloudStorage/OneDrive-Personal", "OneDrive"),
        ("Library/CloudStorage/Dropbox", "Dropbox"),
        ("Library/CloudStorage/GoogleDrive-ana@example.org/My Drive", "Google Drive"),
    ],
)
def test_the_places_of_macos(home, root, service):
    assert syncing_service(make(home / root) / "studio" / "uploads") == service
    assert syncing_service(home / "Library" / "Application Support" / "Content Studio") is None


@pytest.mark.parametrize(
    ("marker", "content", "service"),
    [
        (".dropbox", b"{}", "Dropbox"),
        (".dropbox.cache", None, "Dropbox"),
        (".849C9593-D756-4E56-8D6E-42412F2A707B", b"", "OneDrive"),
        (".tmp.driveupload", None, "Google Drive"),
        (".shortcut-targets-by-id", None, "Google Drive"),
    ],
)
def test_a_marker_counts_below_it_and_through_a_link(home, marker, content, service):
    make(home / "Stuff" / marker, content)
    (home / "shortcut").symlink_to(home / "Stuff")
    assert syncing_service(home / "Stuff/a/b") == syncing_service(home / "shortcut/a") == service
    assert syncing_service(home / "Stuff 2") is None


@pytest.mark.parametrize("variable", ["OneDrive", "OneDriveConsumer", "OneDriveCommercial"])
def test_windows_names_onedrive_in_a_variable(home, monkeypatch, variable):
    monkeypatch.setenv(variable, str(make(home / "OneDrive - École")))
    assert syncing_service(home / "OneDrive - École/Desktop/uploads") == "OneDrive"
    assert syncing_service(make(home / "OneDrive - École old")) is None


@pytest.mark.parametrize("settings_folder", [".dropbox", "AppData/Dropbox"])
def test_dropbox_lists_its_folders(home, monkeypatch, settings_folder):
    monkeypatch.setenv("LOCALAPPDATA", str(home / "AppData"))
    accounts = {name: {"path": str(make(home / name))} for name in ("personal", "business")}
    make(home / settings_folder / "info.json", json.dumps(accounts).encode())
    assert syncing_service(home / "business" / "uploads") == "Dropbox"
    assert syncing_service(home / "uploads") is None


def test_icloud_for_windows(home, monkeypatch):
    assert syncing_service(make(home / "iCloudDrive")) is None
    monkeypatch.setattr("sys.platform", "win32")
    assert syncing_service(home / "iCloudDrive" / "uploads") == "iCloud"


def test_desktop_and_documents_count_only_while_icloud_syncs_them(home):
    desktop, documents = make(home / "Desktop"), make(home / "Documents")
    drive = make(home / "Library/Mobile Documents/com~apple~CloudDocs")
    make(drive / "Documents")
    assert syncing_service(desktop) is syncing_service(documents) is None
    (drive / "Desktop").symlink_to(desktop)
    assert (syncing_service(desktop / "uploads"), syncing_service(documents)) == ("iCloud", None)
    finder = plistlib.dumps({"FXICloudDriveDocuments": True}, fmt=plistlib.FMT_BINARY)
    make(home / "Library/Preferences/com.apple.finder.plist", finder)
    assert syncing_service(documents / "uploads") == "iCloud"
    assert syncing_service(documents / "studio.nosync" / "uploads") is None


@pytest.mark.parametrize(
    "name", ["Dropbox", "OneDrive", "Google Drive", "iCloud Drive", "a/Library/CloudStorage/Box"]
)
def test_a_name_alone_is_no_alarm(home, name):
    assert syncing_service(make(home / name / "uploads")) is None


@pytest.mark.parametrize("junk", [b"", b"[1]", b'{"a": 1}', b'{"a": {"path": ""}}', b"<?xml v", b"bplist00x"])
def test_broken_settings_are_no_alarm(home, monkeypatch, junk):
    make(home / ".dropbox/info.json", junk)
    make(home / "Library/Preferences/com.apple.finder.plist", junk)
    monkeypatch.setenv("OneDrive", ".")
    monkeypatch.chdir(home)
    assert syncing_service(make(home / "Documents")) is None
