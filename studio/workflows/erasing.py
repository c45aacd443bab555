"""“Remove for good”: a person leaves every pack, undo history, every match, and the disk."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from studio.errors import Conflict, NotFound
from studio.library.editing import lock_pack
from studio.library.erasing import carry_out
from studio.library.erasure_plan import Choices, ErasurePlan, Offer, make_plan
from studio.library.picture_references import bundled_art
from studio.pack.mentions import Mentions
from studio.rooms.feed import Feed
from studio.rooms.redaction import Redaction, lock_rooms, matches_showing, redact_matches
from studio.storage.backup_records import backups_holding
from studio.storage.rows import CardRow, PackRow
from studio.storage.store import Store
from studio.workflows.erased_files import erasing


@dataclass(frozen=True, slots=True)
class Copy:
    name: str
    pack: str
    binned: bool


@dataclass(frozen=True, slots=True)
class Reach:
    """What an erasure affects."""

    copies: list[Copy]
    """The other faces that show this person, and go too."""
    neighbours: list[str]
    """The faces cut from the same photo, which keep their tiles but lose that photo."""
    matches: int
    stays: bool
    """Whether the face itself stays, because it now shows bundled art."""
    backups: list[str]
    pictures: list[Offer] = field(default_factory=list)
    cards: int = 0
    """How many of the packs' cards mention their name. Cards are the author's, and stay."""
    seal: str = ""
    printed_words: int = 0
    """How many of the author's own rules and headings mention it. They stay too."""


class PlanChanged(Conflict):
    def __init__(self) -> None:
        super().__init__(
            "These pictures have just changed somewhere else, so nothing was removed. Look again."
        )


def plan_erasure(store: Store, pack_id: str, face_id: str, choices: Choices | None = None) -> Reach:
    with store.db.read() as session:
        plan = make_plan(session, (pack_id, face_id), bundled_art(store.settings.bundled), choices or {})
        reach = _reach(session, plan)
    return _with_files(store, plan, reach)


def erase_face(
    store: Store,
    pack_id: str,
    face_id: str,
    choices: Choices | None = None,
    seal: str | None = None,
    feed: Feed | None = None,
) -> Reach:
    """It cannot be undone. Every other undo and redo still works, as if the person had never been added.

    With the `seal` of a plan that was shown, it does exactly that or nothing. `feed` wakes open matches.
    """
    asked = (pack_id, face_id), bundled_art(store.settings.bundled), choices or {}
    with store.db.read() as session:
        plan = make_plan(session, *asked)
        reach = _reach(session, plan)
    reach = _with_files(store, plan, reach)
    if seal not in (None, plan.seal):
        raise PlanChanged
    blurred = _blur_neighbours(store, plan)
    with erasing(store) as session:
        lock_rooms(session)
        for each in sorted(plan.pack_ids):
            lock_pack(session, each)
        if (plan := make_plan(session, *asked)).seal != reach.seal:
            raise PlanChanged
        carry_out(session, plan, blurred)
        redact_matches(session, feed or Feed(), _redaction(plan, blurred))
    return reach


def _blur_neighbours(store: Store, plan: ErasurePlan) -> dict[str, str]:
    blurred = {}
    for tile, overlap in plan.overlaps.items():
        # An old crop may have been cleaned up already.
        with suppress(NotFound):
            blurred[tile] = store.images.put(overlap.blur(store.images.read(tile)))
    return blurred


def _redaction(plan: ErasurePlan, blurred: dict[str, str]) -> Redaction:
    dealt_as: dict[bool, set[tuple[str, str]]] = {True: set(), False: set()}
    for key, face in plan.going.histories.items():
        dealt_as[key in plan.removed].update((state["name"], state["image"]) for state in face.states)
    face_ids = {pack_id: plan.removed_from(pack_id) for pack_id in plan.pack_ids}
    return Redaction(plan.going.tiles, dealt_as[True] - dealt_as[False], face_ids, plan.names, blurred)


def _with_files(store: Store, plan: ErasurePlan, reach: Reach) -> Reach:
    on_disk = [offer for offer in plan.offers if store.images.has_copy(offer.image)]
    return replace(reach, backups=backups_holding(store, plan.erased), pictures=on_disk)


def _reach(session: Session, plan: ErasurePlan) -> Reach:
    copies, neighbours = [], []
    for key, face in plan.going.histories.items():
        if face.row is None or key == plan.chosen:
            continue
        if key in plan.removed:
            pack = session.get_one(PackRow, face.row.pack_id)
            if face.main is None:
                copies.append(Copy(face.name, pack.name, pack.binned_at is not None))
        elif face.row.photo in plan.going.photos:
            neighbours.append(face.name)
    names = Mentions(plan.names, any_case=False)
    pack_ids = {pack_id for pack_id, _ in plan.removed}
    cards = select(CardRow.text).where(CardRow.pack_id.in_(pack_ids))
    printed = (text for each in pack_ids for text in session.get_one(PackRow, each).printed_words.values())
    return Reach(
        copies,
        list(dict.fromkeys(neighbours)),
        matches=len(matches_showing(session, plan.going.tiles)),
        stays=plan.chosen not in plan.removed,
        backups=[],
        cards=sum(map(names.found_in, session.scalars(cards))),
        seal=plan.seal,
        printed_words=sum(map(names.found_in, printed)),
    )
