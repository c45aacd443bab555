"""A file's SHA-256."""

import hashlib
from pathlib import Path


def file_hash(path: Path) -> str:
    """In hexadecimal. The file is read in pieces, since a model's may be larger than the free memory."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
