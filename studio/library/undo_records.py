"""What an undo step holds: each row that it changed, as it was before and after."""

from typing import Any, Literal, TypedDict, cast

from sqlalchemy import Column, ColumnDefault
from sqlalchemy.orm.attributes import instance_state

from studio.storage.rows import CardRow, EditRow, FaceRow, PackRow
from studio.storage.rows.base import Json

Kind = Literal["pack", "face", "card"]
Editable = PackRow | FaceRow | CardRow


class PackState(TypedDict):
    """The columns of a pack that an edit can change."""

    name: str
    description: str
    content_note: str
    audience: str
    author: str
    version: str
    licence: str
    cover: list[str]
    printed_words: dict[str, str]
    bundled_digest: str | None


class FaceState(TypedDict):
    position: int
    name: str
    image: str
    bio: str
    tags: list[str]
    traits: list[str]
    fully_tagged: bool
    reviewed: list[str]
    always_dealt: bool
    photo: str | None
    source: Json | None
    person: str | None
    in_play: bool
    apart: list[str]
    drawing: Json | None
    renewed_at: float | None


class CardState(TypedDict):
    position: int
    text: str
    repeat_key: str
    suits: list[str]
    unless: list[str]
    marks: dict[str, bool]
    rating: str
    borrowed: bool
    fitted_text: str | None
    in_doubt: bool


class LessonState(TypedDict):
    question_key: str
    face_id: str
    question: str
    yes: float
    no: float


class PackChange(TypedDict):
    kind: Literal["pack"]
    id: str
    before: PackState
    after: PackState


class FaceChange(TypedDict):
    """A side is `None` where the face did not exist."""

    kind: Literal["face"]
    id: str
    before: FaceState | None
    after: FaceState | None


class CardChange(TypedDict):
    kind: Literal["card"]
    id: str
    before: CardState | None
    after: CardState | None


class LessonChange(TypedDict):
    """A lesson that an edit cleared or moved. `lessons` applies these."""

    kind: Literal["lesson"]
    id: str
    before: LessonState | None
    after: LessonState | None


Change = PackChange | FaceChange | CardChange | LessonChange
State = PackState | FaceState | CardState

TABLES: dict[Kind, type[Editable]] = {"pack": PackRow, "face": FaceRow, "card": CardRow}
_MAPPED = {kind: table.__mapper__.columns for kind, table in TABLES.items()}
KINDS = {table: kind for kind, table in TABLES.items()}
COLUMNS: dict[Kind, tuple[str, ...]] = {
    "pack": tuple(PackState.__annotations__),
    "face": tuple(column.key for column in FaceRow.__table__.columns if not column.primary_key),
    "card": tuple(column.key for column in CardRow.__table__.columns if not column.primary_key),
}


class Sending(TypedDict):
    """What a step holds if it is one pack's half of a copy or a move. Both halves hold the same."""

    id: str
    source: str
    target: str
    faces: list[str]
    cards: list[str]
    """Their ids in the source."""
    move: bool
    made: bool
    """Whether the target was made for it."""
    done: bool
    """False in a step that takes it back."""


def sending_of(step: EditRow | None) -> Sending | None:
    return cast(Sending | None, step and step.sending)


def changes_in(step: EditRow) -> list[Change]:
    """A step's changes, in order. A column that is newer than the step has its default."""
    return [
        each
        if each["kind"] == "lesson"
        else change_of(each["kind"], each["id"], each["before"], each["after"])
        for each in step.changes
    ]


def change_of(kind: Kind, row_id: str, before: Json | None, after: Json | None) -> Change:
    sides = {"before": before and _complete(kind, before), "after": after and _complete(kind, after)}
    return cast(Change, {"kind": kind, "id": row_id, **sides})


def netted(changes: list[Change]) -> list[Change]:
    """One change for each row, from before its first to after its last. One that came to nothing goes."""
    net: dict[tuple[str, str], Change] = {}
    for change in changes:
        first = net.setdefault((change["kind"], change["id"]), change)
        net[change["kind"], change["id"]] = cast(Change, {**change, "before": first["before"]})
    return [change for change in net.values() if change["before"] != change["after"]]


def is_spare(state: FaceState) -> bool:
    return bool(state["person"]) and not state["in_play"]


def face_state(row: FaceRow) -> FaceState:
    return cast(FaceState, values_of(row))


def values_of(row: Editable) -> Json:
    """The columns that an edit can change. One that a new row was not given has its default."""
    kind, state = KINDS[type(row)], instance_state(row)
    if not state.has_identity:
        return _complete(kind, state.dict)
    return {name: getattr(row, name) for name in COLUMNS[kind]}


def _complete(kind: Kind, values: Json) -> Json:
    columns = _MAPPED[kind]
    return {name: values[name] if name in values else _default(columns[name]) for name in COLUMNS[kind]}


def _default(column: Column[Any]) -> Any:
    """A column that is added to these tables must be nullable, or have a `default=`."""
    if not isinstance(default := column.default, ColumnDefault):
        return None
    return default.arg(None) if default.is_callable else default.arg
