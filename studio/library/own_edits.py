"""What the owner has changed in a pack since it was made, imported or reset."""

from dataclasses import replace
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from studio.library.changes import Changes, compare
from studio.library.contents import DETAILS, card_of, face_of
from studio.library.reversing import steps_of
from studio.library.undo_records import changes_in, netted
from studio.pack.values import Pack
from studio.storage.rows import CardRow, EditRow, FaceRow

FROM_A_FILE = "update from a file"
RESET = "reset to the original"
NEW_ORIGINAL = "update to the new original"
ARRIVALS = (FROM_A_FILE, RESET, NEW_ORIGINAL)
"""The labels of the steps that replace the whole pack with someone else's."""


def own_edits(session: Session, pack: Pack) -> Changes:
    """`pack` is as it is stored now. Edits that are older than its undo history are not seen."""
    arrivals = select(func.max(EditRow.number)).where(EditRow.pack_id == pack.id, EditRow.label.in_(ARRIVALS))
    arrived = session.scalar(arrivals.where(~EditRow.undone)) or 0
    steps = steps_of(session, pack.id, EditRow.number > arrived, ~EditRow.undone)
    earlier: dict[str, dict[str, Any]] = {"pack": {}, "face": {}, "card": {}}
    for change in netted([change for step in steps for change in changes_in(step)]):
        earlier.get(change["kind"], {})[change["id"]] = change["before"]

    faces = [face for face in pack.faces if face.id not in earlier["face"]]
    faces += [
        face_of(FaceRow(id=key, **row)) for key, row in earlier["face"].items() if row and row["in_play"]
    ]
    face_ids = {face.id for face in faces}
    cards = [card for card in pack.cards if card.id not in earlier["card"]]
    cards += [card_of(CardRow(id=key, **row), face_ids) for key, row in earlier["card"].items() if row]
    before = replace(pack, faces=tuple(faces), cards=tuple(cards))
    if details := earlier["pack"].get(pack.id):
        texts = {key: details[key] for key in (*DETAILS, "printed_words")}
        before = replace(before, cover=tuple(details["cover"]), **texts)
    return compare(before, pack)
