"""A pack as the editor's script holds it: whole, or as what changed since a revision."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from flask import g, has_request_context, render_template, request
from sqlalchemy import event, select
from sqlalchemy.orm import Session

from studio.library.contents import details_of
from studio.library.editing import history, touched_since
from studio.library.faces import PLACEHOLDER
from studio.library.packs import find_pack, readiness_of
from studio.pack.readiness import Readiness
from studio.pack.votes import place_of, votes_for
from studio.storage.rows import CardRow, EditRow, FaceRow, PackRow
from studio.storage.rows.base import Json
from studio.web.services import services


def editor_state(session: Session, pack: PackRow, since: int | None = None) -> Json:
    touched = None if since is None else touched_since(pack, since)
    readiness = readiness_of(session, pack.id)
    state: Json = {
        "revision": pack.revision,
        "whole": touched is None,
        "details": {
            "slug": pack.slug,
            **details_of(pack),
            "cover": pack.cover,
            "printed_words": pack.printed_words,
        },
        "readiness": _readiness(readiness) | {"with_every_card": _readiness(readiness.with_every_card)},
        "history": asdict(history(session, pack.id)),
    }
    for kind, table in (("face", FaceRow), ("card", CardRow)):
        columns = [
            column for column in table.__table__.columns if column.key not in ("pack_id", "repeat_key")
        ]
        query = select(*columns).where(table.pack_id == pack.id)
        ids = [row_id for each, row_id in touched or () if each == kind]
        rows = session.execute(query if touched is None else query.where(table.id.in_(ids))).mappings()
        # An id that stays null was deleted.
        state[f"{kind}s"] = dict.fromkeys(ids) | {row["id"]: dict(row) for row in rows}
    _add_votes(state)
    faces = state["faces"]
    # A row is null in the list that it is not in, since it may just have left that one.
    for name, in_play in (("faces", True), ("spares", False)):
        placed = {key: row if row and row["in_play"] is in_play else None for key, row in faces.items()}
        state[name] = placed if touched is not None else {key: row for key, row in placed.items() if row}
    return state


def _add_votes(state: Json) -> None:
    for face in filter(None, state["faces"].values()):
        if place := place_of(face["image"]):
            face["cast_place"] = place
    for card in filter(None, state["cards"].values()):
        words = tuple(card["suits"]), tuple(card["unless"])
        if card["suits"] and (votes := votes_for(card["id"], card["text"], *words)):
            card["votes"] = {name: getattr(votes, name) for name in ("cast", "fits", "suits", "unless")}


def _readiness(ready: Readiness) -> Json:
    return {name: getattr(ready, name) for name in ("faces", "cards", "cards_left", "playable", "missing")}


def pack_id_of(slug: str) -> str:
    """For heavy work, which opens its own transaction later."""
    with services().db.read() as session:
        return find_pack(session, slug).id


@contextmanager
def writing(slug: str) -> Iterator[tuple[Session, str]]:
    """A transaction, and the id of the pack to change in it."""
    with services().db.write() as session:
        yield session, find_pack(session, slug).id


@event.listens_for(EditRow, "after_insert")
def _note_step(_mapper: object, _connection: object, step: EditRow) -> None:
    """The pack's latest step may be another tab's by the time of the reply, so a request notes its own."""
    if has_request_context():
        g.undo_step = step.key


def editor_reply(slug: str, **result: Any) -> Json:
    """The answer to an editor's request, after the commit. The script sends its revision as `since`.

    If the request made an undo step, `step` is its key.
    """
    with services().db.read() as session:
        state = editor_state(session, find_pack(session, slug), request.args.get("since", type=int))
    made = {"step": g.undo_step} if "undo_step" in g else {}
    return {"pack": state, **made, **result}


def editor_page(template: str, slug: str, **context: Any) -> str:
    """Render a template that extends editor/shell.html."""
    with services().db.read() as session:
        pack = find_pack(session, slug)
        state = editor_state(session, pack)
    return render_template(template, pack=pack, state=state, placeholder_name=PLACEHOLDER.pattern, **context)
