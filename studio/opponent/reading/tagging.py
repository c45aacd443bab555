"""Stage 4: says a thing in a board's tags, for faces with no description. The rest is left as `Seen`."""

from studio.opponent.reading.board import Board
from studio.opponent.reading.labels import with_article
from studio.opponent.reading.lexicon import VISIBLE_WORDS, Lexicon
from studio.opponent.reading.meaning import Has, Meaning, Named, Seen, Thing, all_of, any_of
from studio.pack.vocabulary import COLOURS, TRAITS

_VERBS = {"worn": "wearing", "hand": "holding"}
_SHADES = frozenset({"dark", "light", "bright"})


def by_homeland(thing: Thing, board: Board) -> Meaning:
    """A country or a region becomes the faces whose bios place them there."""
    words = board.lexicon
    if not words.is_a(thing.kind, "world") or thing.qualities or thing.places or board.homelands is None:
        return thing
    ids = frozenset(face for face, country in board.homelands.items() if words.is_a(country, thing.kind))
    is_a_sort = thing.kind.endswith(("country", "speaking", "landlocked"))
    sort = with_article(f"{thing.kind.removesuffix(' country')} country")
    return Named(f"comes from {sort if is_a_sort else thing.kind.title()}", ids)


def in_tags(thing: Thing, board: Board) -> Meaning:
    words = board.lexicon
    unplaced = Thing(thing.kind, thing.qualities)
    if thing.qualities and (own := [tag for tag, each in board.own_things.items() if each == unplaced]):
        return any_of(map(Has, own))
    qualities = thing.qualities
    if any(words.implied(each).intersection(COLOURS) for each in qualities - _SHADES):
        qualities -= _SHADES  # "Pale blue" is blue.
    usual = words.usual(thing.kind) | ({"worn"} if thing.kind == "item" and qualities else set())
    places = thing.places.difference(*map(words.broader, usual - {"worn"})) - usual  # A roof is on top.
    parts = [_described(each, thing.kind, words) for each in sorted(qualities) + sorted(places)]
    if not parts or not (thing.kind in words.parts or thing.kind in ("item", "vehicle")):
        parts = [*_kind(thing.kind, board), *parts]
    return all_of(part or Seen(_sought(thing, words)) for part in parts)


def _described(word: str, kind: str, words: Lexicon) -> Meaning | None:
    """The tags for one quality or place of a kind: a blond ponytail is blond hair."""
    is_part = kind in words.parts and kind != "upper garment"
    kinds = [kind] if is_part else sorted(words.broader(kind) - {"item"} | {kind})
    shades = [word, *sorted(words.implied(word).intersection(COLOURS))]
    return next(filter(None, (words.described.get((each, one)) for each in shades for one in kinds)), None)


def _kind(kind: str, board: Board) -> list[Meaning | None]:
    """Tags that must all hold, with `None` for whatever they leave unsaid."""
    words = board.lexicon
    if kind in VISIBLE_WORDS or kind in TRAITS:
        return [Has(kind)]
    exact = [tag for tag, each in board.own_things.items() if words.is_a(each.kind, kind)]
    own = [] if kind in words.parts else list(map(Has, exact))
    if usual := words.described.get(("any", kind)):
        return [any_of([*own, usual])]
    narrower = [Has(tag) for tag in sorted(VISIBLE_WORDS) if kind in words.kinds.get(tag, ())]
    if own or narrower:
        return [any_of([*own, *narrower])]
    if broader := words.broader(kind) & VISIBLE_WORDS:
        nearest = max(sorted(broader), key=lambda tag: len(words.broader(tag)))
        return [Has(kind)] if _is_itemised(nearest, board) else [Has(nearest), None]
    return [Has(kind) if words.is_a(kind, "item") else None]


def _is_itemised(category: str, board: Board) -> bool:
    """Whether every face with an instrument says which, so that the others have no violin."""
    exact = {tag for tag, each in board.own_things.items() if board.lexicon.is_a(each.kind, category)}
    return bool(exact) and all(exact.intersection(face.tags) for face in board.faces if category in face.tags)


def _sought(thing: Thing, words: Lexicon) -> str:
    """The player's own words, as the end of a caption."""
    said = thing.said or thing.kind
    said = said.replace("anything", "something") if thing.qualities else said
    if words.is_a(thing.kind, "mood", "chubby", "muscular", "world"):
        return f"looking {said}"
    counted = thing.kind not in ("item", "hair", "paint") and not said.endswith("s")
    verb = "who is" if words.is_a(thing.kind, "person") else _VERBS.get(min(thing.places, default=""), "with")
    return f"{verb} {with_article(said) if counted else said}"
