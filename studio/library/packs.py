"""Whole packs: finding, listing, creating, describing, duplicating and binning them."""

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from studio.errors import NotFound, StudioError
from studio.library.contents import face_rows_of, replace_contents, rows_of
from studio.library.editing import Edit, columns_of, editing, in_pack, lock_pack, note_revision
from studio.library.face_history import histories_in
from studio.library.labels import Label, pack_labels
from studio.library.party.pictures import pictures_of
from studio.library.pending_erasures import erase_later
from studio.pack import limits
from studio.pack.content_notes import note_for
from studio.pack.ratings import Limit, checked_rating
from studio.pack.readiness import Readiness
from studio.pack.text import checked, slugify
from studio.pack.values import Pack, new_id
from studio.pack.wording import credit
from studio.storage.database import lock
from studio.storage.rows import CardRow, ContributionRow, FaceRow, PackRow

COVER_FACES = limits.MAX_COVER_FACES
_COVER_CHARS = 85
_NO_LABEL = Label("")
DEFAULT_PACK = "original"
BUNDLED_ORDER = (DEFAULT_PACK, "political", "vehicles", "countries")


@dataclass(frozen=True, slots=True)
class Summary:
    row: PackRow
    readiness: Readiness
    cover: tuple[str, ...]
    """The chosen tiles, then the first few others."""
    label: Label = _NO_LABEL

    @property
    def credit(self) -> str:
        return credit(self.row.author, self.row.version)


def find_pack(session: Session, slug: str) -> PackRow:
    pack = session.scalar(select(PackRow).where(PackRow.slug == slug)) if slug.isprintable() else None
    if pack is None:
        raise NotFound(f"There is no pack called “{slug}”.")
    if pack.binned_at is not None:
        raise NotFound(f"“{pack.name}” is in the bin. Restore it from the library page.")
    return pack


def find_binned(session: Session, slug: str) -> PackRow:
    binned = select(PackRow).where(PackRow.slug == slug, PackRow.binned_at.is_not(None))
    pack = session.scalar(binned) if slug.isprintable() else None
    if pack is None:
        raise NotFound("That pack is no longer in the bin.")
    return pack


def binned_count(session: Session) -> int:
    return session.scalar(select(func.count()).where(PackRow.binned_at.is_not(None))) or 0


def cover_card(session: Session, pack_id: str) -> str | None:
    """The first card that is short enough to show whole beside the cover."""
    texts = select(CardRow.text).where(CardRow.pack_id == pack_id, func.length(CardRow.text) <= _COVER_CHARS)
    return session.scalar(texts.order_by(CardRow.position).limit(1))


def readiness_of(session: Session, pack_id: str) -> Readiness:
    faces = select(func.count()).where(in_pack(FaceRow, pack_id)).scalar_subquery()
    chosen = select(PackRow.audience).where(PackRow.id == pack_id).scalar_subquery()
    number, audience = session.execute(select(faces, chosen)).one()
    ratings = select(CardRow.rating, func.count()).filter_by(pack_id=pack_id).group_by(CardRow.rating)
    return Readiness.of_counts(number, dict(session.execute(ratings).all()), audience or "")


def rating_counts(session: Session) -> dict[tuple[str, str], dict[str, int]]:
    """How many cards of each rating a pack has, by its slug and audience."""
    groups = PackRow.slug, PackRow.audience, CardRow.rating
    counts: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    query = select(*groups, func.count()).join(CardRow, CardRow.pack_id == PackRow.id).group_by(*groups)
    for slug, audience, rating, number in session.execute(query):
        counts[slug, audience][rating] = number
    return counts


def list_packs(session: Session, *, binned: bool = False) -> list[Summary]:
    """The owner's own packs, last edited first, then the bundled ones."""
    playing = select(FaceRow.pack_id, func.count()).where(FaceRow.in_play)
    faces = dict(session.execute(playing.group_by(FaceRow.pack_id)).all())
    ratings = rating_counts(session)
    rows = session.scalars(select(PackRow).where(PackRow.binned_at.is_not(None) == binned)).all()
    covers, labels = covers_of(session, rows), pack_labels(session, with_bin=binned)
    return [
        Summary(
            row,
            Readiness.of_counts(
                faces.get(row.id, 0), ratings.get((row.slug, row.audience), {}), row.audience
            ),
            covers[row.id],
            labels.get(row.slug, Label(row.name)),
        )
        for row in sorted(rows, key=_shelf_place)
    ]


def covers_of(session: Session, packs: Sequence[PackRow]) -> dict[str, tuple[str, ...]]:
    """Each pack's cover tiles, by its id."""
    place = func.row_number().over(partition_by=FaceRow.pack_id, order_by=FaceRow.position).label("place")
    ranked = select(FaceRow.pack_id, FaceRow.id, FaceRow.image, place).where(FaceRow.in_play).subquery()
    chosen = {face_id for pack in packs for face_id in pack.cover}
    wanted = select(ranked).where((ranked.c.place <= COVER_FACES) | ranked.c.id.in_(chosen))
    tiles: dict[str, dict[str, str]] = defaultdict(dict)
    for tile in session.execute(wanted.order_by(ranked.c.place)):
        tiles[tile.pack_id][tile.id] = tile.image

    def cover(pack: PackRow) -> tuple[str, ...]:
        images = tiles[pack.id]
        return tuple(images[each] for each in dict.fromkeys([*pack.cover, *images]) if each in images)

    return {pack.id: cover(pack)[:COVER_FACES] for pack in packs}


def bundled_place(folder: str) -> tuple[int, str]:
    return BUNDLED_ORDER.index(folder) if folder in BUNDLED_ORDER else len(BUNDLED_ORDER), folder


def _shelf_place(row: PackRow) -> tuple[float, str]:
    return bundled_place(row.bundled) if row.bundled else (-row.updated_at, row.slug)


def create_pack(session: Session, name: str, description: str = "") -> PackRow:
    details = _checked_details({"name": name, "description": description})
    return insert_pack(session, Pack(new_id(), details["name"], details["description"]))


def insert_pack(session: Session, pack: Pack, slug: str | None = None) -> PackRow:
    """Store a value as a new pack with no history. Its tiles are already in the image store."""
    now = time.time()
    row = PackRow(
        id=pack.id,
        slug=_free_slug(session, slug or slugify(pack.name, "pack")),
        name=pack.name,
        description=pack.description,
        content_note=pack.content_note,
        revision=0,
        recent=[],
        created_at=now,
        updated_at=now,
    )
    session.add(row)
    session.flush()
    replace_contents(Edit(session, row, ""), pack)
    session.flush()
    return row


def describe_pack(
    session: Session, pack_id: str, details: Mapping[str, str], was: Mapping[str, str] | None = None
) -> None:
    """Change any of `contents.DETAILS`. The slug stays, so links keep working."""
    label = "choose the audience" if "audience" in details else "describe the pack"
    with editing(session, pack_id, "rename the pack" if "name" in details else label) as edit:
        edit.change(edit.pack, _checked_details(details), was)


def choose_cover(session: Session, pack_id: str, face_ids: Sequence[str]) -> None:
    """With none, the cover shows the first faces. One that has just been deleted is passed over."""
    if len(set(face_ids)) > COVER_FACES:
        raise StudioError(f"A cover has room for {COVER_FACES} faces.")
    with editing(session, pack_id, "choose the cover") as edit:
        present = {row.id for row in edit.rows(FaceRow, face_ids) if row.in_play}
        edit.change(edit.pack, {"cover": [each for each in dict.fromkeys(face_ids) if each in present]})


def duplicate_pack(
    session: Session, pack_id: str, name: str | None = None, limit: Limit | None = None
) -> PackRow:
    """With a limit, the copy holds only the cards that it lets in, and has it as its audience."""
    original = lock_pack(session, pack_id)
    if name is None:
        name = f"{original.name[: limits.MAX_NAME_CHARS - len(' copy')].rstrip()} copy"
    name = _checked_details({"name": name})["name"]
    cards = [card for card in rows_of(session, CardRow, pack_id) if not limit or limit.allows(card.rating)]
    note = (
        note_for(original.content_note, (card.rating for card in cards)) if limit else original.content_note
    )
    copy = insert_pack(session, Pack(new_id(), name, original.description, note))
    copy.author, copy.version, copy.licence = original.author, original.version, original.licence
    copy.cover, copy.printed_words = list(original.cover), dict(original.printed_words)
    copy.audience = limit.rating if limit else original.audience
    for face in face_rows_of(session, pack_id):
        session.add(FaceRow(pack_id=copy.id, id=face.id, **columns_of(face)))
    for card in cards:
        session.add(CardRow(pack_id=copy.id, id=card.id, **columns_of(card)))
    return copy


def bin_pack(session: Session, pack_id: str) -> None:
    pack = lock_pack(session, pack_id)
    pack.binned_at = time.time()
    note_revision(pack, [])


def restore_pack(session: Session, pack_id: str) -> PackRow:
    pack = lock_pack(session, pack_id)
    pack.binned_at = None
    note_revision(pack, [])
    return pack


def discard_pack(session: Session, pack_id: str) -> None:
    """Delete a binned pack for ever. A bundled one stays, or the next start would bring it back."""
    pack = lock_pack(session, pack_id)
    if pack.binned_at is None:
        raise StudioError("Move the pack to the bin first.")
    if pack.bundled:
        raise StudioError(f"“{pack.name}” came with the Studio, so it stays in the bin.")
    erase_later(session, pictures_of_pack(session, pack_id), scrub=True)
    session.execute(delete(PackRow).where(PackRow.id == pack_id))


def pictures_of_pack(session: Session, pack_id: str) -> set[str]:
    """Those of its faces, its history and its guests."""
    sent = pictures_of(session.scalars(select(ContributionRow).filter_by(pack_id=pack_id)))
    return sent.union(*(face.pictures for face in histories_in(session, {pack_id}).values()))


def discardable(session: Session) -> list[str]:
    """The ids of the binned packs that are not bundled."""
    binned = select(PackRow.id).where(PackRow.binned_at.is_not(None), PackRow.bundled.is_(None))
    return list(session.scalars(binned.order_by(PackRow.id)))


def empty_bin(session: Session) -> int:
    """Discard every binned pack that is not bundled, and give their number."""
    pack_ids = discardable(session)
    for pack_id in pack_ids:
        discard_pack(session, pack_id)
    return len(pack_ids)


def _checked_details(details: Mapping[str, str]) -> dict[str, str]:
    rules = {
        "name": ("A pack's name", limits.MAX_NAME_CHARS),
        "description": ("A description", limits.MAX_DESCRIPTION_CHARS),
        "content_note": ("A content note", limits.MAX_DESCRIPTION_CHARS),
        "author": ("An author’s name", limits.MAX_NAME_CHARS),
        "version": ("A version", limits.MAX_VERSION_CHARS),
        "licence": ("A licence", limits.MAX_LICENCE_CHARS),
    }
    return {
        key: checked_rating(text, "An audience")
        if key == "audience"
        else checked(text, *rules[key], required=key == "name")
        for key, text in details.items()
    }


def _free_slug(session: Session, wanted: str) -> str:
    lock(session, "pack slugs")
    taken = set(session.scalars(select(PackRow.slug).where(PackRow.slug.startswith(wanted))))
    choices = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
    return next(slug for slug in choices if slug not in taken)
