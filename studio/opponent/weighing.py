"""Turns a meaning into a verdict for one face. `None` is "unknown", and stays so through not, and, or."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from hashlib import blake2b

from studio.opponent.describing.descriptions import Description
from studio.opponent.evidence import Source, Verdict
from studio.opponent.reading.lexicon import VISIBLE_WORDS, lexicon_for
from studio.opponent.reading.meaning import AllOf, AnyOf, Atom, Has, Line, Meaning, Named, Not, Seen, Thing
from studio.pack.fits import fit_by_words, has_word, share_by_votes
from studio.pack.text import repeat_key
from studio.pack.values import Card, Face
from studio.pack.vocabulary import TRAITS

# How often a person would agree with each kind of evidence. These are estimates, not measurements.
NAME = 0.99
VISIBLE = 0.98
MARK = 0.9
FIT = 0.86
ALL_VOTES = 0.92
BIO = 0.85
NOT_IN_BIO = 0.7
HUNCH = 0.53
# How much of a verdict's lean is kept when the question was only matched loosely.
LOOSE = 0.75
# The same for a yes and a no from traits that were guessed from a line's words (docs/figures/questions.md).
BY_KEYWORD = {True: 0.25, False: 0.55}

_line_key = lru_cache(maxsize=64)(repeat_key)
_TRAITS = frozenset(TRAITS)
_GENDERS = frozenset({"man", "woman"})


@lru_cache(maxsize=256)
def sure(yes: bool, trust: float, source: Source = Source.TAGS) -> Verdict:
    return Verdict(trust if yes else 1 - trust, source)


def loosened(verdict: Verdict, kept: float = LOOSE) -> Verdict:
    return Verdict(0.5 + (verdict.chance - 0.5) * kept, verdict.source)


def weigh(meaning: Meaning, weigh_atom: Callable[[Atom], Verdict | None]) -> Verdict | None:
    """ "And" is as likely as its least likely part, so the answers to the parts and the whole agree."""
    if isinstance(meaning, Not):
        verdict = weigh(meaning.part, weigh_atom)
        return verdict and Verdict(1 - verdict.chance, verdict.source)
    if not isinstance(meaning, AllOf | AnyOf):
        return weigh_atom(meaning)
    decisive = isinstance(meaning, AnyOf)
    verdicts = [weigh(part, weigh_atom) for part in meaning.parts]
    known = [verdict for verdict in verdicts if verdict]
    best = (max if decisive else min)(known, key=lambda verdict: verdict.chance, default=None)
    return best if best and (best.yes == decisive or len(known) == len(verdicts)) else None


def by_words(card: Card, face: Face) -> Verdict | None:
    fits = fit_by_words(card, face)
    if fits is None:
        return None
    return sure(fits, MARK if VISIBLE_WORDS.issuperset(card.suits + card.unless) else FIT)


def by_card(card: Card, face: Face) -> Verdict | None:
    if (mark := card.marks.get(face.id)) is not None:
        return sure(mark, MARK, Source.MARK)
    if (share := share_by_votes(card, face)) is not None:
        return sure(True, 0.5 + (2 * share - 1) * (ALL_VOTES - 0.5), Source.VOTES)
    return by_words(card, face)


class PackData:
    """What the pack itself says of each face on one board."""

    def __init__(self, faces: Sequence[Face]) -> None:
        # A pack that is fully tagged but gives nobody a trait has not said that nobody is smug.
        self._has_traits = any(
            not _TRAITS.isdisjoint(face.traits + face.tags + face.reviewed) for face in faces
        )
        # Nor has one without a man or a woman, such as a pack of vehicles, said that none is.
        self._has_genders = any(not _GENDERS.isdisjoint(face.tags + face.reviewed) for face in faces)

    def weigh_described(self, atom: Atom, face: Face, description: Description) -> Verdict | None:
        if not isinstance(atom, Thing):
            return self.weigh(atom, face)
        shows = description.shows(atom)
        is_opinion = (
            lexicon_for("vehicles").is_a(atom.kind, "mood", "role") and atom.kind not in VISIBLE_WORDS
        )
        is_opinion |= description.subject == "vehicles" and atom.kind in _GENDERS
        return None if shows is None else sure(shows, FIT if is_opinion else VISIBLE)

    def weigh(self, atom: Atom, face: Face) -> Verdict | None:
        match atom:
            case Named(_, ids):
                return sure(face.id in ids, NAME)
            case Has(word) if word in _TRAITS:
                return by_words(Card("", "", (word,)), face) if self._has_traits else None
            case Has(word) if word in _GENDERS and not self._has_genders:
                return None
            case Has(word):
                has = has_word(face, word)
                return None if has is None else sure(has, VISIBLE)
            case Line():
                return self._line(atom, face)
        return None

    def _line(self, line: Line, face: Face) -> Verdict | None:
        if face.id in line.bios:
            return sure(True, BIO)
        if line.like:
            verdict = by_card(line.like, face)
        else:
            verdict = by_words(Card("", "", line.suits, line.unless), face) if self._has_traits else None
        if verdict:
            return (
                verdict if line.exact else loosened(verdict, LOOSE if line.like else BY_KEYWORD[verdict.yes])
            )
        return sure(False, NOT_IN_BIO) if line.bios and face.bio else None


def hunch(atom: Atom, face: Face) -> Verdict:
    """The same in every process, and for every wording of the same meaning."""
    match atom:
        case Has(key) | Named(key) | Seen(key) | Thing(key):
            pass
        case Line(text):
            if atom.leaning and not _TRAITS.isdisjoint(face.traits):
                return sure(not set(atom.leaning).isdisjoint(face.traits), HUNCH, Source.HUNCH)
            key = _line_key(text)
    digest = blake2b(f"{key}\n{face.id}".encode(errors="replace"), digest_size=1).digest()
    return sure(digest[0] % 2 == 1, HUNCH, Source.HUNCH)
