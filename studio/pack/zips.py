"""Opening other people's zips without trusting them."""

import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from studio.errors import StudioError
from studio.pack.limits import MB
from studio.pack.wording import quoted

MAX_ENTRIES = 20_000
_MAX_NAME_CHARS = 1_000
_MAX_DIRECTORY_BYTES = 8 * MB
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_LITTER = {"__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "$recycle.bin", "@eadir"}
# What `zipfile` raises on damage. RuntimeError includes NotImplementedError.
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    OSError,
    ValueError,
    OverflowError,
    RuntimeError,
)


def path_parts(name: str) -> list[str]:
    """The steps of a path written on any system, in NFC."""
    parts = unicodedata.normalize("NFC", name).replace("\\", "/").split("/")
    return [part for part in parts if part not in ("", ".")]


def is_litter(name: str) -> bool:
    """Whether this is a hidden or system file, or lies in such a folder."""
    return any(part.lower() in _LITTER or (part[0] == "." and part != "..") for part in path_parts(name))


def entry_name(entry: zipfile.ZipInfo) -> str:
    """Many tools, the Mac's among them, write UTF-8 names but flag them as cp437."""
    if entry.flag_bits & _UTF8_NAME:
        return entry.filename
    try:
        return entry.filename.encode("cp437").decode("utf-8")
    except UnicodeError:
        return entry.filename


def is_folder(entry: zipfile.ZipInfo) -> bool:
    return entry.filename.endswith(("/", "\\")) or not path_parts(entry.filename)


def is_link(entry: zipfile.ZipInfo) -> bool:
    return entry.external_attr >> 28 == 0o12


def too_big(what: str, most: int) -> StudioError:
    return StudioError(f"{what} is larger than the limit of {most // MB:,} MB.")


def too_many_files(what: str) -> StudioError:
    return StudioError(f"{what} holds too many files: the limit is {MAX_ENTRIES:,}.")


class _Metered:
    """Refuses one huge read, which is how `zipfile` loads a directory of millions of entries."""

    def __init__(self, file: BinaryIO, what: str) -> None:
        self._file, self._what = file, what
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable

    def read(self, size: int = -1, /) -> bytes:
        if size > _MAX_DIRECTORY_BYTES:
            raise too_many_files(self._what)
        return self._file.read(size)


def open_zip(file: BinaryIO, what: str) -> zipfile.ZipFile:
    """`what` starts each error: the file's quoted name, or "This file". The caller closes `file`."""
    try:
        archive = zipfile.ZipFile(_Metered(file, what))
    except DAMAGE:
        file.seek(0)
        start = file.read(2)
        if not start:
            raise StudioError(f"{what} is empty.") from None
        if start == b"PK":
            raise StudioError(f"{what} is damaged or was cut short. Copy or download it again.") from None
        raise StudioError(f"{what} is not a zip file.") from None
    if len(archive.infolist()) > MAX_ENTRIES:
        raise too_many_files(what)
    if any(len(name) > _MAX_NAME_CHARS for name in archive.namelist()):
        raise StudioError(f"{what} holds a file whose name has over {_MAX_NAME_CHARS:,} characters.")
    return archive


def open_file(path: Path, what: str) -> BinaryIO:
    try:
        return path.open("rb")
    except OSError as error:
        raise unreadable(what, error) from None


def unreadable(what: str, error: OSError) -> StudioError:
    return StudioError(f"{what} cannot be read: {(error.strerror or 'the system refused').lower()}.")


def entry_chunks(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, most: int) -> Iterator[bytes]:
    """Unpacks a megabyte at a time, counting what really comes out."""
    what = quoted(entry_name(entry))
    if entry.flag_bits & _ENCRYPTED:
        raise StudioError(f"{what} is locked with a password. Zip it again without one.")
    # `zipfile` puts no bound on what one read of bzip2 or LZMA unpacks.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise StudioError(
            f"{what} uses an unusual compression. Zip it again with the standard one (Deflate)."
        )
    if entry.file_size > most:
        raise too_big(what, most)
    size = 0
    try:
        with archive.open(entry) as file:
            while chunk := file.read(MB):
                size += len(chunk)
                if size > most:
                    raise too_big(what, most)
                yield chunk
    except DAMAGE:
        raise StudioError(f"{what} is damaged inside the zip. Copy or download the zip again.") from None


def read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, most: int) -> bytes:
    return b"".join(entry_chunks(archive, entry, most))
