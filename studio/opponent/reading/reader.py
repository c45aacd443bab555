"""Runs the stages on a question, and decides whether it is about the picture or is a roast line."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from studio.opponent.reading import character
from studio.opponent.reading.board import Board
from studio.opponent.reading.grouping import group
from studio.opponent.reading.labels import describe, quoted
from studio.opponent.reading.lexicon import Role
from studio.opponent.reading.logic import combine
from studio.opponent.reading.meaning import AnyOf, Line, Meaning, Not, Seen, Thing, any_of, atoms, with_things
from studio.opponent.reading.names import ABOUT_NAMES
from studio.opponent.reading.own_words import for_photos, literally
from studio.opponent.reading.roasts import CardIndex, RoastMatcher, denials, own_jokes, unmatched
from studio.opponent.reading.tagging import by_homeland, in_tags
from studio.opponent.reading.terms import Term, read_terms
from studio.opponent.reading.words import is_english, plain_words
from studio.pack.limits import MAX_CARDS
from studio.pack.values import Card, Face

# A story with more unknown words than this is not about the hat that it mentions.
_MOST_UNREAD = 2
_EITHER_OR = {frozenset(map(Thing, pair)) for pair in (("man", "woman"), ("facing left", "facing right"))}


@dataclass(frozen=True, slots=True)
class Reading:
    meaning: Meaning
    """In tags, names and roast lines."""
    ignored: tuple[str, ...] = ()
    """The words that are not accounted for."""
    respelt: tuple[str, ...] = ()
    """The words that were taken for typos, as typed."""
    doubtful: bool = False
    """Whether the question may well ask something else."""
    pictured: Meaning | None = None
    """What to look for in a photo, where the player's own words say it better than `meaning`."""
    things: Meaning | None = None
    """What to look for in a description."""
    yes_or_no: bool = True

    @property
    def grounded(self) -> bool:
        """Whether any of it is tied to the pack's own data, and not only to what a photo might show."""
        found = (atom for atom in atoms(self.meaning) if not isinstance(atom, Seen))
        return any(not isinstance(atom, Line) or atom != Line(atom.text) for atom in found)

    def __str__(self) -> str:
        doubts = {"guessing at": self.respelt, "ignoring": self.ignored}
        notes = [f"{what} {', '.join(map(quoted, words))}" for what, words in doubts.items() if words]
        return describe(self.meaning) + (f" ({'; '.join(notes)})" if notes else "")


def is_language(text: str) -> bool:
    """Mostly real words, with room for a brand or a bit of slang."""
    words = [word for word in plain_words(text) if word.isalpha()]
    return bool(words) and 4 * sum(map(is_english, words)) >= 3 * len(words)


class Reader:
    def __init__(self, faces: Sequence[Face], cards: Sequence[Card] = (), *, described: bool = False) -> None:
        """`described` says that faces have descriptions, which answer more than tags can."""
        self.board = Board(faces)
        self.cards = CardIndex(cards)
        self._described = described
        self._roasts = RoastMatcher(faces, self.cards)
        self._names_only = not any(face.tags or face.traits or face.reviewed or face.bio for face in faces)

    @cached_property
    def _as_people(self) -> Board:
        return Board(self.board.faces, "people")

    def question(self, text: str) -> Reading:
        if character.is_open(text):
            return Reading(Line(text), doubtful=True, yes_or_no=False)
        return _own_joke(text) or self._read(text, typed=True)

    def card_text(self, text: str) -> Reading:
        """A card is a joke unless every word of it reads as things or traits."""
        if self._names_only and self.board.faces:
            words, reading = _on_any_bare_board(text)
            if words is not None and words.isdisjoint(self.board.words):
                return reading
        return _own_joke(text) or self._read(text, typed=False)

    def _read(self, text: str, *, typed: bool) -> Reading:
        """As about the picture if all of it reads so, else as a roast line, else as far as it goes."""
        about_a_person = self.board.subject == "unknown" and character.OF_A_PERSON.search(text)
        board = self._as_people if about_a_person else self.board
        terms, typos = read_terms(text, board, fix_typos=typed)
        literal = replace(_literally(text, terms, board), respelt=typos)
        is_story = character.is_story(text, terms)
        settled = not literal.doubtful and (literal.grounded or self._described)
        is_aside = len(literal.ignored) > _MOST_UNREAD or not (settled or literal.grounded)
        named = literal.things or literal.meaning
        is_aside |= character.is_incidental(text, named, board.lexicon, all_read=settled)
        # A habit or a bio must not answer "are they running?" for a picture that shows otherwise.
        is_pictured = self._described and (literal.things or (character.is_of_a_scene(text) and not is_story))
        if (is_story and is_aside) or not (settled or (typed and (literal.grounded or is_pictured))):
            if roast := self._roasts.match(text, like_cards=typed, wholly=typed and not is_story):
                literal = Reading(roast)
            elif not settled and (is_story or not typed):
                literal = Reading(unmatched(text), literal.ignored if typed else ())
        return _with_own_words(literal, text, terms) if typed and not is_story else literal


def _own_joke(text: str) -> Reading | None:
    if not (quoted_jokes := own_jokes(text)):
        return None
    line = any_of(Line(f"This one would {joke.text}.", joke.traits, exact=True) for joke in quoted_jokes)
    added = denials(text) - sum(denials(joke.text) for joke in quoted_jokes)
    return Reading(Not(line) if added % 2 else line)


def _literally(text: str, terms: list[Term], board: Board) -> Reading:
    grouped, unread = group(terms, board.lexicon)
    things = combine(grouped)
    is_a_joke = character.leaves_its_subject(text, terms, board.lexicon)
    if things is None or is_a_joke or character.misses_the_point(text, things):
        stray = [term.text for term in grouped if term.meaning]
        # In "Are they sitting?", a word that is small talk elsewhere is the whole question.
        return Reading(unmatched(text), (*unread, *stray) or tuple(plain_words(text)[-1:]), doubtful=True)
    if isinstance(things, AnyOf) and frozenset(things.parts) in _EITHER_OR:
        return Reading(Line(text), doubtful=True, yes_or_no=False)
    things = with_things(things, lambda thing: by_homeland(thing, board))
    tags = with_things(things, lambda thing: in_tags(thing, board))
    return Reading(tags, unread, doubtful=bool(unread), things=things)


def _with_own_words(reading: Reading, text: str, terms: list[Term]) -> Reading:
    """A photo may be searched for words that the lexicon lacks."""
    if reading.respelt or not reading.yes_or_no or not is_language(text):
        return reading
    if reading.things is None:
        personal = character.is_about_character(text, reading.meaning if reading.grounded else None)
        return reading if personal else replace(reading, pictured=literally(text, []))
    denied = sum(term.role in (Role.NOT, Role.NO) for term in terms)
    return replace(reading, pictured=for_photos(text, reading.meaning, denied, loose=bool(reading.ignored)))


@lru_cache(maxsize=MAX_CARDS)
def _on_any_bare_board(text: str) -> tuple[frozenset[str] | None, Reading]:
    """A card's words, and how it reads where none is a name. `None` for one that may test the spelling."""
    words = plain_words(text)
    return None if ABOUT_NAMES.search(" ".join(words)) else frozenset(words), Reader(()).card_text(text)
