"""The files that may be photos, in a folder or a zip."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from studio.errors import StudioError
from studio.pack.photo_zip import is_litter, photos_in_zip

# A phone's export puts a note of edits beside its photos.
_SIDECARS = (".aae", ".xmp")


@dataclass(frozen=True, slots=True)
class Incoming:
    """A file that is read only when its turn comes. `read` raises StudioError where it cannot be."""

    name: str
    read: Callable[[], Path | bytes]
    place: str = ""
    """The folder or zip that holds it."""


def zipped_files(path: Path) -> list[Incoming]:
    photos = [each for each in photos_in_zip(path) if not each.name.lower().endswith(_SIDECARS)]
    if not photos:
        raise StudioError("This zip has no photos in it.")
    return [Incoming(each.name, each.read, str(path)) for each in photos]


def files_at(path: Path) -> list[Incoming]:
    """A file, all that a zip holds, or all that a folder and its subfolders hold, in order."""
    if path.is_dir():
        return list(_walk(path)) or [_refused(path, "This folder has no photos in it.")]
    if not path.is_file():
        return [_refused(path, "This is not an ordinary file, or it is a link to one that is gone.")]
    if path.suffix.lower() != ".zip":
        return [Incoming(path.name, lambda: path, str(path.parent))]
    try:
        return zipped_files(path)
    except StudioError as error:
        return [_refused(path, str(error))]


def _walk(top: Path) -> Iterator[Incoming]:
    errors: list[OSError] = []
    seen = {top.resolve()}
    for folder, folders, names in os.walk(top, onerror=errors.append, followlinks=True):
        # A link may lead back to a folder that is being read.
        inner = {Path(folder, name).resolve(): name for name in sorted(folders) if not is_litter(name)}
        folders[:] = [name for real, name in inner.items() if real not in seen]
        seen.update(inner)
        for name in sorted(names, key=str.casefold):
            if not is_litter(name) and not name.lower().endswith(_SIDECARS):
                yield from files_at(Path(folder, name))
    for error in errors:
        yield _refused(Path(error.filename), f"This folder cannot be opened: {error.strerror}.")


def _refused(path: Path, cause: str) -> Incoming:
    def read() -> Path:
        raise StudioError(cause)

    return Incoming(path.name, read, str(path.parent))
