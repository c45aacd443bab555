"""Replacing the library with a backup: checked whole first, then applied in one transaction."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from sqlalchemy import Table, delete, func, insert, literal, select, text, update
from sqlalchemy.exc import DataError, StatementError
from sqlalchemy.orm import Session

from studio.errors import StorageFailure, StudioError
from studio.invocation import to_type
from studio.settings import Settings
from studio.storage.backup_format import BackupReader, open_backup
from studio.storage.backup_records import record_backup
from studio.storage.backup_writer import dated_path, keep_copy
from studio.storage.database import Damaged, Database
from studio.storage.files import explaining_disk_errors, scratch_in
from studio.storage.images import ImageStore
from studio.storage.library_parts import BACKUPS_FOLDER
from studio.storage.locks import alone
from studio.storage.migrate import migrate, revisions, tables_at
from studio.storage.rows import ConnectionRow, PackRow, RoomRow
from studio.storage.store import DATABASE_FILE, IMAGES_FOLDER, IN_USE_LOCK, Store
from studio.storage.stranded import find_stranded

_IN_USE = (
    "The Studio is using this library. Stop it (Ctrl+C in its window), then restore again, "
    "or choose “Restore a backup” on its home page."
)
_RUN = f"run `{to_type('restore FILE --replace')}`"
_PACK_TABLES = ("packs", "faces", "cards")


@dataclass(frozen=True, slots=True)
class Restored:
    packs: int
    pictures: int
    safety_copy: Path | None
    """What the library held before, unless that was nothing of the owner's."""


def restore(settings: Settings, path: Path, confirm: Callable[[], object]) -> Restored:
    """`confirm` is called if the library holds any work, and raises to keep it."""
    with open_backup(path) as backup:
        with explaining_disk_errors(settings.data):
            settings.data.mkdir(parents=True, exist_ok=True)
        with alone(settings.data / IN_USE_LOCK, _IN_USE), staging(backup, settings.data) as staged:
            safety_copy = _make_way(settings, confirm)
            with Store(settings, restoring=True) as store:
                stranded = _keep_stranded(store, backup)
                with staged.read() as source, store.db.write() as session:
                    packs = _replace(store.images, session, backup, source)
                store.claim_images()
                record_backup(store, path.resolve(), backup.manifest.images, backup.manifest.made_at)
    return Restored(packs, len(backup.manifest.images), safety_copy or stranded)


def restore_in_use(store: Store, path: Path, name: str = "") -> Restored:
    """Restore under a running Studio. `name` is recorded as a download's is."""
    require_one_server(store)
    try:
        store.db.check_is_sound()
    except Damaged:
        raise StudioError(f"The library's database is damaged. Stop the Studio, then {_RUN}.") from None
    with open_backup(path) as backup, staging(backup, store.folder) as staged:
        stranded = _keep_stranded(store, backup)
        # Nobody else writes from before the copy until after the change, so no edit misses both.
        with store.images.keeping(), store.db.write() as session:
            safety_copy = keep_copy(store, "before-restore") if holds_work(store) else None
            with staged.read() as source, _continuing(session):
                packs = _replace(store.images, session, backup, source)
    # It is restored, so a disk that has just filled up must not make it look refused.
    with suppress(StorageFailure):
        store.claim_images()
        if name:
            record_backup(store, name, backup.manifest.images, backup.manifest.made_at)
    return Restored(packs, len(backup.manifest.images), safety_copy or stranded)


def require_one_server(store: Store) -> None:
    if not store.db.is_sqlite:
        raise StudioError(f"Several servers may be using this library. Stop them all, then {_RUN} on one.")


@contextmanager
def staging(backup: BackupReader, library: Path) -> Iterator[Database]:
    """The backup's rows in a database of their own, once all of it has been checked."""
    with scratch_in(library) as scratch, closing(Database.sqlite(scratch / DATABASE_FILE)) as staged:
        _stage(backup, staged)
        yield staged


def holds_work(store: Store) -> bool:
    """Whether there is anything besides bundled packs as they came. An edited one has history."""
    changed = select(PackRow.id).where(PackRow.bundled.is_(None) | PackRow.binned_at.is_not(None))
    others = [select(literal(1)).select_from(table) for table in _tables() if table.name not in _PACK_TABLES]
    with store.db.read() as session:
        return any(session.execute(query.limit(1)).first() for query in (changed, *others))


def _tables() -> tuple[Table, ...]:
    return tables_at(revisions()[0])


def _stage(backup: BackupReader, staged: Database) -> None:
    """Load the rows into the tables that they came from, upgrade those, and check every picture."""
    migrate(staged, lambda _: None, backup.manifest.revision)
    for table in tables_at(backup.manifest.revision):
        try:
            with staged.write() as session:
                _insert(session, table, backup.rows(table))
        except (StatementError, UnicodeError, OverflowError) as error:
            raise backup.damaged(f"its {table.name} table") from error
    migrate(staged, lambda _: None)
    for _ in backup.images():
        pass


def _make_way(settings: Settings, confirm: Callable[[], object]) -> Path | None:
    try:
        with Store(settings, restoring=True) as store:
            store.db.check_is_sound()
            if not holds_work(store):
                return None
            confirm()
            return keep_copy(store, "before-restore")
    except Damaged:
        confirm()
        return _set_aside(settings)


def _set_aside(settings: Settings) -> Path:
    """A damaged database cannot be backed up, so its files and pictures are kept as they are."""
    folder = dated_path(settings.data / BACKUPS_FOLDER, "damaged", "")
    with explaining_disk_errors(settings.data):
        folder.mkdir(parents=True)
        for path in [*settings.data.glob(f"{DATABASE_FILE}*"), *settings.data.glob(IMAGES_FOLDER)]:
            path.rename(folder / path.name)
    with Store(settings, restoring=True) as store:
        record_backup(store, folder, ImageStore(folder / IMAGES_FOLDER))
    return folder


def _keep_stranded(store: Store, backup: BackupReader) -> Path | None:
    """A lost database's pictures that are newer than the backup are in no other, so they are copied."""
    stranded = find_stranded(store)
    if not stranded or not (newer := stranded.pictures.difference(backup.manifest.images)):
        return None
    folder = dated_path(store.folder / BACKUPS_FOLDER, "pictures-without-database", "")
    with explaining_disk_errors(store.folder):
        folder.mkdir(parents=True)
        for digest in newer:
            data = store.images.path(digest).read_bytes()
            (folder / f"{digest}.{'webp' if data.startswith(b'RIFF') else 'jpg'}").write_bytes(data)
    record_backup(store, folder, newer)
    return folder


@contextmanager
def _continuing(session: Session) -> Iterator[None]:
    """Open pages take only what is numbered higher than what they hold, and their sockets stay open."""
    revision = session.scalar(select(func.max(PackRow.revision))) or 0
    version = session.scalar(select(func.max(RoomRow.version))) or 0
    sockets = session.execute(select(ConnectionRow.__table__)).mappings().all()
    yield
    session.execute(update(PackRow).values(revision=PackRow.revision + revision + 1, recent=[]))
    session.execute(update(RoomRow).values(version=RoomRow.version + version + 1))
    session.execute(delete(ConnectionRow))
    rooms = set(session.scalars(select(RoomRow.id)))
    session.add_all(ConnectionRow(**row) for row in sockets if row["room_id"] in rooms)


def _replace(images: ImageStore, session: Session, backup: BackupReader, source: Session) -> int:
    """Gives the number of packs."""
    is_postgres = session.connection().dialect.name != "sqlite"
    for picture in backup.images():
        images.put(picture)
    try:
        for table in reversed(_tables()):
            session.execute(delete(table))
        for table in _tables():
            rows = source.execute(select(table).execution_options(yield_per=200))
            _insert(session, table, map(dict, rows.mappings()))
            if is_postgres and (serial := table.autoincrement_column) is not None:
                sequence = func.pg_get_serial_sequence(table.name, serial.name)
                session.execute(select(func.setval(sequence, func.max(serial))))
    except DataError as error:
        cause = str(error.orig).splitlines()[0]
        raise StudioError(f"PostgreSQL cannot hold this backup: {cause}. Nothing was changed.") from error
    return session.scalar(text("SELECT count(*) FROM packs")) or 0


def _insert(session: Session, table: Table, rows: Iterable[Mapping[str, Any]]) -> None:
    remaining = iter(rows)
    while batch := list(islice(remaining, 200)):
        session.execute(insert(table), batch)
