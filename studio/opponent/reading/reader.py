"""Decides whether a text asks about the picture, the name or the character, and reads it that way."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from studio.opponent.reading.board import Board
from studio.opponent.reading.gist import gist
from studio.opponent.reading.labels import describe, quoted
from studio.opponent.reading.lexicon import VISIBLE_WORDS
from studio.opponent.reading.meaning import Atom, Has, Line, Meaning, Named, Not, Seen, any_of, atoms
from studio.opponent.reading.parser import Parse, parse
from studio.opponent.reading.roasts import CardIndex, RoastMatcher, denials, own_jokes, undenied
from studio.opponent.reading.words import is_english, plain_words
from studio.pack.values import Card, Face
from studio.pack.vocabulary import PEOPLE_TAGS, TRAITS

_IN_ANY_STORY = {*PEOPLE_TAGS["Props"], "man", "woman", "car", "bus"}
_PICTURED = re.compile(r"\b(?:holding|carrying|wearing|has|picture|photo)\b", re.IGNORECASE)
_ABOUT_THE_NAME = re.compile(r"\b(?:their|his|her|its|the|your|ur) name\b", re.IGNORECASE)
_MOST_IGNORED = 4
_MOST_SOUGHT = 3
_SUPPOSING = re.compile(
    r"\b(?:would|wouldn['’]?t|won['’]t|will|ever|likely to|looks? like (?:they|he|she|it|someone)"
    r"|(?:type|sort|kind)(?: of \w+)? (?:to|who|that))\b(?! you\b| i\b)|^this \w+ ",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Reading:
    meaning: Meaning
    ignored: tuple[str, ...] = ()

    @property
    def grounded(self) -> bool:
        """Whether any of it is tied to the pack's own data, and not only to what a photo might show."""
        return any(
            isinstance(atom, Has | Named) or (isinstance(atom, Line) and atom != Line(atom.text))
            for atom in atoms(self.meaning)
        )

    def __str__(self) -> str:
        note = f" (ignoring {', '.join(map(quoted, self.ignored))})" if self.ignored else ""
        return describe(self.meaning) + note


def is_language(text: str) -> bool:
    """Mostly real words, with room for a brand or a bit of slang."""
    words = [word for word in plain_words(text) if word.isalpha()]
    return bool(words) and 4 * sum(map(is_english, words)) >= 3 * len(words)


def _is_incidental(atom: Atom) -> bool:
    """Whether any story might mention it. "Would they sell their dog?" asks nothing about a dog."""
    if isinstance(atom, Has):
        return atom.word in _IN_ANY_STORY or not (atom.word in VISIBLE_WORDS or atom.word in TRAITS)
    return isinstance(atom, Seen)


def _is_mostly_read(parsed: Parse, found: list[Atom], text: str, *, is_roast: bool) -> bool:
    """Whether a question with words left over is still best taken as one about the picture."""
    if not parsed.unknown:
        return not is_roast
    supposing = parsed.habitual or _SUPPOSING.search(text) is not None
    sought = [atom for atom in found if isinstance(atom, Seen)]
    visible = [atom for atom in found if isinstance(atom, Has) and atom.word not in TRAITS]
    if any(isinstance(atom, Named) for atom in found):
        return not parsed.ignored or not any(isinstance(atom, Named) and atom.is_person for atom in found)
    if _ABOUT_THE_NAME.search(text):
        return False
    if len(sought) == len(found):
        framed = all(atom.phrase.startswith(("wearing ", "holding ")) for atom in sought)
        short = len(sought) == 1 and len(parsed.unknown) <= _MOST_SOUGHT and not parsed.ignored
        return short and not supposing and (framed or not is_roast)
    incidental = not visible or any(map(_is_incidental, visible))
    if is_roast and ((supposing and incidental) or not visible or len(parsed.unknown) > 1):
        return False
    return len(parsed.unknown) <= (1 if supposing and incidental else _MOST_IGNORED)


class Reader:
    def __init__(self, faces: Sequence[Face], cards: Sequence[Card] = ()) -> None:
        self.board = Board(faces)
        self.cards = CardIndex(cards)
        self._roasts = RoastMatcher(faces, self.cards)

    def question(self, text: str) -> Reading:
        return self._read(text, typed=True)

    def card_text(self, text: str) -> Reading:
        """A card is a joke unless every word of it reads as tags or traits."""
        return self._read(text, typed=False)

    def _read(self, text: str, *, typed: bool) -> Reading:
        if quoted_jokes := own_jokes(text):
            line = any_of(
                Line(f"This one would {joke.text}.", joke.traits, exact=True) for joke in quoted_jokes
            )
            added = denials(text) - sum(denials(joke.text) for joke in quoted_jokes)
            return Reading(Not(line) if added % 2 else line)
        parsed = parse(text, self.board, fix_typos=typed)
        found = list(atoms(parsed.meaning)) if parsed.meaning else []
        literal = Reading(parsed.meaning, parsed.ignored) if parsed.meaning else None
        unread = all(isinstance(atom, Seen) for atom in found)
        supposing = _SUPPOSING.search(text)
        about_name = typed and _ABOUT_THE_NAME.search(text)
        if _SUPPOSING.match(text) and not about_name and {Named, Has} <= set(map(type, found)):
            return Reading(Line(text))  # "Would Dot trust them?" does not ask whether it is Dot.
        if literal and not parsed.unknown and not unread and self._is_literal(parsed, found, text):
            return literal
        roast = None if about_name and not supposing else self._roasts.match(text, like_cards=typed)
        may_be_visible = typed and not about_name and not (roast and supposing)
        if unread and may_be_visible and (loose := gist(text, self.board.subject)):
            return Reading(*loose)
        if typed and literal and _is_mostly_read(parsed, found, text, is_roast=roast is not None):
            return literal
        return Reading(roast or (Not(Line(undenied(text))) if denials(text) == 1 else Line(text)))

    def _is_literal(self, parsed: Parse, found: list[Atom], text: str) -> bool:
        """Whether the words mean what the picture shows. "Do they love wine?" is about the person."""
        story = _SUPPOSING.search(text) and not _PICTURED.search(text) and all(map(_is_incidental, found))
        return not (parsed.habitual or story) or self._roasts.match(text, like_cards=False) is None
