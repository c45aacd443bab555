"""Decides whether a text asks about the picture, the name or the character, and reads it that way."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from studio.opponent.reading.labels import describe, quoted
from studio.opponent.reading.meaning import Has, Line, Meaning, Named, Not, Seen, any_of, atoms
from studio.opponent.reading.parser import Parse, parse
from studio.opponent.reading.roasts import CardIndex, RoastMatcher, own_jokes
from studio.opponent.reading.scanner import Scanner
from studio.opponent.reading.words import is_english, plain_words
from studio.pack.values import Card, Face
from studio.pack.vocabulary import TRAITS

_MOST_IGNORED = 3
_MOST_SOUGHT = 3
_SUPPOSING = re.compile(
    r"\b(?:would|will|ever|likely to|(?:type|sort|kind)(?: of \w+)? (?:to|who|that))\b(?! you\b| i\b)|^this \w+ ",
    re.IGNORECASE,
)
_DENIAL = re.compile(r"\b(?:not|never)\s+|n['’]t\b", re.IGNORECASE)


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


def _unmatched(text: str) -> Meaning:
    """A line with any one denial taken out, so that it and its opposite get opposite answers."""
    plain, denials = _DENIAL.subn("", re.sub(r"\b([Ww])on['’]t\b", r"\1ill not", text))
    return Not(Line(plain)) if denials == 1 else Line(text)


class Reader:
    def __init__(self, faces: Sequence[Face], cards: Sequence[Card] = ()) -> None:
        self.scanner = Scanner(faces)
        self.cards = CardIndex(cards)
        self._roasts = RoastMatcher(faces, self.cards)

    def question(self, text: str) -> Reading:
        return self._read(text, typed=True)

    def card_text(self, text: str) -> Reading:
        """A card is a joke unless every word of it reads as tags or traits."""
        return self._read(text, typed=False)

    def _read(self, text: str, *, typed: bool) -> Reading:
        if quoted_jokes := own_jokes(text):
            line = any_of(Line(f"This one would {joke.text}.", joke.traits) for joke in quoted_jokes)
            denials = len(_DENIAL.findall(text)) - sum(
                len(_DENIAL.findall(joke.text)) for joke in quoted_jokes
            )
            return Reading(Not(line) if denials % 2 else line)
        parsed = parse(text, self.scanner, fix_typos=typed)
        if parsed.meaning and not parsed.unknown and self._is_literal(parsed, text):
            return Reading(parsed.meaning, parsed.ignored)
        roast = self._roasts.match(text, like_cards=typed)
        if typed and parsed.meaning and self._mostly_read(parsed, text, is_roast=roast is not None):
            return Reading(parsed.meaning, parsed.ignored)
        return Reading(roast or _unmatched(text))

    def _is_literal(self, parsed: Parse, text: str) -> bool:
        """ "Do they love wine?" is about the person; "do they always wear a hat?" still about the hat."""
        return not parsed.habitual or self._roasts.match(text, like_cards=False) is None

    def _mostly_read(self, parsed: Parse, text: str, *, is_roast: bool) -> bool:
        assert parsed.meaning is not None
        found = list(atoms(parsed.meaning))
        supposing = parsed.habitual or _SUPPOSING.search(text) is not None
        sought = [atom for atom in found if isinstance(atom, Seen)]
        visible = [atom for atom in found if isinstance(atom, Has) and atom.word not in TRAITS]
        if not parsed.unknown:
            return not is_roast
        if parsed.ignored and any(isinstance(atom, Named) and atom.label.startswith("is ") for atom in found):
            return False
        if len(sought) == len(found):
            framed = all(atom.phrase.startswith(("wearing ", "holding ")) for atom in sought)
            fits = len(sought) == 1 and len(parsed.unknown) <= _MOST_SOUGHT and not parsed.ignored
            return fits and not supposing and (framed or not is_roast)
        if is_roast and (supposing or not visible or len(parsed.unknown) > 1):
            return False
        return len(parsed.unknown) <= (1 if supposing else _MOST_IGNORED)
