"""Erasing guests' photos as soon as nothing holds them."""

import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from studio.library.party.status import Status
from studio.storage.database import lock
from studio.storage.references import pictures_needed
from studio.storage.rows import ContributionRow, EditRow, FaceRow, MatchImageRow, PackRow, Row
from studio.storage.store import Store

DRAFT_MINUTES = 60

_LOCK = "guests' pictures"
_HOLDERS = FaceRow.image, FaceRow.photo, ContributionRow.image, ContributionRow.photo, MatchImageRow.image


def pictures_of(rows: Iterable[ContributionRow]) -> set[str]:
    return {digest for row in rows for digest in (row.image, row.photo) if digest}


def release(store: Store, digests: Collection[str]) -> None:
    """Erase those that no face, contribution, match or undo step holds. Call it after the commit."""
    if not digests:
        return
    # Reading all of history is too slow to do while others wait to write.
    with store.db.read() as session:
        history = Row.metadata.tables[EditRow.__tablename__]
        loose = _unheld(session, digests) - pictures_needed(session.connection(), [history])
    with store.db.write() as session:
        lock(session, _LOCK)
        for digest in _unheld(session, loose):
            store.erase_picture(digest)


def _unheld(session: Session, digests: Collection[str]) -> set[str]:
    held = (session.scalars(select(column).where(column.in_(digests))) for column in _HOLDERS)
    return set(digests).difference(*held)


@contextmanager
def holding(store: Store, data: bytes) -> Iterator[tuple[Session, str]]:
    """A transaction that may name a new picture. If it fails, the picture is not left on disk."""
    digest = store.images.put(data)
    try:
        with store.db.write() as session:
            yield session, digest
            lock(session, _LOCK)
            # Another guest may have withdrawn the very same picture just now.
            if digest not in store.images:
                store.images.put(data)
    except Exception:
        release(store, {digest})
        raise


@contextmanager
def discarding(store: Store) -> Iterator[Session]:
    """A transaction that deletes binned packs, after which their guests' photos go too."""
    with store.db.write() as session:
        binned = select(ContributionRow).join(PackRow).where(PackRow.binned_at.is_not(None))
        digests = pictures_of(session.scalars(binned))
        yield session
    release(store, digests)


def erase_stale_drafts(store: Store) -> None:
    """A photo that a guest picked but never sent."""
    stale = ContributionRow.status == Status.DRAFT, ContributionRow.sent_at < time.time() - 60 * DRAFT_MINUTES
    with store.db.write() as session:
        photos = session.scalars(delete(ContributionRow).where(*stale).returning(ContributionRow.photo)).all()
    release(store, set(filter(None, photos)))


def forget_person(session: Session, tiles: Collection[str], pictures: Collection[str]) -> None:
    """For "Remove for good". Someone else who was cut from the same photo keeps their tile."""
    same_photo = ContributionRow.photo.in_(pictures)
    theirs = ContributionRow.image.in_(tiles) | (same_photo & ContributionRow.image.is_(None))
    session.execute(delete(ContributionRow).where(theirs))
    session.execute(
        update(ContributionRow).where(same_photo).values(photo=None, source=None, fingerprint=None)
    )
