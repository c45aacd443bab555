"""Between a pack's rows and its `Pack` value."""

from typing import Any, cast

from sqlalchemy import select
from sqlalchemy.orm import Session

from studio.errors import NotFound
from studio.library.editing import Edit, Item, in_pack
from studio.library.forgetting import SETTLED, forget_lessons_of
from studio.pack.text import repeat_key
from studio.pack.values import Card, Face, Pack
from studio.storage.card_values import card_of as card_of
from studio.storage.rows import CardRow, FaceRow, PackRow
from studio.storage.rows.base import Json

DETAILS = ("name", "description", "content_note", "audience", "author", "version", "licence")
"""The texts that describe a whole pack."""
_PICTURE = ("image", "photo", "source", "drawing")


def details_of(pack: Pack | PackRow) -> Json:
    return {name: getattr(pack, name) for name in DETAILS}


def face_columns(face: Face) -> Json:
    return {name: value for name, value in face.to_json().items() if name != "id"}


def card_columns(card: Card) -> Json:
    columns = {name: value for name, value in card.to_json().items() if name != "id"}
    return columns | {"marks": dict(card.marks), "repeat_key": repeat_key(card.text)} | SETTLED


def face_of(row: FaceRow) -> Face:
    words = tuple(row.tags), tuple(row.traits)
    checks = row.fully_tagged, tuple(row.reviewed)
    return Face(
        row.id,
        row.name,
        row.image,
        row.bio,
        *words,
        *checks,
        always_dealt=row.always_dealt,
        drawing=row.drawing,
    )


def rows_of(session: Session, table: type[Item], pack_id: str) -> list[Item]:
    return list(session.scalars(select(table).where(in_pack(table, pack_id)).order_by(table.position)))


def face_rows_of(session: Session, pack_id: str) -> list[FaceRow]:
    """Unlike `rows_of`, with spare photos and people who were left out."""
    return list(session.scalars(select(FaceRow).filter_by(pack_id=pack_id).order_by(FaceRow.position)))


def _plain_rows(session: Session, table: type[Item], pack_id: str) -> list[Item]:
    """The same attributes, read-only, without the cost of the session tracking each row."""
    query = select(*table.__table__.columns).where(in_pack(table, pack_id)).order_by(table.position)
    return cast(list[Item], session.execute(query).all())


def load_pack(session: Session, pack_id: str) -> Pack:
    row = session.get(PackRow, pack_id)
    if row is None:
        raise NotFound("That pack no longer exists.")
    faces = tuple(map(face_of, _plain_rows(session, FaceRow, pack_id)))
    face_ids = {face.id for face in faces}
    cards = tuple(card_of(card, face_ids) for card in _plain_rows(session, CardRow, pack_id))
    cover = tuple(face_id for face_id in row.cover if face_id in face_ids)
    words = dict(row.printed_words)
    return Pack(row.id, faces=faces, cards=cards, cover=cover, printed_words=words, **details_of(row))


def replace_contents(edit: Edit, pack: Pack) -> None:
    """Make the edited pack equal to a value. A face whose tile is unchanged keeps its source photo.

    A face that stays keeps its spare photos, and people who were left out stay so.
    """
    chosen = {"cover": list(pack.cover), "printed_words": dict(pack.printed_words)}
    edit.change(edit.pack, details_of(pack) | chosen)
    faces = {face.id: face_columns(face) | {"in_play": True} for face in pack.faces}
    rows = face_rows_of(edit.session, edit.pack.id)
    _swap_back(edit, rows, {face.id: face.image for face in pack.faces})
    going = {row.person or row.id for row in rows if row.in_play}
    going -= {row.person or row.id for row in rows if row.in_play and row.id in faces}
    old_faces = {row.id: row for row in rows if row.id in faces or row.in_play or row.person in going}
    for face_id, columns in faces.items():
        if face_id not in old_faces or old_faces[face_id].image != columns["image"]:
            columns.update(photo=None, source=None)
        if face_id in old_faces and not old_faces[face_id].in_play:
            columns.update(person=None)
    forget_lessons_of(edit, [row for row in rows if row.id in faces and _is_another(row, faces[row.id])])
    _replace_rows(edit, FaceRow, old_faces, faces)
    old_cards = {row.id: row for row in rows_of(edit.session, CardRow, edit.pack.id)}
    _replace_rows(edit, CardRow, old_cards, {card.id: card_columns(card) for card in pack.cards})


def _is_another(row: FaceRow, columns: Json) -> bool:
    """A new picture is of someone else if the name is new too, or if the face had been given to someone."""
    return row.image != columns["image"] and (row.name != columns["name"] or row.renewed_at is not None)


def _swap_back(edit: Edit, rows: list[FaceRow], tiles: dict[str, str]) -> None:
    """A face whose wanted tile is now another of that person's photos trades with it, so neither is lost."""
    holders = {(row.person or row.id, row.image): row for row in rows}
    for row in rows:
        person = row.person or row.id
        holder = holders.get((person, tiles.get(row.id, row.image)), row)
        if holder.image != row.image and tiles.get(holder.id) != holder.image:
            pictures = [{key: getattr(it, key) for key in _PICTURE} for it in (holder, row)]
            for each, picture in zip((row, holder), pictures, strict=True):
                edit.change(each, picture)
                holders[person, each.image] = each


def _replace_rows(edit: Edit, table: type[Item], old: dict[str, Item], new: dict[str, Any]) -> None:
    for row_id, row in old.items():
        if row_id not in new:
            edit.remove(row)
    for position, (row_id, columns) in enumerate(new.items(), start=1):
        if row_id in old:
            edit.change(old[row_id], columns | {"position": position})
        else:
            edit.add(table(id=row_id, position=position, **columns))
