"""The files of a pack, zipped or in a folder, found by the names that a person would write."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from zipfile import ZipFile

from studio.errors import StudioError
from studio.pack import zips
from studio.pack.limits import MAX_PACK_BYTES, MB
from studio.pack.wording import listed, quoted

MANIFEST = "pack.json"
_ABSOLUTE = re.compile(r"[/\\]|[A-Za-z]:[/\\]")


@dataclass(frozen=True, slots=True)
class PackFile:
    name: str
    size: int
    """As claimed: enough to refuse a file, never enough to accept it."""
    chunks: Callable[[int], Iterator[bytes]]
    """Its content, or an error past that many bytes."""

    def read(self, most: int) -> bytes:
        return b"".join(self.chunks(most))


def escapes(name: str) -> bool:
    return bool(_ABSOLUTE.match(name)) or ".." in zips.path_parts(name)


class PackFiles:
    def __init__(self, files: Iterable[PackFile]) -> None:
        self._by_name: dict[str, list[PackFile]] = {}
        total = 0
        for file in files:
            self._by_name.setdefault(file.name.casefold(), []).append(file)
            total += file.size
        self.manifest = self._find_manifest()
        self._root = self.manifest.name[: -len(MANIFEST)]
        if total > MAX_PACK_BYTES:
            raise zips.too_big("Unpacked, this pack", MAX_PACK_BYTES)

    def find(self, path: str) -> PackFile | None:
        """The file at a path relative to pack.json, in another case if there is no exact match."""
        return self._only(self._root + "/".join(zips.path_parts(path)))

    def _only(self, name: str) -> PackFile | None:
        alike = self._by_name.get(name.casefold(), [])
        matches = [file for file in alike if file.name == name] or alike
        if len(matches) > 1:
            raise StudioError(f"The pack holds more than one file named {quoted(name)}.")
        return matches[0] if matches else None

    def _find_manifest(self) -> PackFile:
        found = [
            files[0].name for name, files in self._by_name.items() if name.rpartition("/")[2] == MANIFEST
        ]
        depth = min((name.count("/") for name in found), default=0)
        outermost = [name for name in found if name.count("/") == depth]
        if len(outermost) > 1:
            raise StudioError(f"There are several packs here ({listed(outermost)}). Import one at a time.")
        if outermost and (manifest := self._only(outermost[0])):
            return manifest
        for name in self._by_name:
            if name.endswith(("pack.json.txt", "pack.json.json", "pack.json.rtf")):
                raise StudioError(f"There is no pack.json here. Save {quoted(name)} as plain pack.json.")
            if name in ("xl/workbook.xml", "content.xml"):
                raise StudioError(
                    "This is a document, not a pack. Open its pack, and drop it on the Cards tab."
                )
            if name.endswith(".snappack"):
                raise StudioError(f"The pack is the file {quoted(name)} inside this one. Import that file.")
        raise StudioError(
            "There is no pack.json here, so this is not a pack. Photos can be added to a new pack."
        )


@contextmanager
def open_pack_files(path: Path) -> Iterator[PackFiles]:
    if path.is_dir():
        yield PackFiles(_in_folder(path))
        return
    with zips.open_file(path, quoted(path.name)) as file:
        if file.read(64).lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"{"):
            raise StudioError(
                "This is a JSON file without its pictures. Import its whole folder, or a zip of it."
            )
        yield PackFiles(_in_zip(zips.open_zip(file, "This pack")))


def _linked(name: str) -> StudioError:
    return StudioError(f"{quoted(name)} is a link, and a pack can hold only real files.")


def _in_zip(archive: ZipFile) -> Iterator[PackFile]:
    for entry in archive.infolist():
        name = zips.entry_name(entry)
        if escapes(name) and zips.path_parts(name):
            raise StudioError(f"{quoted(name)} points outside the pack, so the pack was not opened.")
        if zips.is_folder(entry) or zips.is_litter(name):
            continue
        if zips.is_link(entry):
            raise _linked(name)
        yield PackFile(
            "/".join(zips.path_parts(name)), entry.file_size, partial(zips.entry_chunks, archive, entry)
        )


def _in_folder(root: Path) -> Iterator[PackFile]:
    pending, seen = [root], 0
    try:
        while pending:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    if (seen := seen + 1) > zips.MAX_ENTRIES:
                        raise zips.too_many_files("This folder")
                    if zips.is_litter(entry.name):
                        continue
                    path = Path(entry.path)
                    name = "/".join(zips.path_parts(path.relative_to(root).as_posix()))
                    if entry.is_symlink():
                        raise _linked(name)
                    if entry.is_dir():
                        pending.append(path)
                    elif entry.is_file():
                        yield PackFile(name, entry.stat().st_size, partial(_file_chunks, path, quoted(name)))
    except OSError as error:
        raise zips.unreadable(quoted(Path(error.filename or root).name), error) from None


def _file_chunks(path: Path, what: str, most: int) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            while chunk := file.read(MB):
                if file.tell() > most:
                    raise zips.too_big(what, most)
                yield chunk
    except OSError as error:
        raise zips.unreadable(what, error) from None
