"""Filling a pack with faces and cards from the library's other packs."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from sqlalchemy import select
from sqlalchemy.orm import Session

from studio.errors import NotFound, StudioError
from studio.library.contents import rows_of
from studio.library.editing import Edit, Item, columns_of, editing
from studio.library.forgetting import marked_cards
from studio.library.packs import find_pack, readiness_of
from studio.pack.content_notes import family_note, note_for
from studio.pack.limits import MAX_DESCRIPTION_CHARS
from studio.pack.ratings import CHEEKY, FAMILY, Limit
from studio.pack.schema import check_counts
from studio.pack.text import counted
from studio.pack.values import new_id
from studio.pack.wording import quoted
from studio.storage.rows import CardRow, FaceRow, PackRow

# Everyday people and their roasts sit best beside the author's friends. `None` is the owner's own packs.
_LENDING_ORDER = ("original", "countries", None, "political", "vehicles")
_SHORTEST_NOTE_CHARS = 20

_OF_ITS_OWN_PACK: dict[str, object] = {"always_dealt": False, "person": None, "apart": []}


@dataclass(slots=True)
class Loan:
    """Rows of other packs."""

    faces: list[FaceRow] = field(default_factory=list)
    cards: list[CardRow] = field(default_factory=list)
    spares: list[CardRow] = field(default_factory=list)
    """The cards that come next, should the author turn some down."""

    @property
    def summary(self) -> str:
        kinds = ((self.faces, "face"), (self.cards, "card"))
        return " and ".join(counted(len(rows), noun) for rows, noun in kinds if rows)


def lenders(session: Session, pack_id: str) -> list[PackRow]:
    """The other packs, most suitable first."""

    def place(row: PackRow) -> tuple[int, str]:
        return _LENDING_ORDER.index(row.bundled if row.bundled in _LENDING_ORDER else None), row.slug

    others = select(PackRow).where(PackRow.id != pack_id, PackRow.binned_at.is_(None))
    return sorted(session.scalars(others), key=place)


def lending_limit(borrower: PackRow, *, cautious: bool = False) -> Limit:
    """Which cards a top-up may take. `cautious` keeps rude ones from a pack with no audience yet."""
    if borrower.audience:
        return Limit(borrower.audience)
    return Limit(FAMILY, unrated=True) if cautious else Limit()


def plan_top_up(session: Session, pack_id: str, *, cautious: bool = False, spares: int = 0) -> Loan:
    """What `top_up` would borrow now. It falls short where the library has too little to lend.

    `spares` is how many more cards to set aside for swapping.
    """
    ready = readiness_of(session, pack_id)
    if ready.playable:
        return Loan()
    packs = lenders(session, pack_id)
    limit = lending_limit(session.get_one(PackRow, pack_id), cautious=cautious)
    needed = ready.cards_missing
    cards = _cards_to_borrow(session, pack_id, packs, needed and needed + spares, limit)
    return Loan(
        _faces_to_borrow(session, pack_id, packs, ready.faces_missing), cards[:needed], cards[needed:]
    )


def top_up(session: Session, pack_id: str) -> Loan:
    """Borrow up to the minimums, as one undo step, and give what was borrowed."""
    with editing(session, pack_id, "borrow") as edit:
        loan = _take(edit, plan_top_up(session, pack_id))
        carry_notes(edit, loan)
        if not loan.summary and not readiness_of(session, pack_id).playable:
            suitable = (
                f" for a {edit.pack.audience} audience" if edit.pack.audience in (FAMILY, CHEEKY) else ""
            )
            raise StudioError(f"The other packs have nothing more to lend{suitable}.")
    return loan


def borrow(
    session: Session,
    pack_id: str,
    picks: Iterable[tuple[str, Sequence[str], Sequence[str]]],
    *,
    notes: bool = True,
) -> Loan:
    """Each pick is a lender's slug, face ids and card ids. What the pack already has is passed over.

    With `notes`, the content note of each pack that lends cards comes too.
    """
    with editing(session, pack_id, "borrow") as edit:
        wanted = Loan()
        for slug, face_ids, card_ids in picks:
            lender = find_pack(session, slug)
            wanted.faces += _picked(session, FaceRow, lender, face_ids)
            wanted.cards += _picked(session, CardRow, lender, card_ids)
        _refuse_above_audience(edit.pack, wanted.cards)
        loan = _take(edit, wanted)
        if notes:
            carry_notes(edit, loan)
    return loan


def pictures_in(session: Session, pack_id: str) -> set[str]:
    return set(session.scalars(select(FaceRow.image).where(FaceRow.pack_id == pack_id)))


def card_keys_in(session: Session, pack_id: str) -> set[str]:
    return set(session.scalars(select(CardRow.repeat_key).where(CardRow.pack_id == pack_id)))


def _picked(session: Session, table: type[Item], lender: PackRow, ids: Sequence[str]) -> list[Item]:
    wanted = set(ids)
    rows = [row for row in rows_of(session, table, lender.id) if row.id in wanted] if wanted else []
    if len(rows) < len(wanted):
        raise NotFound(f"Some of those are no longer in “{lender.name}”. Choose again.")
    return rows


def _shuffled(session: Session, table: type[Item], lender: PackRow, pack_id: str) -> list[Item]:
    """Each borrower gets its own order, and the same one every time, so that a preview comes true."""
    rows = rows_of(session, table, lender.id)
    return sorted(rows, key=lambda row: hashlib.sha256(f"{pack_id}\n{row.id}".encode()).digest())


def _faces_to_borrow(session: Session, pack_id: str, packs: list[PackRow], number: int) -> list[FaceRow]:
    if not number:
        return []
    own = rows_of(session, FaceRow, pack_id)
    pictures, names = pictures_in(session, pack_id), {row.name.casefold() for row in own}
    chosen: list[FaceRow] = []
    # Two faces of one name make questions ambiguous, so a namesake is the last resort.
    namesakes: list[FaceRow] = []
    for lender in packs:
        for row in _shuffled(session, FaceRow, lender, pack_id):
            if row.image not in pictures:
                (namesakes if row.name.casefold() in names else chosen).append(row)
                pictures.add(row.image)
                names.add(row.name.casefold())
        if len(chosen) >= number:
            break
    return (chosen + namesakes)[:number]


def _cards_to_borrow(
    session: Session, pack_id: str, packs: list[PackRow], number: int, limit: Limit
) -> list[CardRow]:
    have = card_keys_in(session, pack_id) if number else set()
    chosen: dict[str, CardRow] = {}
    for lender in packs:
        if len(chosen) >= number:
            break
        for row in _shuffled(session, CardRow, lender, pack_id):
            if row.repeat_key not in have and limit.allows(row.rating):
                chosen.setdefault(row.repeat_key, row)
    return list(chosen.values())[:number]


def _refuse_above_audience(borrower: PackRow, cards: Iterable[CardRow]) -> None:
    """An unrated card may be picked: the author has read it."""
    limit = Limit.of_audience(borrower.audience)
    for card in cards:
        if not limit.allows(card.rating):
            raise StudioError(
                f"{quoted(card.text)} is rated {card.rating}, above this pack’s {limit.rating} audience."
            )


def carry_notes(edit: Edit, loan: Loan) -> None:
    """Each lender's note is added once. The author's own words are never cut to make room."""
    note = edit.pack.content_note
    for lender_id in dict.fromkeys(row.pack_id for row in loan.cards):
        lender = edit.session.get_one(PackRow, lender_id)
        theirs = note_for(lender.content_note, (row.rating for row in loan.cards if row.pack_id == lender_id))
        if lender.content_note in note or theirs in note:
            continue
        credit = f"Cards from “{lender.name}”: "
        # Ruder cards bring the whole note, in place of the one that came with family cards.
        others = note.replace(credit + family_note(theirs), "").rstrip()
        opening = f"{others} {credit}".lstrip()
        room = MAX_DESCRIPTION_CHARS - len(opening)
        if room >= len(theirs):
            note = opening + theirs
        elif room > _SHORTEST_NOTE_CHARS:
            note = f"{opening}{theirs[: room - 1]}…"
    edit.change(edit.pack, {"content_note": note})


def _take(edit: Edit, wanted: Loan) -> Loan:
    session, pack_id = edit.session, edit.pack.id
    faces = _fresh(((row.image, row) for row in wanted.faces), pictures_in(session, pack_id))
    cards = _fresh(((row.repeat_key, row) for row in wanted.cards), card_keys_in(session, pack_id))
    check_counts(edit.count(FaceRow) + len(faces), edit.count(CardRow) + len(cards))
    # New ids, since a lender's may mean someone else here.
    for face in faces:
        # Another party's guest of honour is an extra here.
        columns = columns_of(face) | _OF_ITS_OWN_PACK | {"position": edit.next_position(FaceRow)}
        columns["source"] = face.source and face.source | {"to_review": False}
        edit.add(FaceRow(id=new_id(), **columns))
    for card in cards:
        columns = columns_of(card) | {"position": edit.next_position(CardRow), "marks": {}, "borrowed": True}
        edit.add(CardRow(id=new_id(), **columns))
    loan = Loan(faces, cards)
    for lender_id in sorted({row.pack_id for row in faces} | {row.pack_id for row in cards}):
        carry_marks(edit, lender_id, loan)
    edit.label = f"borrow {loan.summary}"
    return loan


def _fresh(rows: Iterable[tuple[str, Item]], have: set[str]) -> list[Item]:
    first: dict[str, Item] = {}
    for key, row in rows:
        if key not in have:
            first.setdefault(key, row)
    return list(first.values())


def carry_marks(edit: Edit, lender_id: str, loan: Loan, gone: Loan | None = None) -> None:
    """A lender's verdict comes along once both its card and its face are here, whichever came first.

    `gone` holds rows that the lender no longer has, but whose verdicts count.
    """
    session, gone = edit.session, gone or Loan()
    cards = [*gone.cards, *marked_cards(edit, lender_id)]
    # Marks that are in doubt go only to a card that still awaits the same answer.
    marked = {(row.repeat_key, bool(row.in_doubt)): row.marks for row in cards if row.marks}
    if not marked:
        return
    ours = {row.image: row.id for row in rows_of(session, FaceRow, edit.pack.id)}
    shared = [row for row in gone.faces + rows_of(session, FaceRow, lender_id) if row.image in ours]
    new_pictures, new_keys = {row.image for row in loan.faces}, {row.repeat_key for row in loan.cards}
    for card in rows_of(session, CardRow, edit.pack.id):
        theirs: Mapping[str, bool] = marked.get((card.repeat_key, card.in_doubt), {})
        carried = {
            ours[face.image]: theirs[face.id]
            for face in (shared if theirs else ())
            if face.id in theirs and (card.repeat_key in new_keys or face.image in new_pictures)
        }
        if carried:
            edit.change(card, {"marks": carried | card.marks})
