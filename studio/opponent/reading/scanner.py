"""Finds the phrases in a question: the lexicon's, and the names and free tags of one board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from studio.opponent.reading.labels import predicate
from studio.opponent.reading.lexicon import (
    VEHICLE_WORDS,
    VISIBLE_WORDS,
    Entry,
    Role,
    lexicon_for,
)
from studio.opponent.reading.meaning import AllOf, Has, Meaning, Named, Seen, all_of, any_of, negated
from studio.opponent.reading.names import spelling_tests
from studio.opponent.reading.phrases import Match, Phrases
from studio.opponent.reading.words import corrected, is_english, plain_words, singular, split_words, stem
from studio.pack.values import Face
from studio.pack.vocabulary import TRAITS, with_categories

_FILLER = Entry(Role.FILLER)
_CONTENT = (Role.FEATURE, Role.WEAK, Role.KIND, Role.PART, Role.QUALITY)
_WEIGHTS = {Role.FILLER: 0.5, Role.WEAK: 0.9}
_BEFORE_A_NAME = (",", "it", "is", "or", "nor", "not", "either", "neither", "maybe", "pick", "picked", "be")
_WHO = ("you", "u", "he", "she", "they", "person", "character", "one", "vehicle", "yours", "this", "that")
_AFTER_A_NAME = (",", "or", "nor", "and", "then", "by", "maybe", "perhaps")
_LONGEST = 120


@dataclass(frozen=True, slots=True)
class Item:
    role: Role
    text: str
    word: str = ""
    meaning: Meaning | None = None
    loosely: bool = False
    """Read as its category, because the board has no such tag: "guitar" as any instrument."""


def subject_of(faces: Sequence[Face]) -> str:
    """ "people", "vehicles" or "unknown". A vehicle may well smile and wear a hat."""
    vehicles = sum(not VEHICLE_WORDS.isdisjoint(face.tags) for face in faces)
    either = sum(not VISIBLE_WORDS.isdisjoint(face.tags) for face in faces)
    if 2 * vehicles > either:
        return "vehicles"
    return "people" if either and not vehicles else "unknown"


class Scanner:
    def __init__(self, faces: Sequence[Face]) -> None:
        self.subject = subject_of(faces)
        self.lexicon = lexicon_for(self.subject)
        words = {word for face in faces for word in (*face.tags, *face.traits, *face.reviewed)}
        self._implied = {word: self._implied_by(word) for word in words - VISIBLE_WORDS - set(TRAITS)}
        self.free_tags = frozenset(self._implied)
        self.faces = tuple(map(self._with_implied_tags, faces))

    def _implied_by(self, tag: str) -> tuple[str, ...]:
        """An author's "specs" are glasses, a "guitar" is an instrument, and a "red scarf" is a scarf."""
        words = tuple(map(singular, plain_words(tag)))
        known = self.lexicon.phrases.values
        entry = known.get(words)
        meaning = entry.meaning if entry and entry.role in (Role.FEATURE, Role.KIND) else None
        if not meaning and words and (quality := known.get(words[:1])) and quality.role is Role.QUALITY:
            rest = known.get(words[1:], _FILLER) if words[1:] else Entry(Role.PART, "alone")
            meaning = self.lexicon.described.get((quality.word, rest.word))
            meaning = meaning or (rest.meaning if rest.role is Role.FEATURE else None)
        parts = meaning.parts if isinstance(meaning, AllOf) else (meaning,)
        implied = tuple(part.word for part in parts if isinstance(part, Has))
        return (*implied, entry.word) if entry and entry.role is Role.KIND else implied

    def _with_implied_tags(self, face: Face) -> Face:
        implied = [tag for word in face.tags + face.traits for tag in self._implied.get(word, ())]
        return replace(face, tags=(*face.tags, *implied)) if implied else face

    @cached_property
    def _board_words(self) -> frozenset[str]:
        return (
            with_categories(word for face in self.faces for word in face.tags + face.traits) | self.free_tags
        )

    @cached_property
    def _tags(self) -> Phrases[dict[str, list[str]]]:
        """Free tags and their words, by stem, so that "juggles" finds "juggling"."""
        phrases: Phrases[dict[str, list[str]]] = Phrases()
        for tag in sorted(self.free_tags):
            words = plain_words(tag)
            entry = self.lexicon.phrases.values.get(tuple(map(singular, words)))
            if entry and entry.role in (Role.KIND, Role.QUALITY) and self._implied[tag]:
                continue
            # A "rubber duck" answers to "duck".
            short = (
                [words[-1:]] if len(words) > 1 and singular(words[-1]) not in self.lexicon.singulars else []
            )
            for wording in (words, *short):
                stems = tuple(map(stem, wording))
                phrases.add(stems, {**phrases.values.get(stems, {}), tag: wording})
        return phrases

    @cached_property
    def _names(self) -> Phrases[Named]:
        phrases: Phrases[Named] = Phrases()
        whole = [(face, plain_words(face.name)) for face in self.faces]
        for face, words in whole:
            for word in words if len(words) > 1 else ():
                if len(word) > 2 and word not in self.lexicon.skippable:
                    ids = frozenset(other.id for other, theirs in whole if word in theirs)
                    label = face.name if len(ids) == 1 else word.title()
                    phrases.add([word], Named(f"is {label}", ids))
        for face, words in whole:
            ids = frozenset(other.id for other, theirs in whole if theirs == words)
            phrases.add(words, Named(f"is {face.name}", ids))
        return phrases

    @cached_property
    def _own_spellings(self) -> list[str]:
        return plain_words(" ".join([*sorted(self.free_tags), *(face.name for face in self.faces)]))

    def _respelt(self, word: str, may_be_name: bool) -> list[str]:
        known = self.lexicon.singulars
        if word == "," or singular(word) in known or word in self._own_spellings:
            return [word]
        if word.endswith("less") and self._is_feature(word[:-4]):
            return ["without", word[:-4]]
        if may_be_name:
            return [corrected(word, self._own_spellings) or word]
        if better := corrected(word, [*self.lexicon.spellings, *self._own_spellings]):
            return [better]
        halves = ([word[:cut], word[cut:]] for cut in range(3, len(word) - 2))
        joined = next((pair for pair in halves if all(singular(half) in known for half in pair)), None)
        return joined if joined and not is_english(word) else [word]

    def _is_feature(self, word: str) -> bool:
        entry = self.lexicon.phrases.values.get((singular(word),), _FILLER)
        return word in self.free_tags or entry.role is Role.FEATURE

    def _is_name(self, words: list[str], start: int, end: int, capital: bool) -> bool:
        """Bob, Rusty and Nap are words too. Capitals or the words around them settle it."""
        before = words[start - 1] if start else ","
        entry = self.lexicon.phrases.values.get(tuple(map(singular, words[start:end])))
        if before in ("called", "named", "name") or (capital and not (entry and before in ("a", "an"))):
            return True
        if end - start > 1 and not entry:
            return True
        if entry and words[start] == entry.word:
            return False
        if entry and not any(plain_words(face.name) == words[start:end] for face in self.faces):
            return False
        if entry and isinstance(entry.meaning, Has) and predicate(entry.meaning.word)[0] == "is":
            return False
        asks_who = before in _BEFORE_A_NAME or (before in _WHO and words[0] in ("is", "are", "r"))
        return asks_who and (end == len(words) or words[end] in _AFTER_A_NAME)

    def _stranger(self, words: list[str], at: int, capital: bool) -> Named | None:
        """ "Is it Zed?", with no Zed on the board."""
        before = words[at - 1] if at else ""
        closes = at + 1 == len(words) or words[at + 1] in _AFTER_A_NAME
        if closes and (before == "named" or (capital and before in ("called", "it", "name", "or"))):
            return Named(f"is {words[at].title()}", frozenset())
        return None

    def _options(self, words: list[str], capitals: list[bool]) -> Iterator[list[tuple[float, Match[Entry]]]]:
        """For each word, the phrases that could start there and how much each would explain."""
        singulars, stems = list(map(singular, words)), list(map(stem, words))
        spelt = list(spelling_tests(words, self.faces))

        def option(score: float, role: Role, meaning: Meaning | None, end: int) -> tuple[float, Match[Entry]]:
            return score, Match(Entry(role, meaning=meaning), end, 1, ())

        for start, word in enumerate(words):
            options = [option(-20, Role.UNKNOWN, None, start + 1)]
            for match in self.lexicon.phrases.matches(singulars, start, self.lexicon.skippable):
                if not match.skipped or (match.value.role in _CONTENT and word != "a"):
                    weight = _WEIGHTS.get(match.value.role, 1)
                    options.append((weight * match.matched**2 + 0.45 * len(match.skipped), match))
            for tags, end, length, _ in self._tags.matches(
                stems, start, ("a", "the", "their", "his", "her", "its")
            ):
                exact = [tag for tag, wording in tags.items() if wording == words[start:end]]
                score = length**2 + (0.5 if exact else -0.6)
                options.append(option(score, Role.FEATURE, any_of(map(Has, exact or tags)), end))
            for name, end, length, _ in self._names.matches(words, start):
                if self._is_name(words, start, end, capitals[start]):
                    options.append(option(length**2 + 0.8, Role.NAME, name, end))
            for first, end, test in spelt:
                if first == start:
                    options.append(
                        option(100, Role.NAME, test, end) if test else option(5, Role.FILLER, None, end)
                    )
            if len(options) == 1 and (stranger := self._stranger(words, start, capitals[start])):
                options.append(option(-1, Role.NAME, stranger, start + 1))
            yield options

    def _item(self, match: Match[Entry], text: str) -> Item:
        entry = match.value
        if entry.role is Role.KIND:
            return self._kind(entry, text)
        if entry.meaning and "not" in match.skipped:
            return Item(entry.role, text, entry.word, negated(entry.meaning))
        return Item(entry.role, text, entry.word, entry.meaning)

    def _kind(self, entry: Entry, text: str) -> Item:
        if entry.word in self._board_words:
            return Item(Role.FEATURE, text, meaning=Has(entry.word))
        seen = Seen(f"with {text}")
        if not isinstance(entry.meaning, Has):
            return Item(Role.FEATURE, text, meaning=seen)
        category = entry.meaning.word
        others = {tag for tag, implied in self._implied.items() if category in implied}
        holders = [face for face in self.faces if category in face.tags]
        if holders and all(not others.isdisjoint(face.tags) for face in holders):
            return Item(Role.FEATURE, text, meaning=Has(entry.word))
        if holders:
            return Item(Role.FEATURE, text, meaning=entry.meaning, loosely=True)
        return Item(Role.FEATURE, text, meaning=all_of([entry.meaning, seen]))

    def scan(self, text: str, *, fix_typos: bool = True) -> list[Item]:
        typed = split_words(text)[:_LONGEST]
        shouting = all(word[0].isupper() for word in typed if word[0].isalpha())
        words: list[str] = []
        capitals: list[bool] = []
        for at, word in enumerate(typed):
            capital = at > 0 and word[0].isupper() and not shouting
            respelt = self._respelt(word.casefold(), capital) if fix_typos else [word.casefold()]
            words.extend(respelt)
            capitals.extend([capital] * len(respelt))
        options = list(self._options(words, capitals))
        scores = [0.0] * (len(words) + 1)
        chosen: dict[int, Match[Entry]] = {}
        for start in reversed(range(len(words))):
            totals = ((score + scores[match.end], match) for score, match in options[start])
            scores[start], chosen[start] = max(totals, key=lambda total: total[0])
        items = []
        start = 0
        while start < len(words):
            match = chosen[start]
            items.append(self._item(match, " ".join(words[start : match.end])))
            start = match.end
        return items
