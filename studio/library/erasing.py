"""Taking a person out of the library's rows: every pack, undo history, lessons and guests' records."""

from collections.abc import Mapping
from functools import partial
from typing import Any, cast

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from studio.library.erasure_plan import ErasurePlan
from studio.library.face_history import FaceHistory, histories_in
from studio.library.history_rewriting import rewrite_history
from studio.library.party.pictures import forget_name, forget_person, swap_tiles
from studio.library.pending_erasures import erase_later
from studio.library.picture_references import bundled_art
from studio.library.undo_records import CardState, Change, FaceState, change_of
from studio.pack.mentions import Mentions
from studio.storage.rows import CardRow, ContributionRow, CutRow, LessonRow, PackRow, PhotoRow
from studio.storage.rows.base import Json
from studio.storage.store import Store


def deleted_faces(store: Store, pack_id: str) -> list[Json]:
    """The faces that left a pack but whose pictures are still kept, latest first."""
    art = bundled_art(store.settings.bundled)
    with store.db.read() as session:
        faces = histories_in(session, {pack_id})
    deleted = []
    for (_, face_id), face in reversed(faces.items()):
        kept = sorted(tile for tile in face.tiles - art if store.images.has_copy(tile))
        if kept and face.row is None and face.main is None:
            deleted.append({"id": face_id, "name": face.name, "image": face.last or kept[0]})
    return deleted


def carry_out(session: Session, plan: ErasurePlan, blurred: Mapping[str, str]) -> None:
    """`blurred` gives the stored replacement for each neighbour's tile. The files are only noted."""
    names = Mentions(plan.names)
    for pack_id in sorted(plan.pack_ids):
        rewrite_history(session, pack_id, partial(_rewritten, plan, blurred, names, pack_id), names)
        _forget_verdicts(session, pack_id, plan.removed_from(pack_id), names)
        forget_name(session, pack_id, plan.names)
    for key, face in plan.going.histories.items():
        session.execute(delete(CutRow).filter_by(pack_id=key[0], face_id=key[1]))
        if key in plan.removed:
            session.execute(delete(ContributionRow).filter_by(pack_id=key[0], id=key[1]))
            if face.row:
                session.delete(face.row)
            continue
        session.add_all(_remaining_cuts(plan, blurred, key, face))
        if face.row:
            for name, value in _cleaned(plan, blurred, face, face.states[-1]).items():
                setattr(face.row, name, value)
    forget_person(session, plan.going.tiles, plan.going.pictures)
    swap_tiles(session, blurred)
    session.execute(delete(PhotoRow).where(PhotoRow.digest.in_(plan.going.photos)))
    erase_later(session, plan.erased, scrub=True)


def _rewritten(
    plan: ErasurePlan, blurred: Mapping[str, str], names: Mentions, pack_id: str, change: Change
) -> Change | None:
    key = pack_id, change["id"]
    sides: list[Any]
    if change["kind"] == "lesson":
        lesson = change["before"] or change["after"]
        about = lesson and (
            lesson["face_id"] in plan.removed_from(pack_id) or names.found_in(lesson["question"])
        )
        return None if about else change
    if change["kind"] == "card":
        gone = plan.removed_from(pack_id)
        sides = [card and _unmarked(card, gone) for card in (change["before"], change["after"])]
    elif change["kind"] == "pack":
        gone = plan.removed_from(pack_id)
        sides = [{**it, "cover": _off_cover(it["cover"], gone)} for it in (change["before"], change["after"])]
    elif key not in plan.going.histories:
        sides = [each and _parted(plan, pack_id, each) for each in (change["before"], change["after"])]
    elif key in plan.removed:
        return None
    else:
        face = plan.going.histories[key]
        sides = [each and _cleaned(plan, blurred, face, each) for each in (change["before"], change["after"])]
        if (pack_id, face.person) not in plan.removed:
            sides = [each and _parted(plan, pack_id, each) for each in sides]
    return change_of(change["kind"], change["id"], *sides)


def _cleaned(plan: ErasurePlan, blurred: Mapping[str, str], face: FaceHistory, state: FaceState) -> FaceState:
    """A state of a face that stays. Where it once had the person's picture or name, it has its last."""
    shown = face.states[-1] if state["image"] in plan.going.tiles else state
    image, photo, source = shown["image"], shown["photo"], shown["source"]
    if photo in plan.going.pictures:
        photo = source = None
    picture = {"image": blurred.get(image, image), "photo": photo and blurred.get(photo, photo)}
    name = face.states[-1]["name"] if state["name"] in plan.names else state["name"]
    return cast(FaceState, {**state, **picture, "source": source, "drawing": shown["drawing"], "name": name})


def _parted(plan: ErasurePlan, pack_id: str, state: FaceState) -> FaceState:
    """Someone who was once merged with the person never was."""
    if (pack_id, state["person"]) not in plan.removed:
        return state
    return {**state, "person": None, "in_play": True}


def _remaining_cuts(
    plan: ErasurePlan, blurred: Mapping[str, str], key: tuple[str, str], face: FaceHistory
) -> list[CutRow]:
    """Each keeps its spot, in case someone else in the photo is removed when the photo has gone."""
    photos = {tile: photo for tile, photo in face.cuts if tile not in plan.going.tiles}
    return [
        CutRow(
            pack_id=key[0],
            face_id=key[1],
            image=blurred.get(tile, tile),
            photo=None if photo is None or photo in plan.going.pictures else blurred.get(photo, photo),
            spot=plan.going.spots[tile].to_json() if tile in plan.going.spots else None,
        )
        for tile, photo in photos.items()
    ]


def _unmarked(card: CardState, face_ids: set[str]) -> CardState:
    return {**card, "marks": _without(card["marks"], face_ids)}


def _without(marks: Mapping[str, bool], face_ids: set[str]) -> dict[str, bool]:
    return {face_id: fits for face_id, fits in marks.items() if face_id not in face_ids}


def _off_cover(cover: list[str], face_ids: set[str]) -> list[str]:
    return [face_id for face_id in cover if face_id not in face_ids]


def _forget_verdicts(session: Session, pack_id: str, face_ids: set[str], names: Mentions) -> None:
    """What the author and players said of these faces, and the questions that named them."""
    for card in session.scalars(select(CardRow).filter_by(pack_id=pack_id)):
        card.marks = _without(card.marks, face_ids)
    pack = session.get_one(PackRow, pack_id)
    pack.cover = _off_cover(pack.cover, face_ids)
    asked = select(LessonRow.question_key, LessonRow.question).filter_by(pack_id=pack_id).distinct()
    naming = [key for key, question in session.execute(asked) if names.found_in(question)]
    about = LessonRow.face_id.in_(face_ids) | LessonRow.question_key.in_(naming)
    session.execute(delete(LessonRow).where(LessonRow.pack_id == pack_id, about))
