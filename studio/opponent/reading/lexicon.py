"""What words and phrases mean, on people and on vehicles. The words themselves are in data/."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache

from studio.opponent.reading.meaning import Has, Meaning, Not, all_of, any_of
from studio.opponent.reading.phrases import Phrases, data_lines, expanded
from studio.opponent.reading.words import singular, stem
from studio.pack.vocabulary import CATEGORIES, PEOPLE_TAGS, TRAITS, VEHICLE_TAGS, with_categories

PEOPLE_WORDS = with_categories(tag for tags in PEOPLE_TAGS.values() for tag in tags)
VEHICLE_WORDS = with_categories(tag for tags in VEHICLE_TAGS.values() for tag in tags)
VISIBLE_WORDS = PEOPLE_WORDS | VEHICLE_WORDS | frozenset(CATEGORIES)

# Where two files disagree about a word, the later one wins.
SUBJECTS = {"people": ["people"], "vehicles": ["people", "vehicles"], "unknown": ["vehicles", "people"]}


class Role(StrEnum):
    FEATURE = "feature"
    WEAK = "weak"
    """A feature only where nothing more exact is beside it: "on their head"."""
    KIND = "kind"
    """A free tag that some packs use, such as "guitar"."""
    QUALITY = "quality"
    """Waits for a part to describe: "red", "long"."""
    PART = "part"
    """Waits to be described: "hair", "tyres"."""
    NAME = "name"
    UNKNOWN = "unknown"
    # The rest are grammar, explained in data/grammar.txt.
    FILLER = "filler"
    CLAUSE = "clause"
    VERB = "verb"
    WITH = "with"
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


_UNKNOWN = Entry(Role.UNKNOWN)


@dataclass(slots=True)
class Lexicon:
    phrases: Phrases[Entry] = field(default_factory=Phrases)
    described: dict[tuple[str, str], Meaning] = field(default_factory=dict)
    """By (quality, part). The part "alone" stands for none."""
    skippable: set[str] = field(default_factory=set)
    """Words that may come in the middle of a phrase."""
    spellings: dict[str, None] = field(default_factory=dict)
    """Every word, tags first, which is the order in which a typo prefers them."""
    singulars: set[str] = field(default_factory=set)
    by_stem: dict[str, str] = field(default_factory=dict)
    """A listed form for any other form of a word: "corroded" for "corroding"."""

    def entry(self, words: Iterable[str]) -> Entry:
        return self.phrases.values.get(tuple(map(singular, words)), _UNKNOWN)

    def add(self, words: list[str], entry: Entry) -> None:
        self.phrases.add(map(singular, words), entry)
        self.spellings.update(dict.fromkeys(words))


def _expression(text: str) -> Meaning:
    def term(word: str) -> Meaning:
        return Not(Has(word[1:])) if word.startswith("!") else Has(word)

    return any_of(all_of(map(term, option.split(" & "))) for option in text.split(" | "))


def _read(lexicon: Lexicon, name: str) -> None:
    for section, left, right in data_lines(name):
        if section == "described":
            for quality, part in expanded(right):
                lexicon.described[quality, part] = _expression(left)
                lexicon.phrases.values.pop((singular(quality), singular(part)), None)
            continue
        role = Role(left if section == "grammar" else section)
        word, _, category = left.partition(" < ")
        if role in (Role.FEATURE, Role.WEAK):
            entry = Entry(role, meaning=_expression(left))
        else:
            entry = Entry(role, word, _expression(category) if category else None)
        own = f"{word}, " if role in (Role.KIND, Role.QUALITY, Role.PART) else ""
        for words in expanded(own + right):
            lexicon.add(words, entry)
            if len(words) == 1 and role in (Role.FILLER, Role.CLAUSE, Role.VERB, Role.WITH, Role.NOT):
                lexicon.skippable.add(singular(words[0]))


@cache
def lexicon_for(board: str) -> Lexicon:
    """For a board of "people", "vehicles" or "unknown"."""
    subjects = SUBJECTS[board]
    lexicon = Lexicon()
    own_words = {"people": PEOPLE_WORDS, "vehicles": VEHICLE_WORDS}
    for subject in subjects:
        lexicon.spellings.update(dict.fromkeys(" ".join(sorted(own_words[subject])).split()))
    _read(lexicon, "grammar.txt")
    for trait in TRAITS:
        lexicon.add(trait.replace("-", " ").split(), Entry(Role.FEATURE, meaning=Has(trait)))
    for name in ("traits", "colours"):
        _read(lexicon, f"{name}.txt")
    for subject in subjects:
        for tag in sorted(own_words[subject]):
            if tag not in ("big", "small"):  # They stay qualities, for "big wheels".
                lexicon.add(tag.replace("-", " ").split(), Entry(Role.FEATURE, meaning=Has(tag)))
        _read(lexicon, f"{subject}.txt")
    lexicon.phrases.add([","], Entry(Role.COMMA))
    lexicon.singulars.update(map(singular, lexicon.spellings))
    lexicon.by_stem.update((stem(word), word) for word in reversed(lexicon.spellings))
    lexicon.by_stem.update((stem(word), word) for word in sorted(lexicon.skippable))
    return lexicon
