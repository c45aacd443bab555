"""pack.json: what it may hold, and how it becomes a `Pack`."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from marshmallow import EXCLUDE, Schema, ValidationError, fields, pre_load

from studio.errors import StudioError
from studio.pack import json_syntax, limits
from studio.pack.decoding import decode, unfenced
from studio.pack.drawing_data import is_harmless
from studio.pack.printed_words import PHRASES, only_own
from studio.pack.ratings import checked_rating
from studio.pack.text import checked, checked_words, counted, repeat_key, tidy
from studio.pack.values import Card, Face, Pack
from studio.pack.wording import listed, quoted

FORMAT = 1
MAX_JSON_BYTES = 20 * limits.MB
_MAX_PATH_CHARS = 500


@dataclass(frozen=True, slots=True)
class Manifest:
    pack: Pack
    """Each face's `image` is still the path that the file gave."""
    notes: tuple[str, ...]


class _Text(fields.Field[str]):
    default_error_messages = {"required": "is missing."}  # noqa: RUF012

    def __init__(self, most: int, *, required: bool = False) -> None:
        super().__init__(required=required)
        self.most = most

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int):
            raise ValidationError("must be text in double quotes.")
        try:
            return checked(str(value), "", self.most, required=self.required)
        except StudioError as error:
            raise ValidationError(str(error).strip()) from None


class _Path(_Text):
    """Not tidied, since a file's name may hold two spaces in a row."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        super()._deserialize(value)
        return str(value).strip()


class _Rating(_Text):
    def __init__(self) -> None:
        super().__init__(limits.MAX_TAG_CHARS)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        try:
            return checked_rating(super()._deserialize(value), "")
        except StudioError as error:
            raise ValidationError(str(error).strip()) from None


class _Words(fields.Field[tuple[str, ...]]):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> tuple[str, ...]:
        words = value.split(",", 10 * limits.MAX_TAGS) if isinstance(value, str) else value
        if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
            raise ValidationError('must be a list of words, like ["glasses", "hat"].')
        if len(words) > 10 * limits.MAX_TAGS:
            raise ValidationError(f"can have {limits.MAX_TAGS} words at most.")
        try:
            return checked_words(words)
        except StudioError as error:
            raise ValidationError(f"is over a limit. {error}") from None


class _FaceIds(fields.Field[tuple[str, ...]]):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> tuple[str, ...]:
        ids = value if isinstance(value, list) else [value]
        if len(ids) > limits.MAX_FACES or not all(type(each) in (str, int) for each in ids):
            raise ValidationError('must be a list of face ids, like ["dot", "stan"].')
        return tuple(dict.fromkeys(tidy(str(each)) for each in ids))


class _Version(_Text):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        return super()._deserialize(str(value) if isinstance(value, float) else value)


class _Marks(fields.Field[dict[str, bool]]):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> dict[str, bool]:
        if not isinstance(value, dict) or not all(isinstance(mark, bool) for mark in value.values()):
            raise ValidationError('must give true or false for each face id, like {"dot": true}.')
        return value


class _Lenient(Schema):
    """Takes keys in any case and null for "not given", and collects the keys that it does not know."""

    def __init__(self) -> None:
        super().__init__(unknown=EXCLUDE)
        self.ignored: dict[str, None] = {}

    @pre_load
    def _known_keys(self, data: Any, **kwargs: Any) -> Any:
        if not isinstance(data, dict):
            raise ValidationError("must be written in { and }.")
        known = {}
        for key, value in data.items():
            name = key if key in self.fields else key.strip().lower()
            if name not in self.fields or (name != key and name in data):
                self.ignored[key] = None
            elif value is not None:
                known[name] = value
        return known

    def read(self, data: Any, place: str) -> dict[str, Any]:
        try:
            return dict(self.load(data))
        except ValidationError as error:
            key, (problem, *_) = next(iter(error.messages_dict.items()))
            subject = place if key == "_schema" else f"“{key}” of {place}"
            raise StudioError(f"In pack.json, {subject} {problem}") from None


def _list() -> fields.Raw:
    def must_be_list(value: Any) -> None:
        if not isinstance(value, list):
            raise ValidationError("must be a list in [ and ].")

    return fields.Raw(validate=must_be_list, load_default=list)


_CREDITS: dict[str, fields.Field[Any]] = {
    "author": _Text(limits.MAX_NAME_CHARS),
    "version": _Version(limits.MAX_VERSION_CHARS),
    "licence": _Text(limits.MAX_LICENCE_CHARS),
    "cover": _FaceIds(),
}


class PackSchema(_Lenient):
    format = fields.Raw()
    id = _Text(limits.MAX_ID_CHARS)
    name = _Text(limits.MAX_NAME_CHARS, required=True)
    description = _Text(limits.MAX_DESCRIPTION_CHARS)
    content_note = _Text(limits.MAX_DESCRIPTION_CHARS)
    audience = _Rating()
    author, version, licence, license, cover, printed_words = (fields.Raw() for _ in range(6))
    faces = _list()
    cards = _list()


class FaceSchema(_Lenient):
    id = _Text(limits.MAX_ID_CHARS)
    name = _Text(limits.MAX_NAME_CHARS, required=True)
    image = _Path(_MAX_PATH_CHARS, required=True)
    bio = _Text(limits.MAX_BIO_CHARS)
    tags = _Words()
    traits = _Words()
    fully_tagged = fields.Boolean(error_messages={"invalid": "must be true or false."})
    reviewed = _Words()
    always_dealt = fields.Boolean(error_messages={"invalid": "must be true or false."})
    drawing = fields.Raw()


class CardSchema(_Lenient):
    id = _Text(limits.MAX_ID_CHARS)
    text = _Text(limits.MAX_CARD_CHARS, required=True)
    suits = _Words()
    unless = _Words()
    marks = _Marks()
    rating = _Rating()
    borrowed = fields.Boolean(error_messages={"invalid": "must be true or false."})


def load_manifest(data: bytes) -> Manifest:
    decoded = decode(data)
    document = json_syntax.parse(unfenced(decoded.text))
    _check_format(document)
    pack_schema, face_schema, card_schema = PackSchema(), FaceSchema(), CardSchema()
    top = pack_schema.read(document, "the pack")
    check_counts(len(top["faces"]), len(top["cards"]))
    face_rows = [
        face_schema.read(row, _place("face", number, row)) for number, row in enumerate(top["faces"], 1)
    ]
    card_rows = [
        card_schema.read({"text": row} if isinstance(row, str) else row, _place("card", number, row))
        for number, row in enumerate(top["cards"], 1)
    ]
    undrawn = _drop_harmful_drawings(face_rows)
    faces = tuple(Face(**row) for row in _with_ids(face_rows, "face", "name"))
    cards, repeats = _without_repeats([Card(**row) for row in _with_ids(card_rows, "card", "text")])
    cards, stray_marks = _with_known_marks(cards, faces)

    notes = list(decoded.notes)
    if repeats:
        notes.append(f"Left out {counted(len(repeats), 'repeated card')}: {listed(repeats)}.")
    if undrawn:
        notes.append(
            f"Kept the picture but not the “drawing” of {listed(undrawn)}: it is not a list of choices."
        )
    if stray_marks:
        notes.append(f"Left out {counted(stray_marks, 'mark')} for faces that are not in the pack.")
    credits = _credits(top, faces, notes)
    printed_words = _printed_words(top.get("printed_words", {}), notes)
    if ignored := list(pack_schema.ignored | face_schema.ignored | card_schema.ignored):
        notes.append(f"Ignored {counted(len(ignored), 'unknown key')} in pack.json: {listed(ignored)}.")
    pack_id = top.get("id") or _derived_id("pack", top["name"])
    pack = Pack(pack_id, top["name"], top.get("description", ""), top.get("content_note", ""), faces, cards)
    pack = replace(pack, audience=top.get("audience", ""), printed_words=printed_words, **credits)
    return Manifest(pack, tuple(notes))


def _credits(top: dict[str, Any], faces: Sequence[Face], notes: list[str]) -> dict[str, Any]:
    """Earlier releases ignored these keys, so a value that cannot be used is noted and stops nothing."""
    given, found = {"licence": top.get("license"), **top}, {}
    for key, field in _CREDITS.items():
        try:
            if given.get(key) is not None:
                found[key] = field.deserialize(given[key])
        except ValidationError as error:
            notes.append(f"Left out “{key}” in pack.json, which {error.args[0]}")
    face_ids, wanted = {face.id for face in faces}, found.get("cover", ())
    cover = tuple(each for each in wanted if each in face_ids)[: limits.MAX_COVER_FACES]
    if off_cover := [each for each in wanted if each and each not in cover]:
        rule = f"which takes the ids of up to {limits.MAX_COVER_FACES} of the pack’s faces"
        notes.append(f"Left {listed(off_cover)} off the cover, {rule}.")
    return found | {"cover": cover}


def _printed_words(given: Any, notes: list[str]) -> dict[str, str]:
    """As with the credits, what cannot be used is noted and stops nothing."""
    if not isinstance(given, dict):
        notes.append("Left out “printed_words” in pack.json, which must be written in { and }.")
        return {}
    words = {}
    for key, phrase in PHRASES.items():
        try:
            if given.get(key) is not None:
                words[key] = _Text(phrase.most).deserialize(given[key]) or ""
        except ValidationError as error:
            notes.append(f"Left out “{key}” of “printed_words” in pack.json, which {error.args[0]}")
    if unknown := [key for key in given if key not in PHRASES]:
        notes.append(f"Ignored {counted(len(unknown), 'unknown key')} in “printed_words”: {listed(unknown)}.")
    return only_own(words)


def check_counts(faces: int, cards: int) -> None:
    for number, most, noun in ((faces, limits.MAX_FACES, "faces"), (cards, limits.MAX_CARDS, "cards")):
        if number > most:
            raise StudioError(f"A pack can have {most:,} {noun} at most, and this one has {number:,}.")


def dump_manifest(pack: Pack, image_paths: Sequence[str]) -> bytes:
    """pack.json for people to read too: indented, in UTF-8, without empty optional keys."""
    position = {face.id: number for number, face in enumerate(pack.faces)}

    def marks(card: Card) -> dict[str, bool]:
        return {
            key: card.marks[key] for key in sorted(card.marks.keys() & position, key=position.__getitem__)
        }

    def filled(row: Mapping[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in row.items() if value}

    document = {
        "format": FORMAT,
        "id": pack.id,
        "name": pack.name,
        "description": pack.description,
        "content_note": pack.content_note,
        "audience": pack.audience,
        "author": pack.author,
        "version": pack.version,
        "licence": pack.licence,
        "cover": [face_id for face_id in pack.cover if face_id in position],
        "printed_words": only_own(pack.printed_words),
        "faces": [
            filled(face.to_json() | {"image": path})
            for face, path in zip(pack.faces, image_paths, strict=True)
        ],
        "cards": [filled(card.to_json() | {"marks": marks(card)}) for card in pack.cards],
    }
    return (json.dumps(filled(document), ensure_ascii=False, indent=2) + "\n").encode()


def _check_format(document: Mapping[str, Any]) -> None:
    given = next((value for key, value in document.items() if key.strip().lower() == "format"), None)
    if given is None:
        raise StudioError(f'pack.json does not give its format. Add "format": {FORMAT} at the top.')
    if isinstance(given, str) and given.strip().isdecimal() and len(given) < 10:
        given = int(given)
    is_number = type(given) is int or (type(given) is float and given.is_integer())
    if is_number and given > FORMAT:
        raise StudioError(
            "This pack was made by a newer version of Content Studio. Update the Studio to open it."
        )
    if not is_number or given != FORMAT:
        raise StudioError(f"In pack.json, “format” must be the number {FORMAT}.")


def _place(noun: str, number: int, row: Any) -> str:
    label = (row.get("name") or row.get("text")) if isinstance(row, dict) else row
    return f"{noun} {number} ({quoted(label)})" if isinstance(label, str) and label else f"{noun} {number}"


def _derived_id(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:16]


def _with_ids(rows: list[dict[str, Any]], noun: str, label_key: str) -> Iterator[dict[str, Any]]:
    """A missing id comes from the name or text, so it survives reordering the file."""
    taken: dict[str, int] = {}
    for number, row in enumerate(rows, 1):
        if (given := row.get("id")) and taken.setdefault(given, number) != number:
            raise StudioError(
                f"In pack.json, {noun}s {taken[given]} and {number} have the same id, {quoted(given)}."
            )
    latest: dict[str, str] = {}
    for number, row in enumerate(rows, 1):
        if not row.get("id"):
            label = row[label_key]
            derived = latest.get(label) or _derived_id(noun, label)
            while taken.setdefault(derived, number) != number:
                derived = _derived_id(derived)
            row["id"] = latest[label] = derived
        yield row


def _drop_harmful_drawings(rows: list[dict[str, Any]]) -> list[str]:
    """In place. Gives the names of the faces that lost theirs."""
    names = []
    for row in rows:
        if not is_harmless(drawing := row.pop("drawing", {})):
            names.append(row["name"])
        elif drawing:
            row["drawing"] = drawing
    return names


def _without_repeats(cards: list[Card]) -> tuple[tuple[Card, ...], list[str]]:
    kept: dict[str, Card] = {}
    repeats = [card.text for card in cards if kept.setdefault(repeat_key(card.text), card) is not card]
    return tuple(kept.values()), repeats


def _with_known_marks(cards: tuple[Card, ...], faces: tuple[Face, ...]) -> tuple[tuple[Card, ...], int]:
    ids = {face.id for face in faces}
    kept, strays = [], 0
    for card in cards:
        tidied = ((key if key in ids else tidy(key), mark) for key, mark in card.marks.items())
        marks = {key: mark for key, mark in tidied if key in ids}
        strays += len(card.marks) - len(marks)
        kept.append(replace(card, marks=marks))
    return tuple(kept), strays
