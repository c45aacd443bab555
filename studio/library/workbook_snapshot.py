"""A pack as a workbook is compared with it."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from studio.library.contents import load_pack
from studio.library.undo_records import changes_in, netted
from studio.pack.values import Pack
from studio.pack.workbooks.earlier_updates import CellChange, Update
from studio.pack.workbooks.layout import CARDS, LAYOUTS
from studio.storage.rows import CardRow, EditRow, PackRow

FROM_A_WORKBOOK = "update from a workbook"
"""The label of an update's undo step."""
_REMEMBERED = 10


@dataclass(frozen=True, slots=True)
class Snapshot:
    pack: Pack
    fitted: dict[str, str]
    """By id, the earlier text that a card's fits were made for."""
    revision: int
    earlier: list[Update]
    """What the latest workbooks did to the pack, oldest first."""


def snapshot_of(session: Session, pack_id: str, *, with_earlier: bool = True) -> Snapshot:
    """Earlier updates are slow to read, and matter only to a file that has the hidden record."""
    # The revision is read first, so that it is never newer than the rows.
    revision = session.get_one(PackRow, pack_id).revision
    earlier = select(CardRow.id, CardRow.fitted_text).filter_by(pack_id=pack_id)
    fitted = {
        key: text for key, text in session.execute(earlier.where(CardRow.fitted_text.is_not(None))) if text
    }
    steps = select(EditRow).filter_by(pack_id=pack_id, label=FROM_A_WORKBOOK, undone=False)
    steps = steps.order_by(EditRow.number.desc()).limit(_REMEMBERED)
    latest = session.scalars(steps).all() if with_earlier else []
    return Snapshot(load_pack(session, pack_id), fitted, revision, list(map(_update_in, reversed(latest))))


def _update_in(step: EditRow) -> Update:
    changed: list[CellChange] = []
    added = {}
    for change in netted(changes_in(step)):
        if (change["kind"] == "card" or change["kind"] == "face") and change["after"]:
            layout = LAYOUTS[change["kind"]]
            after = layout.cells_from(change["after"])
            before = layout.cells_from(change["before"]) if change["before"] else {}
            keys = layout.differing(before, after)
            changed += (CellChange(layout.kind, change["id"], key, before[key], after[key]) for key in keys)
            if not before and layout is CARDS:
                added[change["id"]] = after
    return Update(changed, added)
