"""Pictures whose database has been emptied, deleted or swapped for another, and the backup that has them."""

from contextlib import suppress
from dataclasses import dataclass

from studio.errors import StorageFailure, StudioError
from studio.invocation import to_type
from studio.pack.text import counted
from studio.storage.backup_records import Record, known_backups
from studio.storage.migrate import revision_of, revisions, tables_at
from studio.storage.references import pictures_needed
from studio.storage.store import Store


@dataclass(frozen=True, slots=True)
class Stranded:
    pictures: frozenset[str]
    backup: Record | None
    """The latest that holds any of them. One made since the loss holds none."""
    database_is_elsewhere: bool

    def __str__(self) -> str:
        if self.database_is_elsewhere:
            advice = "Check STUDIO_DATABASE_URL."
        elif self.backup:
            advice = (
                f"Its latest backup is {self.backup}. "
                f"Restore it from the home page, or with the Studio stopped, {self.backup.how_to_restore}."
            )
        else:
            advice = f"No backup of it is known. If you have one, run `{to_type('restore FILE')}`."
        return (
            f"The library has {counted(len(self.pictures), 'picture')} from another database, which may have "
            f"been emptied, deleted or swapped. Nothing is cleaned up meanwhile. {advice} "
            f"To go on without it, run `{to_type('start-afresh')}`."
        )


def needed_pictures(store: Store) -> set[str]:
    with store.db.read() as session:
        connection = session.connection()
        if (revision := revision_of(connection)) is None:
            raise StudioError(
                "The library's database was emptied or deleted while in use. Restart the Studio."
            )
        # A newer Studio may have added tables that this one has never heard of.
        if revision != revisions()[0]:
            raise StudioError("This library has been upgraded. Update and restart this Studio.")
        return pictures_needed(connection, tables_at(revision))


def find_stranded(store: Store) -> Stranded | None:
    """Cheap while all is well."""
    if not store.ownership.is_in_doubt():
        return None
    pictures = frozenset(store.images).difference(needed_pictures(store))
    elsewhere = store.ownership.names_another()
    if pictures:
        holding = (each for each in known_backups(store.folder) if not pictures.isdisjoint(each.images))
        return Stranded(pictures, next(holding, None), elsewhere)
    if not elsewhere:
        with suppress(StorageFailure):
            store.claim_images()
    return None
