"""One library's data folder, opened: its database, pictures and secret key."""

import os
import secrets
from contextlib import AbstractContextManager, ExitStack, suppress
from pathlib import Path
from typing import Self

from studio import moved_libraries
from studio.errors import StorageFailure
from studio.settings import Settings
from studio.storage import ownership
from studio.storage.backup_writer import keep_copy
from studio.storage.database import Database, lock
from studio.storage.files import explaining_disk_errors, scratch_in
from studio.storage.images import ImageStore
from studio.storage.library_files import require_database_on_disk
from studio.storage.locks import sharing
from studio.storage.migrate import migrate, refuse_newer_file

DATABASE_FILE = moved_libraries.DATABASE_FILE
IMAGES_FOLDER = "images"
IN_USE_LOCK = "in-use.lock"
OWNER_FILE = ownership.OWNER_FILE

_RESTORING = (
    "A backup is being restored to this library, or it is being moved. Try again when that has finished."
)


class Store:
    def __init__(self, settings: Settings, *, restoring: bool = False) -> None:
        """Any number may be open at once, except during a restore, which holds the lock itself."""
        self.settings = settings
        self.folder = settings.data
        with explaining_disk_errors(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        self.images = ImageStore(self.folder / IMAGES_FOLDER)
        self.vectors = self.folder / "vectors"
        """What SigLIP saw in each tile, as <digest>.npy. A cache."""
        with ExitStack() as opened:
            if not restoring:
                opened.enter_context(sharing(self.folder / IN_USE_LOCK, _RESTORING, wait_seconds=0.5))
            if (now_in := moved_libraries.current_folder(self.folder)) != self.folder:
                raise StorageFailure(f"This library has just been moved to {now_in}. Try again.")
            if settings.database_url:
                self.db = Database.postgres(settings.database_url)
            else:
                require_database_on_disk(self.folder)
                refuse_newer_file(self.folder / DATABASE_FILE)
                self.db = Database.sqlite(self.folder / DATABASE_FILE)
            opened.callback(self.db.close)
            had_pictures = any(self.images)
            is_new = migrate(self.db, lambda revision: keep_copy(self, f"before-upgrade-from-{revision}"))
            self.ownership = ownership.Ownership(self.folder, self.db)
            with suppress(StorageFailure):
                self.ownership.settle(pictures_are_older=is_new and had_pictures)
            self._opened = opened.pop_all()

    @property
    def siglip_folders(self) -> tuple[Path, Path, Path]:
        """Where SigLIP finds its model, the tiles and its vectors."""
        return self.settings.models, self.images.folder, self.vectors

    def erase_picture(self, digest: str) -> None:
        """At once: the file, any copy that clean-up has set aside, and what SigLIP saw in it."""
        self.images.erase(digest)
        with explaining_disk_errors(self.vectors):
            (self.vectors / f"{digest}.npy").unlink(missing_ok=True)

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

    def scratch(self) -> AbstractContextManager[Path]:
        return scratch_in(self.folder)

    def claim_images(self) -> None:
        """Note that the pictures belong to this database, which lets clean-up at those it does not use."""
        self.ownership.claim()

    def owns_images(self) -> bool:
        return not self.ownership.is_in_doubt()

    def close(self) -> None:
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
