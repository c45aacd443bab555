"""Undo and redo that reach both packs of a copy or a move, from either of them.

The other pack's history may have gone on meanwhile. It then gets a new step, which spares whatever has been
worked on there, so that no undo loses work or has to wait for another pack's.
"""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from studio.errors import Conflict
from studio.library.borrowing import card_keys_in, pictures_in
from studio.library.contents import face_rows_of
from studio.library.editing import Edit, editing, next_step, redo, undo
from studio.library.packs import bin_pack, restore_pack
from studio.library.reversing import Reversal, reverse_step
from studio.library.sending import Order, bring, lock_both, sending_steps
from studio.library.undo_records import (
    CardChange,
    Change,
    FaceChange,
    Sending,
    changes_in,
    sending_of,
    values_of,
)
from studio.pack.wording import quoted
from studio.storage.rows import CardRow, EditRow, FaceRow, PackRow


@dataclass(frozen=True, slots=True)
class Outcome:
    label: str | None
    note: str = ""
    """What the owner should know about the other pack."""


def travel(
    session: Session, pack_id: str, way: Literal["undo", "redo"], revision: int | None = None
) -> Outcome:
    """As `editing.undo` and `editing.redo`."""
    if link := sending_of(next_step(session, pack_id, undone=way == "redo")):
        lock_both(session, link["source"], link["target"])
    else:
        lock_both(session, pack_id)
    link, note = sending_of(next_step(session, pack_id, undone=way == "redo")), ""
    # The other pack goes first, since a move that is redone has to read its rows before they leave.
    if link and revision in (None, session.get_one(PackRow, pack_id).revision):
        note = _follow(session, pack_id, link, done=link["done"] == (way == "redo"))
    return Outcome((undo if way == "undo" else redo)(session, pack_id, revision), note)


def reverse(session: Session, pack_id: str, key: str) -> Outcome:
    """As `reverse_step`."""
    if link := sending_of(session.scalar(select(EditRow).filter_by(pack_id=pack_id, key=key))):
        lock_both(session, link["source"], link["target"])
    label = reverse_step(session, pack_id, key)
    return Outcome(label, _follow(session, pack_id, link, done=not link["done"]) if link and label else "")


def _follow(session: Session, pack_id: str, link: Sending, *, done: bool) -> str:
    """Bring the other pack into line, and give what there is to say about it."""
    is_target = pack_id == link["source"]
    other = session.get(PackRow, link["target"] if is_target else link["source"])
    if other is None:
        if is_target and done:
            raise Conflict("The other pack has been deleted for ever, so there is nowhere to put them.")
        return "The other pack has been deleted for ever." if link["move"] else ""
    if is_target and done and link["made"] and other.binned_at is not None:
        restore_pack(session, other.id)
    try:
        note = _change(session, other, link, done=done)
    except Conflict as error:
        raise Conflict(f"In {quoted(other.name)}: {error}") from error
    if is_target and not done and link["made"] and _is_unused(session, other):
        bin_pack(session, other.id)
        return f"{quoted(other.name)} is empty again, and has gone to the bin."
    if link["move"] and is_target == done and other.binned_at is not None:
        return f"They went to {quoted(other.name)}, which is in the bin. {note}".rstrip()
    return note


def _change(session: Session, other: PackRow, link: Sending, *, done: bool) -> str:
    steps = [(step, each) for step, each in sending_steps(session, other.id) if each["id"] == link["id"]]
    standing, its_link = next(
        ((step, each) for step, each in reversed(steps) if not step.undone), (None, None)
    )
    is_target = other.id == link["target"]
    if steps and done == bool(its_link and its_link["done"]):
        return ""
    if standing and standing is next_step(session, other.id, undone=False):
        undo(session, other.id)
    elif any(step is next_step(session, other.id, undone=True) for step, _ in steps):
        redo(session, other.id)
    elif not is_target and not link["move"]:
        pass
    elif standing:
        return _take_back(session, other, standing, {**link, "done": done})
    elif is_target and done:
        return _bring_again(session, other, link)
    else:
        return f"{quoted(other.name)} has not changed."
    return ""


def _bring_again(session: Session, target: PackRow, link: Sending) -> str:
    """For a redo, once the target has forgotten its own step."""
    source = session.get_one(PackRow, link["source"])
    with editing(session, target.id, "") as edit:
        sent = bring(edit, source, Order(link["id"], link["faces"], link["cards"]))
        if sent.above_audience:
            raise Conflict(f"{sent.left_behind}. Nothing was changed.")
        edit.label = (
            f"{'move' if link['move'] else 'copy'} {sent.summary or 'nothing'} from {quoted(source.name)}"
        )
        edit.sending = {**link, "done": True}
    return ""


def _take_back(session: Session, pack: PackRow, step: EditRow, link: Sending) -> str:
    changes = changes_in(step)
    with editing(session, pack.id, f"take back: {step.label}") as edit:
        edit.reverses, edit.sending = step.number, link
        faces, kept_faces = _free_faces(edit, [each for each in changes if each["kind"] == "face"])
        cards, kept_cards = _free_cards(edit, [each for each in changes if each["kind"] == "card"])
        marks = (
            [] if kept_faces else _carried_marks(edit, [each for each in changes if each["kind"] == "card"])
        )
        note = [each for each in changes if each["kind"] == "pack" and each["after"] == values_of(pack)]
        Reversal(edit, []).apply([*faces, *cards, *marks, *(() if kept_cards else note)])
    if kept := kept_faces + kept_cards:
        verb = "was edited in {0}, so it stays" if kept == 1 else "were edited in {0}, so they stay"
        return f"{kept:,} {verb.format(quoted(pack.name))} there too."
    return ""


def _free_cards(edit: Edit, changes: list[CardChange]) -> tuple[list[Change], int]:
    """The arrivals and departures that can be taken back, and how many edited cards stay."""
    rows = {row.id: row for row in edit.rows(CardRow, (change["id"] for change in changes))}
    keys = card_keys_in(edit.session, edit.pack.id)
    free: list[Change] = []
    kept = 0
    for change in changes:
        row, before = rows.get(change["id"]), change["before"]
        if row and not before:
            if _is_as_it_came(row, change):
                free.append(change)
            else:
                kept += 1
        elif not row and before and not change["after"] and before["repeat_key"] not in keys:
            free.append(change)
    return free, kept


def _carried_marks(edit: Edit, changes: list[CardChange]) -> list[CardChange]:
    """What arriving faces did to the pack's own cards, where nothing has been done to those since."""
    altered = {change["id"]: change for change in changes if change["before"] and change["after"]}
    return [altered[row.id] for row in edit.rows(CardRow, altered) if _is_as_it_came(row, altered[row.id])]


def _free_faces(edit: Edit, changes: list[FaceChange]) -> tuple[list[Change], int]:
    """As `_free_cards`. A person's faces and photos stay or go together."""
    rows = {row.id: row for row in face_rows_of(edit.session, edit.pack.id)}
    pictures = pictures_in(edit.session, edit.pack.id)
    arrived = {change["id"]: change for change in changes if not change["before"]}
    edited = {
        row.person or row.id
        for row in rows.values()
        if row.id not in arrived or not _is_as_it_came(row, arrived[row.id])
    }
    here = [row for row in rows.values() if row.id in arrived]
    free: list[Change] = [arrived[row.id] for row in here if (row.person or row.id) not in edited]
    left = {each["id"]: each["before"] for each in changes if each["before"] and not each["after"]}
    back = {face_id for face_id, was in left.items() if face_id in rows or was["image"] in pictures}
    for change in changes:
        was = left.get(change["id"])
        # Where a main face is back under another id, its old spares would belong to nobody.
        if was and change["id"] not in back and (was["person"] not in back or was["person"] in rows):
            free.append(change)
    return free, sum(row.in_play and (row.person or row.id) in edited for row in here)


def _is_as_it_came(row: FaceRow | CardRow, change: FaceChange | CardChange) -> bool:
    came = change["after"]
    return came is not None and values_of(row) | {"position": came["position"]} == came


def _is_unused(session: Session, pack: PackRow) -> bool:
    """Whether the owner has done nothing in it but fill and empty it by sending."""
    own_work = select(func.count()).where(EditRow.pack_id == pack.id, EditRow.sending.is_(None))
    rows = (select(func.count()).where(table.pack_id == pack.id) for table in (FaceRow, CardRow))
    return not any(session.scalar(query) for query in (own_work, *rows))
