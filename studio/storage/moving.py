"""Moving a library to the system's local data folder, so that one whole library exists at every moment.

Files are copied to a hidden folder and read back. Renaming that folder is the one step that makes the move.
Only then does `old_folder` remove the old files.
"""

import hashlib
import json
import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict
from pathlib import Path

from studio.errors import StorageFailure
from studio.hashing import file_hash
from studio.moved_libraries import (
    DATABASE_FILE,
    MOVED_FROM_FILE,
    MOVED_TO_FILE,
    Origin,
    current_folder,
    destination,
    moved_to_text,
)
from studio.pack.limits import MB
from studio.retrying import pauses_for, retried
from studio.storage.backup_format import SUFFIX
from studio.storage.backup_records import relocate_records
from studio.storage.files import explaining_disk_errors, replacing, sync_folder
from studio.storage.images import DIGEST
from studio.storage.library_files import DATABASE_FILES, library_files, require_on_disk
from studio.storage.library_parts import BACKUPS_FOLDER
from studio.storage.locks import Held, alone
from studio.storage.old_folder import OLD_FILES
from studio.storage.store import IMAGES_FOLDER, IN_USE_LOCK

_SPARE_BYTES = 50 * MB
_PATIENCE_SECONDS = 3.0
_IN_USE = "Another Studio command is using the library. Try again when it has finished."

Progress = Callable[[int, int], None]


class Move:
    """`copy_ahead` does the slow part while the library is in use. `finish` needs it closed."""

    def __init__(self, old: Path, service: str, *, with_models: bool = True) -> None:
        self._old, self._service, self._with_models = old, service, with_models
        name = hashlib.sha256(os.fsencode(old)).hexdigest()[:12]
        self._copy = destination().with_name(f".content-studio-moving-{name}")
        self._copied: dict[str, tuple[object, str]] = {}
        """For each file, the version that was copied and its hash."""

    def copy_ahead(self, progress: Progress = lambda *_: None) -> None:
        self.discard()
        with self._discarding_on_failure():
            self._copy.mkdir(parents=True)
            versions = self._versions()
            total = sum(size for size, *_ in versions.values())
            if (lacking := total + _SPARE_BYTES - shutil.disk_usage(self._copy).free) > 0:
                raise StorageFailure(f"There is no room for a copy. Free {lacking // MB + 1:,} MB first.")
            done = 0
            # Closing a database's file would drop the locks that this process holds on it.
            for name in versions.keys() - DATABASE_FILES:
                with suppress(FileNotFoundError):
                    for length in self._copying(name, versions[name]):
                        progress(done := done + length, total)

    def finish(self) -> Path:
        """Gives the new folder. If it raises, the library is where it was."""
        with self._discarding_on_failure(), _alone_soon(self._old / IN_USE_LOCK):
            self._catch_up()
            new, ticket = destination(), secrets.token_hex(8)
            relocate_records(self._copy, self._old, new)
            hashes = {name: digest for name, (_, digest) in self._copied.items()}
            _write(self._copy / OLD_FILES, json.dumps(hashes))
            _write(
                self._copy / MOVED_FROM_FILE,
                json.dumps(asdict(Origin(str(self._old), self._service, ticket))),
            )
            for place, _, _ in os.walk(self._copy):
                sync_folder(Path(place))
            _write(self._old / MOVED_TO_FILE, moved_to_text(new, ticket))
            _rename_soon(self._copy, new)
        return new

    def discard(self) -> None:
        """Remove what a move that was not made has left, as one that was killed does."""
        self._copied.clear()
        if self._copy.exists():
            with suppress(OSError):
                if current_folder(self._old) == self._old:
                    (self._old / MOVED_TO_FILE).unlink()
            shutil.rmtree(self._copy, ignore_errors=True)

    @contextmanager
    def _discarding_on_failure(self) -> Iterator[None]:
        try:
            with explaining_disk_errors(self._copy.parent):
                yield
        except BaseException:
            self.discard()
            raise

    def _versions(self) -> dict[str, tuple[int, int, int]]:
        versions = {}
        with _reading(self._old):
            for name in library_files(self._old, with_models=self._with_models):
                require_on_disk(self._old, name)
                with suppress(FileNotFoundError):
                    status = (self._old / name).stat()
                    versions[name] = status.st_size, status.st_mtime_ns, status.st_ino
        return versions

    def _catch_up(self) -> None:
        versions = self._versions()
        if DATABASE_FILE not in versions:
            raise StorageFailure(f"The library's database is no longer in {self._old}.")
        for name in self._copied.keys() - versions.keys():
            (self._copy / name).unlink(missing_ok=True)
            del self._copied[name]
        for name, version in versions.items():
            if (
                name not in self._copied
                or self._copied[name][0] != version
                or not (self._copy / name).exists()
            ):
                for _ in self._copying(name, version):
                    pass

    def _copying(self, name: str, version: object) -> Iterator[int]:
        """Yields the length of each piece."""
        source, target, digest = self._old / name, self._copy / name, hashlib.sha256()
        target.parent.mkdir(parents=True, exist_ok=True)
        with _reading(source):
            status, original = source.stat(), source.open("rb")
        with original, target.open("wb") as copy:
            target.chmod(status.st_mode & 0o777 | 0o600)
            while True:
                with _reading(source):
                    piece = original.read(4 * MB)
                if not piece:
                    break
                digest.update(piece)
                copy.write(piece)
                yield len(piece)
            copy.flush()
            os.fsync(copy.fileno())
            _require_whole(source, name, status.st_size, copy.tell(), digest.hexdigest())
        # Clean-up goes by a picture's age.
        os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))
        if file_hash(target) != digest.hexdigest():
            raise StorageFailure(f"The copy of {name} differs from it. The disk may be failing.")
        self._copied[name] = version, digest.hexdigest()


def _require_whole(path: Path, name: str, size: int, length: int, digest: str) -> None:
    """A file kept only online may read as empty, short or blank. Deleting it here would delete it there."""
    top = name.partition("/")[0]
    is_short = length < size == path.stat().st_size
    is_empty = not length and top == BACKUPS_FOLDER and (path.suffix == SUFFIX or DIGEST.match(path.name))
    is_wrong = top == IMAGES_FOLDER and DIGEST.fullmatch(path.name) and digest != path.name
    if is_short or is_empty or is_wrong:
        raise StorageFailure(
            "Some of the library is only online, or damaged. Right-click its folder, make it available "
            f"offline, and try again. If this comes back, take the damaged file out of the folder: {name}."
        )


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise
    except OSError as error:
        advice = "If it is kept only online, connect to the internet first."
        raise StorageFailure(f"Cannot read {error.filename or path}: {error.strerror}. {advice}") from error


def _soon(attempt: Callable[[], object], refusal: type[Exception]) -> None:
    retried(attempt, lambda error: isinstance(error, refusal), pauses_for(_PATIENCE_SECONDS))


@contextmanager
def _alone_soon(lock: Path) -> Iterator[None]:
    with ExitStack() as held:
        _soon(lambda: held.enter_context(alone(lock, _IN_USE)), Held)
        yield


def _rename_soon(folder: Path, new: Path) -> None:
    """No system renames over a folder that holds anything. Windows refuses while a virus scanner reads."""
    _soon(lambda: folder.rename(new), PermissionError)
    # It has moved, so nothing may make it look refused.
    with suppress(OSError):
        sync_folder(new.parent)


def _write(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode("utf-8", "surrogateescape"))
