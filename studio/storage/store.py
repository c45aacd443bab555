"""One library's data folder, opened: its database, pictures and secret key."""

import os
import secrets
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self

from studio.settings import Settings
from studio.storage.database import Database, lock
from studio.storage.files import explaining_disk_errors
from studio.storage.images import ImageStore
from studio.storage.migrate import migrate

DATABASE_FILE = "studio.db"


class Store:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.folder = settings.data
        with explaining_disk_errors(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        self.images = ImageStore(self.folder / "images")
        self.vectors = self.folder / "vectors"
        """What SigLIP saw in each tile, as <digest>.npy. A cache."""
        self.db = (
            Database.postgres(settings.database_url)
            if settings.database_url
            else Database.sqlite(self.folder / DATABASE_FILE)
        )
        try:
            migrate(self.db, self._back_up_before_migration)
        except BaseException:
            self.close()
            raise

    def secret_key(self) -> str:
        """Made on first use. Servers that share the folder share the key."""
        path = self.folder / "secret.key"
        if not path.exists():
            with self.db.write() as session, self.scratch() as scratch:
                lock(session, "secret key")
                if not path.exists():
                    fresh = scratch / path.name
                    with os.fdopen(os.open(fresh, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
                        file.write(secrets.token_hex(32))
                        file.flush()
                        os.fsync(file.fileno())
                    fresh.replace(path)
        return path.read_text().strip()

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A temporary folder on the library's own disk, since /tmp may be small or in memory."""
        parent = self.folder / "scratch"
        with explaining_disk_errors(self.folder):
            parent.mkdir(exist_ok=True)
            with tempfile.TemporaryDirectory(dir=parent, ignore_cleanup_errors=True) as folder:
                yield Path(folder)

    def _back_up_before_migration(self, revision: str) -> None:
        target = self.folder / "backups" / f"before-upgrade-from-{revision}.db"
        target.parent.mkdir(exist_ok=True)
        with (
            closing(sqlite3.connect(self.folder / DATABASE_FILE)) as source,
            closing(sqlite3.connect(target)) as copy,
        ):
            source.backup(copy)

    def close(self) -> None:
        self.db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
