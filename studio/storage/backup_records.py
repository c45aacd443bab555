"""A record of each backup made, so that removing a photo for good can say where copies remain.

Records are files, not rows: a restore must not roll them back, and one is written before a migration.
"""

import json
import os
import secrets
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import platformdirs

from studio.invocation import to_type
from studio.storage.files import explaining_disk_errors, replacing
from studio.storage.images import digest_of
from studio.storage.library_parts import BACKUPS_FOLDER, LibraryParts


@dataclass(frozen=True, slots=True)
class Record:
    where: str
    """A path, or the name that a download was given."""
    downloaded: bool
    made_at: float
    images: list[str]

    @property
    def may_remain(self) -> bool:
        """A download cannot be checked, and nor can a file on a disk that is unplugged."""
        path = Path(self.where)
        return self.downloaded or os.path.lexists(path) or not os.access(path.parent, os.X_OK)

    @property
    def name(self) -> str:
        return Path(self.where).name

    @property
    def how_to_restore(self) -> str:
        if self.downloaded:
            return f"find that file and run `{to_type('restore FILE')}`"
        return "run `" + to_type(f'restore "{self.where}"') + "`"

    def __str__(self) -> str:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(self.made_at))
        return f"{self.where} ({'downloaded' if self.downloaded else 'made'} {when})"


def record_backup(
    store: LibraryParts, where: Path | str, images: Iterable[str], made_at: float | None = None
) -> None:
    """`where` is a file, whose earlier record this replaces, or the name of a download."""
    downloaded = isinstance(where, str)
    record = Record(str(where), downloaded, made_at or time.time(), sorted(images))
    with explaining_disk_errors(store.folder):
        _folder(store.folder).mkdir(parents=True, exist_ok=True)
    _write(store.folder, record)


def relocate_records(copy: Path, old: Path, new: Path) -> None:
    """In the copy of a library that is moving: the backups that go with it will be at its new place."""
    for record in _records(copy):
        where = Path(record.where)
        if not record.downloaded and where.is_relative_to(old) and (copy / where.relative_to(old)).exists():
            _write(copy, replace(record, where=str(new / where.relative_to(old))))
            _path(copy, record).unlink(missing_ok=True)


def backups_holding(store: LibraryParts, digests: Iterable[str]) -> list[str]:
    """The backups that still hold any of these pictures, oldest first."""
    wanted = set(digests)
    records = _records(store.folder)
    holding = [each for each in records if not wanted.isdisjoint(each.images) and each.may_remain]
    # A download that was later restored has two records.
    return list(dict.fromkeys(map(str, holding)))


def known_backups(library: Path) -> list[Record]:
    """The files that are within reach, and the downloads that are not, latest first."""
    located = {each.where: each for each in (_located(library, record) for record in _records(library))}
    known = [each for each in located.values() if each.downloaded or _is_file(Path(each.where))]
    return sorted(known, key=lambda record: -record.made_at)


def _located(library: Path, record: Record) -> Record:
    """A download is probably in Downloads, and the library's own copies move with it."""
    if not record.downloaded and _is_file(Path(record.where)):
        return record
    folder = platformdirs.user_downloads_path() if record.downloaded else library / BACKUPS_FOLDER
    path = folder / record.name
    return replace(record, where=str(path), downloaded=False) if _is_file(path) else record


def _is_file(path: Path) -> bool:
    return os.access(path, os.R_OK) and path.is_file()


def _records(library: Path) -> list[Record]:
    """Oldest first. Whatever harmed the library may have harmed a record too."""
    records = []
    for path in _folder(library).glob("*.json"):
        with suppress(OSError, ValueError, TypeError):
            records.append(Record(**json.loads(path.read_bytes())))
    return sorted(records, key=lambda record: record.made_at)


def _write(library: Path, record: Record) -> None:
    with replacing(_path(library, record)) as file:
        file.write(json.dumps(asdict(record)).encode())


def _path(library: Path, record: Record) -> Path:
    name = secrets.token_hex(16) if record.downloaded else digest_of(os.fsencode(record.where))[:32]
    return _folder(library) / f"{name}.json"


def _folder(library: Path) -> Path:
    return library / BACKUPS_FOLDER / "records"
