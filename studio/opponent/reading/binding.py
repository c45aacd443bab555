"""Ties each colour or size to the thing it describes, and decides what to do with unknown words."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from studio.opponent.reading.board import Board
from studio.opponent.reading.lexicon import VISIBLE_WORDS, Role
from studio.opponent.reading.meaning import AnyOf, Has, Meaning, Seen
from studio.opponent.reading.scanner import Item
from studio.pack.vocabulary import CATEGORIES, COLOURS, PEOPLE_TAGS, TRAITS, VEHICLE_TAGS

_HAIR_COLOURS = PEOPLE_TAGS["Hair colour"]
_HAIR = {*PEOPLE_TAGS["Hair"], *_HAIR_COLOURS, "dyed hair"} - {"bald", "balding"}
_WHISKERS = {*PEOPLE_TAGS["Facial hair"], "facial hair"}
_GARMENTS = set(PEOPLE_TAGS["Clothes"]) - {"tie", "bow tie", "scarf", "lanyard", "badge", "backpack"}
_VEHICLES = {*VEHICLE_TAGS["Kind"], "bike", "scooter"}
_HUES = {*COLOURS, "blond", "ginger", "fair", "dark", "light", "bright"}
_LIST_WORDS = (
    Role.QUALITY,
    Role.OR,
    Role.AND,
    Role.COMMA,
    Role.NOR,
    Role.BUT,
    Role.NOT,
    Role.NO,
    Role.EITHER,
)
_QUIET = (Role.FILLER, Role.BOTH)
_BREAKS = (Role.AND, Role.OR, Role.NOR, Role.BUT, Role.COMMA)
_WEARING = ("wear", "wears", "wearing", "wearin", "wore", "dressed", "clad", "in", "sporting", "rocking")
_HOLDING = Has("holding something")
_WHO = {*PEOPLE_TAGS["Person"], *CATEGORIES["car"], *_VEHICLES}
_STAND_INS = ("shirt", "shirts", "coloured hair", "colored hair")
_ARTICLES = ("a", "an", "any", "some")
# Beside bare "hair" or "on their chin", they ask how or what, and not merely whether.
_PLACING = ("hand", "hands", "fingers", "side", "sides", "combed", "brushed", "swept", "slicked", "gelled")
_SHADES = ("dark", "light", "bright")
_TINTED = ("coloured hair", "colored hair")
# Fillers beside a feature, as in "a scar on their chin", but the very point of "a double chin".
_BODY = ("face", "head", "forehead", "chin", "neck", "shoulders", "arms", "hands", "cheekbones", "expression")
# Fillers elsewhere, but before a garment they make another thing of it: "a life jacket", "a skull cap".
_COMPOUNDING = ("life", "body", "skin", "skull", "chest", "arm", "hand", "wrist", "sleeve", "team", "game")
_THINGS_HELD = frozenset(PEOPLE_TAGS["Props"])


def _tag(item: Item) -> str:
    meaning = item.meaning.parts[0] if isinstance(item.meaning, AnyOf) else item.meaning
    return meaning.word if item.role is Role.FEATURE and isinstance(meaning, Has) else ""


def _part(item: Item, quality: str) -> str:
    """The part that a quality describes when it stands beside this item: a "blond ponytail" is hair."""
    if item.role is Role.PART:
        return item.word
    tag = _tag(item)
    if tag in _HAIR or (tag in _WHISKERS and quality in _HUES):
        return "hair"
    if tag in _GARMENTS:
        return "clothes"
    return "alone" if tag in _VEHICLES else ""


class Binder:
    def __init__(self, items: list[Item], board: Board) -> None:
        self.items = list(items)
        self.board = board
        dropped = [word for item in items for word in item.dropped]
        self.ignored = [item.text for item in items if item.loosely] + dropped
        self.stretched = False
        """Whether a feature rests on a vague phrase, such as "on their chin"."""
        self.unknown = [item.text for item in items if item.role is Role.UNKNOWN] + dropped

    def _from(self, at: int, step: int, over: tuple[Role, ...]) -> int | None:
        """The nearest item in one direction that is not quiet and not among `over`."""
        at += step
        while 0 <= at < len(self.items) and self.items[at].role in _QUIET + over:
            at += step
        return at if 0 <= at < len(self.items) else None

    def _owners(self, at: int) -> Iterator[tuple[int, bool]]:
        """What a quality might describe, likeliest first, and whether it stands right before that."""
        items = self.items
        after = self._from(at, 1, (Role.QUALITY,))
        if after is not None and not any(item.text in ("on", "a") for item in items[at:after]):
            yield after, True
        before = self._from(at, -1, (*_LIST_WORDS, Role.CLAUSE))
        described = before is not None and before > 0 and items[before - 1].role is Role.QUALITY
        joined = before is not None and items[before + 1].role in _BREAKS
        later = self._from(at, 1, _LIST_WORDS)
        if before is not None and not described and not joined:
            yield before, False
        if later is not None and not self._is_worn(at, strictly=True):
            yield later, False
        if before is not None and items[before + 1].role is Role.OR and _tag(items[before]) in _HAIR_COLOURS:
            yield before, False
        for other in (*range(at - 1, -1, -1), *range(at + 1, len(items))):
            between = {item.role for item in items[min(at, other) : max(at, other)]}
            # "Blue eyes or brown" goes on about eyes; "big wheels and small" does not.
            continues = not joined or between.isdisjoint((Role.AND, Role.BUT, Role.CLAUSE, Role.VERB))
            continues &= items[at].word in _HUES or not joined
            continues &= other < at or items[other].word != "background"
            if items[other].role is Role.PART and not self._is_worn(at) and continues:
                yield other, False

    def _is_worn(self, at: int, *, strictly: bool = False) -> bool:
        if [item.text for item in self.items[at + 1 :]] in (["on"], ["on", ","]):
            return True
        before = self._from(at, -1, _LIST_WORDS)
        if before is None or self.items[before].text not in _WEARING:
            return False
        later = self._from(at, 1, _LIST_WORDS)
        return not strictly or later is None or self.items[later].role is not Role.FEATURE

    def _bind(self, at: int, used: set[int]) -> Meaning | None:
        quality = self.items[at]
        described = self.board.lexicon.described
        for index, adjacent in self._owners(at):
            owner = self.items[index]
            if (free := f"{quality.word} {_tag(owner) or owner.word}") in self.board.free_tags:
                used.add(index)
                return Has(free)
            meaning = described.get((quality.word, _part(owner, quality.word)))
            if meaning:
                # People say "a red shirt" of any red top.
                if owner.role is Role.PART or owner.text in _STAND_INS:
                    used.add(index)
                return meaning
            is_thing = owner.role in (Role.FEATURE, Role.PART) and _tag(owner) not in _WHO
            listed = any(item.role in _BREAKS for item in self.items[min(at, index) : max(at, index)])
            if not is_thing or (listed and (owner.role is Role.PART or quality.word not in COLOURS)):
                continue
            if owner.role is Role.FEATURE and not self._is_noun(index):
                continue
            if owner.role is Role.FEATURE and quality.word not in _HUES and adjacent:
                self.ignored.append(quality.text)
                return None
            if (
                listed
                and index > at
                and not any(item.role is Role.QUALITY for item in self.items[at + 1 : index])
            ):
                continue
            if owner.role is Role.PART:
                used.add(index)
            countable = owner.role is Role.FEATURE or owner.word == "background"
            return Seen(_with(f"{quality.text} {owner.text}", countable=countable))
        part = "clothes" if self._is_worn(at) and self.board.subject != "vehicles" else "alone"
        meaning = described.get((quality.word, part))
        if not meaning and quality.text == "little" and self._from(at, 1, ()) is not None:
            return None
        return meaning or Seen(f"looking {quality.text}")

    def _is_noun(self, at: int) -> bool:
        """Whether a colour beside it could be its own: a "hat" can be green, but "smiling" cannot."""
        item = self.items[at]
        adjective = item.text.endswith(
            ("ing", "ed", "bald", "old", "young", "shiny", "dirty", "rusty", "electric")
        )
        return not adjective and _tag(item) not in (
            *VEHICLE_TAGS["Build"],
            "dented",
            "dirty",
            "rusty",
            "shiny",
        )

    def _bind_qualities(self) -> None:
        used: set[int] = set()
        bound = {at: self._bind(at, used) for at, item in enumerate(self.items) if item.role is Role.QUALITY}
        for at, meaning in bound.items():
            self.items[at] = replace(
                self.items[at], role=Role.FEATURE if meaning else Role.FILLER, meaning=meaning
            )
        for at in used:
            self.items[at] = replace(self.items[at], role=Role.FILLER)

    def _drop_shades(self) -> None:
        """ "Pale blue" is one colour."""
        for at, (item, following) in enumerate(pairwise(self.items)):
            both = item.role is following.role is Role.QUALITY
            if both and item.word in _SHADES and following.word in _HUES:
                self.items[at] = replace(item, role=Role.FILLER)

    def _drop_flourishes(self) -> None:
        """ "A cheeky wink" and "a fancy hat" ask nothing about character."""
        for at, (item, following) in enumerate(pairwise(self.items)):
            if _tag(item) in TRAITS and _tag(following) not in ("", *TRAITS, *_WHO):
                self.items[at] = replace(item, role=Role.FILLER, meaning=None)
                self.ignored.append(item.text)

    def _note_compounds(self) -> None:
        """ "A life jacket" is more than a jacket, and "a dinner jacket" has no dinner in it."""
        for article, first, head in zip(self.items, self.items[1:], self.items[2:], strict=False):
            if article.text in _ARTICLES and _tag(head) in VISIBLE_WORDS - _THINGS_HELD - _WHO:
                tag = _tag(first)
                is_thing = tag in _THINGS_HELD or (tag and tag not in VISIBLE_WORDS and tag not in TRAITS)
                self.stretched |= bool(is_thing) or first.text in _COMPOUNDING

    def _stretch(self, at: int) -> list[Item]:
        """The other items between the same two joining words."""
        breaks = [index for index, item in enumerate(self.items) if item.role in _BREAKS]
        start = max((index for index in breaks if index < at), default=-1) + 1
        end = min((index for index in breaks if index > at), default=len(self.items))
        return self.items[start:at] + self.items[at + 1 : end]

    def _settle_weak(self) -> None:
        for at, item in enumerate(self.items):
            if item.role not in (Role.WEAK, Role.PART) and item.meaning != _HOLDING:
                continue
            unsure = item.role is Role.PART and any(other.role is Role.UNKNOWN for other in self._stretch(at))
            exact = any(other.role is Role.FEATURE and _tag(other) not in _WHO for other in self._stretch(at))
            before = self._from(at, -1, ())
            if item.word == "background":
                self.items[at] = replace(item, role=Role.UNKNOWN)
                self.unknown.append(item.text)
            elif exact and (before is None or self.items[before].role is not Role.NO):
                self.items[at] = replace(item, role=Role.VERB if item.meaning == _HOLDING else Role.FILLER)
            elif item.meaning and not unsure:
                self.items[at] = replace(item, role=Role.FEATURE)
                self.stretched |= any(other.text in _PLACING for other in self._stretch(at))
            else:
                self.items[at] = replace(item, role=Role.UNKNOWN)

    def _settle_unknown(self, start: int, end: int) -> None:
        """A run of unknown words is something to look for, or else is reported as ignored."""
        items = self.items
        text = " ".join(item.text for item in items[start:end])
        before = self._from(start, -1, (Role.NOT, Role.NO))
        owner = items[before] if before is not None else Item(Role.CLAUSE, "")
        article = next((item.text for item in items[start - 1 : start] if item.text in _ARTICLES), "")
        following = items[end] if end < len(items) else Item(Role.COMMA, ",")
        noun = f"{text} {following.text}" if following.text in _BODY else text
        thing = f"{article} {noun}" if article in ("a", "an") else noun
        alone = not any(other.role in (Role.FEATURE, Role.NAME) for other in self._stretch(start))
        meaning: Meaning | None = None
        if following.text in ("style", "looking", "shaped", "type") and not alone:
            meaning = None
        elif following.text in _TINTED:
            meaning = Seen(f"with {text} {following.text}")  # "Toffee-coloured hair" need not be dyed.
            items[end] = replace(following, role=Role.FILLER)
        elif owner.meaning == _HOLDING:
            meaning = Seen(f"holding {thing}")
        elif following.role is Role.FEATURE and self._is_noun(end) and (article or owner.role is Role.VERB):
            meaning = Seen(_with(f"{text} {following.text}", countable=bool(article)))
        elif owner.text in _WEARING and owner.text != "in":
            meaning = Seen(f"wearing {thing}")
        elif owner.role in (Role.VERB, Role.WITH) and (alone or (article and owner.text != "in")):
            meaning = Seen(f"with {thing}")
        elif alone and owner.role is not Role.COMMA:
            meaning = Seen(f"looking like {thing}" if article else f"looking {thing}")
        elif (
            items[0].role is Role.CLAUSE
            and before == start - 1
            and start > 1
            and items[start - 2].text in ("their", "his", "her", "its")
        ):
            meaning = Seen(f"with {owner.text} {text}") if following.role in _BREAKS else None
        for at in range(start, end):
            items[at] = replace(items[at], role=Role.FILLER)
        if meaning:
            items[start] = Item(Role.FEATURE, text, meaning=meaning)
        else:
            self.ignored.append(text)

    def bound(self) -> list[Item]:
        """The items with nothing left but features, names and grammar."""
        self._note_compounds()
        self._drop_shades()
        self._drop_flourishes()
        self._bind_qualities()
        self._settle_weak()
        at = 0
        while at < len(self.items):
            end = at
            following: int | None = at
            while following is not None and self.items[following].role is Role.UNKNOWN:
                end = following + 1
                following = self._from(following, 1, ())
            if end > at:
                self._settle_unknown(at, end)
            at = max(end, at + 1)
        return self.items


def _with(thing: str, *, countable: bool) -> str:
    if not countable or thing.endswith("s"):
        return f"with {thing}"
    return f"with {'an' if thing[0] in 'aeiou' else 'a'} {thing}"
