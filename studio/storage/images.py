"""Pictures on disk, each named by the SHA-256 of its bytes."""

import hashlib
import os
import re
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from studio.errors import NotFound
from studio.storage.files import explaining_disk_errors, replacing
from studio.storage.locks import alone, sharing

DIGEST_CHARS = 64
DIGEST = re.compile(f"[0-9a-f]{{{DIGEST_CHARS}}}")
_BUSY = "The library's pictures are being tidied. Try again in a moment."


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class ImageStore:
    """Put a picture before committing the row that names it, so that no row points at nothing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = folder.with_suffix(".lock")

    def path(self, digest: str) -> Path:
        if not DIGEST.fullmatch(digest):
            raise NotFound("There is no such picture.")
        return self.folder / digest

    def put(self, data: bytes) -> str:
        digest = digest_of(data)
        if not self.touch(digest):
            self._write(digest, data)
        return digest

    def mend(self, data: bytes) -> None:
        """As `put`, but it also replaces a file that the disk has damaged."""
        digest = self.put(data)
        if self.read(digest) != data:
            self._write(digest, data)

    def touch(self, digest: str) -> bool:
        """Mark a picture as recent, if it is here. Clean-up spares those: their rows may be on the way."""
        if digest not in self:
            return False
        with self.keeping(), explaining_disk_errors(self.folder):
            try:
                os.utime(self.path(digest))
            except (FileNotFoundError, PermissionError):
                return False
        return True

    def keeping(self) -> AbstractContextManager[None]:
        """While this is held, clean-up removes nothing."""
        return sharing(self._lock, _BUSY)

    def erase_older(self, digests: Collection[str], moment: float) -> list[str]:
        """Erase those not stored or touched since, and give them. Raises `Held` while any is being kept."""
        if not digests:
            return []
        with alone(self._lock, _BUSY):
            old = [each for each in digests if each in self and self.path(each).stat().st_mtime <= moment]
            for digest in old:
                self.erase(digest)
        return old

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
        return (path.name for path in self.folder.glob("*") if DIGEST.fullmatch(path.name))

    def _write(self, digest: str, data: bytes) -> None:
        with explaining_disk_errors(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        with replacing(self.path(digest)) as file:
            file.write(data)
