"""Which files in a data folder are the library's. The folder may hold others, which a move leaves alone."""

import os
import re
from contextlib import suppress
from pathlib import Path

from studio.errors import StorageFailure
from studio.moved_libraries import DATABASE_FILE

DATABASE_FILES = (DATABASE_FILE, f"{DATABASE_FILE}-wal", f"{DATABASE_FILE}-journal")

_PARTIAL = r"\.[0-9a-f]{16}\.(partial|writing)"
# A name may go on, as those of a sync service's conflicting copies do.
_OURS = {
    "": rf"studio([ -].*)?\.db(-wal|-journal)?|secret\.key|database\.txt|unused\.json|{_PARTIAL}",
    "images": rf"(set-aside/)?([0-9a-f]{{64}}.*|{_PARTIAL})",
    "vectors": rf"(words/)?([0-9a-f]{{64}}.*|checked-.*|{_PARTIAL})",
    "backups": rf"(records|damaged-[^/]*|pictures-without-database-[^/]*)/.*|[^/]*\.snapbackup|{_PARTIAL}",
    "models": r"(face_detection_yunet_|face_recognition_sface_|siglip/)[^/]*(?<!\.part)",
    "scratch": r".*",
    "sign-outs": r".*",
}
# What iCloud leaves in the place of a file that it has taken off the disk.
_PLACEHOLDER = re.compile(r"(?<![^/])\.([^/]+)\.icloud$")


def library_files(folder: Path, *, with_models: bool = True) -> list[str]:
    """Paths inside the folder, with forward slashes. Lock files are left out."""
    found = []
    for part, pattern in _OURS.items():
        if part == "models" and not with_models:
            continue
        for name in _names_in(folder / part) if part else [each.name for each in folder.iterdir()]:
            if re.fullmatch(pattern, _PLACEHOLDER.sub(r"\1", name)):
                found.append(f"{part}/{name}" if part else name)
    return found


def require_on_disk(folder: Path, name: str) -> None:
    """Refuse one of `library_files` that only stands in for a file."""
    if _PLACEHOLDER.search(name):
        raise _only_in_icloud(folder)


def require_database_on_disk(folder: Path) -> None:
    """Opening the library would make an empty database, which iCloud would then send in its place."""
    if os.path.lexists(folder / f".{DATABASE_FILE}.icloud") and not os.path.lexists(folder / DATABASE_FILE):
        raise _only_in_icloud(folder)


def remove_empty_folders(folder: Path) -> None:
    for part in filter(None, _OURS):
        for place, _, _ in os.walk(folder / part, topdown=False):
            with suppress(OSError):
                Path(place).rmdir()


def _only_in_icloud(folder: Path) -> StorageFailure:
    return StorageFailure(
        f"Some of the library is only in iCloud. In Finder, choose Download Now for {folder}."
    )


def _names_in(top: Path) -> list[str]:
    def refuse(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError | NotADirectoryError):
            raise error

    names = []
    for place, folders, files in os.walk(top, onerror=refuse):
        for each in (Path(place), *(Path(place, name) for name in folders)):
            if each.resolve() != each:
                raise StorageFailure(f"{each} is a link to another place, so move this library by hand.")
        names += [Path(place, name).relative_to(top).as_posix() for name in files]
    return names
