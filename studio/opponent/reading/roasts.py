"""Matches a roast line to the traits that it suggests, to bios and to the pack's cards."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, islice

from studio.opponent.reading.character import state_asked
from studio.opponent.reading.hints import Hints, topic_of
from studio.opponent.reading.meaning import Line, Meaning, Not
from studio.opponent.reading.names import spelling
from studio.opponent.reading.phrases import data_lines
from studio.opponent.reading.words import unaccented
from studio.pack.text import repeat_key
from studio.pack.values import Card, Face

_DENIAL = re.compile(r"\b(?:not|never)\s+|\b(won|can)['’]t\b|n['’]t\b", re.IGNORECASE)
_ALIKE = 0.6
_CARDS_COMPARED = 12


@dataclass(frozen=True, slots=True)
class Joke:
    """A line that the computer can ask, to follow "Would they…" or "Would it…"."""

    subject: str
    text: str
    traits: tuple[str, ...]


@cache
def jokes() -> tuple[Joke, ...]:
    return tuple(
        Joke(subject, text, tuple(traits.split(", "))) for subject, traits, text in data_lines("jokes.txt")
    )


def own_jokes(text: str) -> list[Joke]:
    """The computer's own lines that the text quotes."""
    words = spelling(text)
    return [joke for joke in jokes() if spelling(joke.text) in words]


def denials(text: str) -> int:
    return len(_DENIAL.findall(text))


def undenied(text: str) -> str:
    """The line without its "not", so that it and its opposite get opposite answers."""
    return _DENIAL.sub(lambda found: {"won": "will", "can": "can"}.get((found[1] or "").lower(), ""), text)


class CardIndex:
    """Searches all the cards as one string, so that 5,000 need no preparing one by one."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self._cards = cards

    @cached_property
    def _folded(self) -> tuple[str, list[int]]:
        texts = [card.text.casefold() for card in self._cards]
        return "\n".join(texts), list(accumulate(len(text) + 1 for text in texts))

    def _containing(self, piece: str) -> Iterator[int]:
        everything, ends = self._folded
        at = everything.find(piece)
        while at >= 0 and ends:
            index = bisect_right(ends, at)
            yield index
            at = everything.find(piece, ends[index])

    def same(self, text: str) -> Card | None:
        key = repeat_key(text)
        # Quote marks vary in style, so search for the longest stretch without one.
        piece = max(re.split("['\"]", key), key=len)
        found = (self._cards[index] for index in self._containing(piece))
        return next((card for card in found if repeat_key(card.text) == key), None)

    def quotes(self, words: str) -> bool:
        return next(self._containing(words.casefold()), None) is not None

    def similar(self, text: str) -> Card | None:
        """The most alike among the cards that say whom they fit."""
        topic = topic_of(text)
        roots = (word[:-1] if len(word) > 4 else word for word in sorted(topic))
        hits = Counter(index for root in roots for index in self._containing(root))
        cards = (self._cards[index] for index, count in hits.most_common() if count > 1)
        useful = islice((card for card in cards if card.suits or card.unless or card.marks), _CARDS_COMPARED)
        scores = {card: _likeness(topic, topic_of(card.text)) for card in useful}
        return max((card for card in scores if scores[card] > _ALIKE), key=scores.__getitem__, default=None)


def _likeness(topic: frozenset[str], theirs: frozenset[str]) -> float:
    shared = len(topic & theirs)
    return 0.7 * shared / len(topic) + 0.3 * shared / len(theirs) if shared > 1 else 0


class RoastMatcher:
    def __init__(self, faces: Sequence[Face], cards: CardIndex) -> None:
        self._faces = faces
        self._cards = cards
        self._bios_with = cache(lambda word: [n for n, one in enumerate(faces) if word in topic_of(one.bio)])

    def _in_bios(self, text: str, *, wholly: bool) -> frozenset[str]:
        topic = topic_of(text)
        needed = len(topic) if wholly else max(2 if len(topic) > 1 else 1, (len(topic) + 1) // 2)
        shared = Counter(place for word in topic for place in self._bios_with(word))
        faces = (self._faces[place] for place, count in shared.items() if count >= needed)
        state = state_asked(text) if wholly else ""
        return frozenset(face.id for face in faces if not state or _says_they_are(face.bio, state))

    def match(self, text: str, *, like_cards: bool = True, wholly: bool = False) -> Meaning | None:
        """`wholly` asks that habits or one bio account for every word of the topic."""
        denial = denials(text) % 2
        card = self._cards.similar(text) if like_cards else None
        theirs = topic_of(card.text if card else "")
        if card and (not wholly or 2 * len(topic_of(text) & theirs) > len(theirs)):
            line = Line(card.text, like=card)
            return line if denial == denials(card.text) % 2 else Not(line)
        hints, bios = Hints.of(text), self._in_bios(text, wholly=wholly)
        # "Is he married?" asks how things stand, which no habit says.
        if wholly and not (bios or (hints.is_all_cued and not re.fullmatch(r"\w+ed", state_asked(text)))):
            return None
        if not hints.cued and (hints.denied or (denial and bios)):
            return Not(_line(undenied(text), hints.reversed(), bios if denial else frozenset()))
        return _line(text, hints, frozenset() if denial else bios) if hints.cued or bios else None


def _says_they_are(bio: str, state: str) -> bool:
    """ "A retired dentist" and "Dentist, runner" do. "Scared of the dentist" only mentions one."""
    words = r"\W+".join(state.split())
    opening = r"(?:^|[.!?;] |\b(?:is|are) )(?:(?:an?|the) (?:\w+ )?)?"
    listed = rf"(?:,| and) (?:an? )?{words}(?:[,.]| and |$)"
    return re.search(rf"{opening}{words}\b|{listed}", unaccented(bio), re.IGNORECASE) is not None


def _line(text: str, hints: Hints, bios: frozenset[str]) -> Line:
    return Line(text, hints.suits(), bios=bios, leaning=hints.leaning())


def unmatched(text: str) -> Meaning:
    """A line that nothing is known of. It and its opposite get opposite hunches."""
    line = undenied(text) if denials(text) == 1 else text
    hunch = Line(line, leaning=Hints.of(line).leaning())
    return Not(hunch) if denials(text) == 1 else hunch
