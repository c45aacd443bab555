"""Pictures on disk, each named by the SHA-256 of its bytes."""

import hashlib
import os
import re
from collections.abc import Iterator
from pathlib import Path

from studio.errors import NotFound
from studio.storage.files import explaining_disk_errors, replacing

_DIGEST = re.compile("[0-9a-f]{64}")


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class ImageStore:
    """Put a picture before committing the row that names it, so that no row points at nothing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path(self, digest: str) -> Path:
        if not _DIGEST.fullmatch(digest):
            raise NotFound("There is no such picture.")
        return self.folder / digest

    def put(self, data: bytes) -> str:
        digest = digest_of(data)
        path = self.path(digest)
        with explaining_disk_errors(self.folder):
            try:
                # Clean-up spares recent files, whose rows may not be committed yet.
                os.utime(path)
            except (FileNotFoundError, PermissionError):
                self.folder.mkdir(parents=True, exist_ok=True)
                with replacing(path) as file:
                    file.write(data)
        return digest

    def read(self, digest: str) -> bytes:
        try:
            return self.path(digest).read_bytes()
        except FileNotFoundError:
            raise NotFound("A picture is missing from the library's images folder.") from None

    def erase(self, digest: str) -> None:
        with explaining_disk_errors(self.folder):
            self.path(digest).unlink(missing_ok=True)

    def __contains__(self, digest: str) -> bool:
        return self.path(digest).is_file()

    def __iter__(self) -> Iterator[str]:
        return (path.name for path in self.folder.glob("*") if _DIGEST.fullmatch(path.name))
