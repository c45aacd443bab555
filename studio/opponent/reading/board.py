"""The words that one board brings with it: its names and its author's own tags."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain

from studio.opponent.reading.labels import predicate
from studio.opponent.reading.lexicon import VEHICLE_WORDS, VISIBLE_WORDS, Role, lexicon_for
from studio.opponent.reading.meaning import Has, Meaning, Named, Thing, any_of
from studio.opponent.reading.phrases import Phrases
from studio.opponent.reading.words import plain_words, split_words, stem
from studio.pack.values import Face
from studio.pack.vocabulary import TRAITS

_FLUENT = 3
# One face in so many may have a vehicle's tag, such as stickers, on a board of people.
_STRAYS = 5
DETERMINERS = ("a", "the", "their", "his", "her", "its")
_BEFORE_A_NAME = (",", "it", "is", "or", "nor", "not", "either", "neither", "maybe", "pick", "picked", "be")
_WHO = ("you", "u", "he", "she", "they", "person", "character", "one", "vehicle", "yours", "this", "that")
_AFTER_A_NAME = (",", "or", "nor", "and", "then", "by", "maybe", "perhaps")


def subject_of(faces: Sequence[Face]) -> str:
    """One of "people", "vehicles" and "unknown". A vehicle may well smile and wear a hat."""
    vehicles = sum(not VEHICLE_WORDS.isdisjoint(face.tags) for face in faces)
    either = sum(not VISIBLE_WORDS.isdisjoint(face.tags) for face in faces)
    if 2 * vehicles > either:
        return "vehicles"
    return "people" if either > _STRAYS * vehicles else "unknown"


def _closes(words: Sequence[str], end: int) -> bool:
    return end == len(words) or words[end] in _AFTER_A_NAME


class Board:
    def __init__(self, faces: Sequence[Face], subject: str | None = None) -> None:
        self.subject = subject or subject_of(faces)
        self.lexicon = lexicon_for(self.subject)
        words = {word for face in faces for word in (*face.tags, *face.traits, *face.reviewed)}
        self._free = {tag: plain_words(tag) for tag in sorted(words - VISIBLE_WORDS - set(TRAITS))}
        self.free_tags = self._free.keys()
        self.own_things = {tag: thing for tag, words in self._free.items() if (thing := self._thing(words))}
        """The author's tags that the lexicon can read: "specs", "guitar", "red scarf"."""
        self.faces = tuple(map(self._with_implied_tags, faces))
        self._names = [(face, plain_words(face.name)) for face in faces]
        self.spellings = list(chain(*self._free.values(), *(words for _, words in self._names)))
        self.words = frozenset(self.spellings)
        self._wholes = {tuple(words) for _, words in self._names}

    def _thing(self, words: list[str]) -> Thing | None:
        whole, first, rest = map(self.lexicon.entry, (words, words[:1], words[1:]))
        if isinstance(whole.meaning, Thing):
            return whole.meaning
        usual = [] if words[1:] else self.lexicon.alone.get(first.word, [])
        thing = Thing(usual[0]) if len(usual) == 1 else rest.meaning
        return thing.given([first.word]) if first.role is Role.QUALITY and isinstance(thing, Thing) else None

    def _with_implied_tags(self, face: Face) -> Face:
        # An author who finished the face in the shared vocabulary has already said all that applies.
        if face.fully_tagged and len(VISIBLE_WORDS.intersection(face.tags)) >= _FLUENT:
            return face
        implied: set[str] = set()
        for thing in filter(None, map(self.own_things.get, face.tags + face.traits)):
            described = (self.lexicon.described.get((quality, thing.kind)) for quality in thing.qualities)
            implied |= {each.word for each in described if isinstance(each, Has)}
            implied |= self.lexicon.broader(thing.kind) & VISIBLE_WORDS
        return replace(face, tags=(*face.tags, *sorted(implied))) if implied else face

    @cached_property
    def homelands(self) -> dict[str, str] | None:
        """The country of each face, if every bio begins with one: "From Norway."."""
        found = {}
        for face in self.faces:
            named = re.match(r"From (?:the )?([^.,;:]+)", face.bio)
            country = self.lexicon.entry(plain_words(named[1])).word if named else ""
            if not self.lexicon.is_a(country, "world"):
                return None
            found[face.id] = country
        return found or None

    @cached_property
    def _tags(self) -> Phrases[dict[str, list[str]]]:
        """The other free tags and their words, by stem, so that "juggles" finds "juggling"."""
        phrases: Phrases[dict[str, list[str]]] = Phrases()
        for tag, words in self._free.items():
            if tag in self.own_things or self.lexicon.entry(words).role in (Role.QUALITY, Role.WEAK):
                continue
            # A "rubber duck" answers to "duck".
            own = [[word] for word in words if self.lexicon.entry([word]).role is Role.UNKNOWN]
            for wording in (words, *own[-1:]):
                stems = tuple(map(stem, wording))
                phrases.add(stems, {**phrases.values.get(stems, {}), tag: wording})
        return phrases

    def has_tag_like(self, word: str) -> bool:
        return (stem(word),) in self._tags.values

    def tags_at(self, words: list[str], stems: list[str], start: int) -> Iterator[tuple[Meaning, int, bool]]:
        """(meaning, end, whether it is spelt as the author did) for the free tags that start here."""
        for tags, end, _, _ in self._tags.matches(stems, start, DETERMINERS):
            exact = [tag for tag, wording in tags.items() if wording == words[start:end]]
            yield any_of(map(Has, exact or tags)), end, bool(exact)

    @cached_property
    def _named(self) -> Phrases[Named]:
        """Each whole name, and each word of a name that is no other's whole name."""
        bearers: dict[tuple[str, ...], list[Face]] = {}
        for face, words in self._names:
            parts = {(word,) for word in words if len(word) > 1 and word not in self.lexicon.skippable}
            # The full stop of "Sen. Bluster" is read as a pause.
            as_spelt = " ".join(split_words(face.name)).casefold().strip(" ,").split()
            for wording in (parts - self._wholes) | {tuple(words), tuple(as_spelt)}:
                bearers.setdefault(wording, []).append(face)
        phrases: Phrases[Named] = Phrases()
        for wording, faces in bearers.items():
            name = faces[-1].name if len(faces) == 1 or wording in self._wholes else wording[0].title()
            phrases.add(wording, Named(f"is {name}", frozenset(face.id for face in faces)))
        return phrases

    def _is_name(self, words: list[str], start: int, end: int, capital: bool) -> bool:
        """Bob, Rusty and Nap are words too. Capitals or the words around them settle it."""
        before = words[start - 1] if start else ","
        entry = self.lexicon.entry(words[start:end])
        is_word = entry.role is not Role.UNKNOWN
        whole = tuple(words[start:end]) in self._wholes
        is_common = is_word and (before in ("a", "an") or (entry.role is Role.KIND and not whole))
        if before in ("called", "named", "name") or (capital and not is_common):
            return True
        describes = isinstance(entry.meaning, Thing) and predicate(entry.meaning.kind)[0] == "is"
        is_standard = words[start] == entry.word and entry.word not in VISIBLE_WORDS
        if is_word and (not whole or describes or is_standard):
            return False
        asks_who = before in _BEFORE_A_NAME or (before in _WHO and words[0] in ("is", "are", "r"))
        return (asks_who and _closes(words, end)) or (end - start > 1 and not is_word)

    def names_at(self, words: list[str], start: int, capital: bool) -> Iterator[tuple[Named, int]]:
        for name, end, _, _ in self._named.matches(words, start):
            if self._is_name(words, start, end, capital):
                yield name, end

    def stranger_at(self, words: list[str], at: int, capital: bool) -> Named | None:
        """For "Is it Zed?" with no Zed on the board."""
        before = words[at - 1] if at else ""
        is_name = before == "named" or (capital and before in ("called", "it", "name", "or"))
        return Named(f"is {words[at].title()}", frozenset()) if is_name and _closes(words, at + 1) else None
