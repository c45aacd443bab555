"""What words and phrases mean, on people and on vehicles. The words themselves are in data/."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache

from studio.opponent.reading.meaning import Has, Meaning, Not, Thing, all_of, any_of
from studio.opponent.reading.phrases import Phrases, data_lines, expanded
from studio.opponent.reading.words import singular, stem
from studio.pack.vocabulary import CATEGORIES, COLOURS, PEOPLE_TAGS, TRAITS, VEHICLE_TAGS, with_categories

PEOPLE_WORDS = with_categories(tag for tags in PEOPLE_TAGS.values() for tag in tags)
VEHICLE_WORDS = with_categories(tag for tags in VEHICLE_TAGS.values() for tag in tags)
VISIBLE_WORDS = PEOPLE_WORDS | VEHICLE_WORDS | frozenset(CATEGORIES)

# Where two files disagree about a word, the later one wins.
_PEOPLE = ["people", "world", "things"]
SUBJECTS = {"people": _PEOPLE, "vehicles": [*_PEOPLE, "vehicles"], "unknown": ["vehicles", *_PEOPLE]}


class Role(StrEnum):
    FEATURE = "feature"
    WEAK = "weak"
    """A kind only where nothing more exact is beside it: "something", "drinking"."""
    KIND = "kind"
    """A kind of thing, such as "guitar"."""
    QUALITY = "quality"
    """Waits for a part to describe: "red", "long"."""
    PART = "part"
    """Waits to be described: "hair", "tyres"."""
    PLACE = "place"
    """Says where a thing is: "holding", "behind"."""
    NAME = "name"
    UNKNOWN = "unknown"
    # The rest are grammar, explained in data/grammar.txt.
    FILLER = "filler"
    CLAUSE = "clause"
    VERB = "verb"
    WITH = "with"
    AT = "at"
    NOT = "not"
    NO = "no"
    AND = "and"
    BUT = "but"
    OR = "or"
    NOR = "nor"
    EITHER = "either"
    BOTH = "both"
    COMMA = "comma"
    EXAMPLE = "example"
    HABIT = "habit"


@dataclass(frozen=True, slots=True)
class Entry:
    role: Role
    word: str = ""
    """The standard word for a quality, a part or a kind."""
    meaning: Meaning | None = None


JOINERS = (Role.NOR, Role.OR, Role.BUT, Role.AND, Role.COMMA)
"""Where several stand together, the first of these counts."""
_HUES = frozenset({*COLOURS, "blond", "ginger", "dark", "light", "bright"})
_UNKNOWN = Entry(Role.UNKNOWN)
_SKIPPABLE = (Role.FILLER, Role.CLAUSE, Role.VERB, Role.WITH, Role.AT, Role.NOT)


@dataclass(eq=False)
class Lexicon:
    phrases: Phrases[Entry] = field(default_factory=Phrases)
    described: dict[tuple[str, str], Meaning] = field(default_factory=dict)
    """The shared tags for a (quality or place, kind)."""
    skippable: set[str] = field(default_factory=set)
    """Words that may come in the middle of a phrase."""
    spellings: dict[str, None] = field(default_factory=dict)
    """Every word, tags first, which is the order in which a typo prefers them."""
    singulars: set[str] = field(default_factory=set)
    by_stem: dict[str, str] = field(default_factory=dict)
    """A listed form for any other form of a word: "corroded" for "corroding"."""
    alone: dict[str, list[str]] = field(default_factory=dict)
    """The kinds that a quality is about when the question names none."""
    alike: list[list[str]] = field(default_factory=list)
    """Kinds that share a quality in a list: "a grey beard or moustache"."""
    parts: set[str] = field(default_factory=set)
    kinds: dict[str, set[str]] = field(default_factory=dict)
    """Each kind, with those that it belongs to directly."""
    qualities: dict[str, set[str]] = field(default_factory=dict)
    """Each quality, with those that it implies directly."""
    places: dict[str, frozenset[str]] = field(default_factory=dict)
    tags_as_things: dict[Meaning, Thing] = field(default_factory=dict)

    def entry(self, words: Iterable[str]) -> Entry:
        return self.phrases.values.get(tuple(map(singular, words)), _UNKNOWN)

    def add(self, words: list[str], entry: Entry) -> None:
        self.phrases.add(map(singular, words), entry)
        self.spellings.update(dict.fromkeys(words))

    @cache  # noqa: B019 - There are three lexicons, and they last.
    def broader(self, kind: str) -> frozenset[str]:
        """The kind and all that it belongs to."""
        return _closure(kind, self.kinds)

    def is_a(self, kind: str, *others: str) -> bool:
        return not self.broader(kind).isdisjoint(others)

    def implied(self, quality: str) -> frozenset[str]:
        return _closure(quality, self.qualities)

    def is_hue(self, quality: str) -> bool:
        return not _HUES.isdisjoint(self.implied(quality))

    def is_any_colour(self, thing: Thing) -> bool:
        """Whether it is "anything red", which may be hair, paint, the background or a detail of anything."""
        is_colour = any(self.implied(quality).intersection(COLOURS) for quality in thing.qualities)
        return thing.kind == "item" and not thing.places and is_colour

    def usual(self, kind: str) -> frozenset[str]:
        """Where such a thing is, unless something else is said. Only what is worn nowhere is held."""
        places = frozenset(at for each in self.broader(kind) - {"object"} for at in self.places.get(each, ()))
        return places or (self.places["object"] if self.is_a(kind, "object") else places)

    def thing(self, tag: str) -> Thing:
        """A tag in these terms: "red hair" is hair that is red, and "specs" are glasses."""
        if tag in self.places:
            return Thing(tag)
        meaning: Meaning | None = self.tags_as_things.get(Has(tag))
        if not meaning and tag not in VISIBLE_WORDS:
            meaning = self.entry(tag.replace("-", " ").split()).meaning
        return meaning if isinstance(meaning, Thing) else Thing(tag)


def _closure(word: str, parents: Mapping[str, set[str]]) -> frozenset[str]:
    return frozenset({word}).union(*(_closure(parent, parents) for parent in parents.get(word, ())))


def written_thing(text: str) -> Thing:
    """As the data files write one: `kind [quality quality] @place @place`."""
    text, *places = text.split(" @")
    kind, _, qualities = text.partition("[")
    return Thing(kind.strip(), frozenset(qualities.rstrip("]").split()), frozenset(places))


def _expression(text: str, atom: Callable[[str], Meaning]) -> Meaning:
    def term(word: str) -> Meaning:
        return Not(atom(word[1:])) if word.startswith("!") else atom(word)

    return any_of(all_of(map(term, option.split(" & "))) for option in text.split(" | "))


def _declare(lexicon: Lexicon, section: str, left: str, right: str) -> None:
    """Takes in how kinds, qualities and tags belong together."""
    if section == "described":
        for word, *kind in expanded(right):
            lexicon.described[word, " ".join(kind)] = _expression(left, Has)
    elif section == "alike":
        lexicon.alike += (each.split(" | ") for each in right.split(", "))
    elif section == "alone":
        lexicon.alone |= dict.fromkeys(right.split(", "), left.split(" | "))
    elif section in ("kind", "part", "weak", "quality"):
        declared = written_thing(left.lstrip("!"))
        word, _, parents = declared.kind.partition(" < ")
        tree = lexicon.qualities if section == "quality" else lexicon.kinds
        tree.setdefault(word, set()).update(filter(None, parents.split(", ")))
        if section != "quality":
            lexicon.places[word] = lexicon.places.get(word, frozenset()) | declared.places
        if section == "part":
            lexicon.parts.add(word)


def _add_words(lexicon: Lexicon, section: str, left: str, right: str) -> None:
    def atom(text: str) -> Meaning:
        if text in TRAITS and text not in lexicon.kinds:
            return Has(text)
        return written_thing(text) if "[" in text or "@" in text else lexicon.thing(text)

    role = Role(left if section == "grammar" else section)
    word = left if role is Role.FEATURE else re.split(" [<@]", left)[0]
    is_noun = role in (Role.FEATURE, Role.WEAK, Role.KIND, Role.PART)
    entry = Entry(role, "" if role is Role.FEATURE else word, _expression(word, atom) if is_noun else None)
    own = f"{word}, " if role in (Role.KIND, Role.QUALITY, Role.PART, Role.WEAK) and "!" not in word else ""
    for words in expanded(own + right):
        lexicon.add(words, entry)
        if role is Role.QUALITY:
            lexicon.add([*words, "coloured"], entry)
            lexicon.add(["coloured", *words], entry)
        if len(words) == 1 and role in _SKIPPABLE:
            lexicon.skippable.add(singular(words[0]))


@cache
def lexicon_for(board: str) -> Lexicon:
    """For a board of "people", "vehicles" or "unknown"."""
    lexicon = Lexicon()
    tags = sorted(PEOPLE_WORDS if board == "people" else PEOPLE_WORDS | VEHICLE_WORDS)
    lexicon.spellings.update(dict.fromkeys(" ".join(tags).split()))
    names = ("grammar", "traits", "qualities", *SUBJECTS[board])
    lines = [line for name in names for line in data_lines(f"{name}.txt")]
    for category, members in CATEGORIES.items():
        for member in members:
            lexicon.kinds.setdefault(member, set()).add(category)
    for line in lines:
        _declare(lexicon, *line)
    for (word, kind), tagged in reversed(lexicon.described.items()):
        if word != "any":
            mark = "[" if word in lexicon.qualities else "@"
            lexicon.tags_as_things[tagged] = written_thing(f"{kind} {mark}{word}")
    own_words = [("feature", word, word) for word in (*TRAITS, *tags) if word != "holding something"]
    for line in [*own_words, *lines]:
        if line[0] not in ("described", "alone", "alike"):
            _add_words(lexicon, *line)
    lexicon.phrases.add([","], Entry(Role.COMMA))
    lexicon.singulars.update(map(singular, lexicon.spellings))
    lexicon.by_stem.update((stem(word), word) for word in reversed(lexicon.spellings))
    lexicon.by_stem.update((stem(word), word) for word in sorted(lexicon.skippable))
    return lexicon
