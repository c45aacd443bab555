"""What a pack's own data says about a face. `None` means that it does not say."""

from collections.abc import Iterable
from functools import lru_cache

from studio.pack.values import Card, Face
from studio.pack.vocabulary import broader, with_categories
from studio.pack.votes import Votes, votes_on


@lru_cache(maxsize=2048)
def _known(words: tuple[str, ...], reviewed: tuple[str, ...]) -> tuple[frozenset[str], frozenset[str]]:
    present = with_categories(words)
    return present, frozenset(reviewed) - present


def has_word(face: Face, word: str) -> bool | None:
    """Whether the face has a tag or trait. A face reviewed as having no hat has no cap either."""
    present, absent = _known(face.tags + face.traits, face.reviewed)
    if word in present:
        return True
    if face.fully_tagged or not absent.isdisjoint(broader(word)):
        return False
    return None


def _has_any(face: Face, words: tuple[str, ...]) -> bool | None:
    verdicts = {has_word(face, word) for word in words}
    if True in verdicts:
        return True
    return None if None in verdicts else False


def fit_by_words(card: Card, face: Face) -> bool | None:
    """A card with only `unless` fits everyone else; one with neither list says nothing."""
    if not card.suits and not card.unless:
        return None
    suited = _has_any(face, card.suits) if card.suits else True
    excluded = _has_any(face, card.unless)
    if suited is False or excluded:
        return False
    return True if suited and excluded is False else None


def share_by_votes(card: Card, face: Face) -> float | None:
    """The share of labellers who said yes, unless a word that the author has added decides otherwise."""
    return _share(votes_on(card), card, face)


def _share(votes: Votes | None, card: Card, face: Face) -> float | None:
    if votes is None or (share := votes.share(face.image)) is None:
        return None
    if len(card.unless) > len(votes.unless) and _has_any(face, _added(card.unless, votes.unless)):
        return 0.0
    added = len(card.suits) > len(votes.suits) and _has_any(face, _added(card.suits, votes.suits))
    return 1.0 if added and not _has_any(face, card.unless) else share


def _added(words: tuple[str, ...], shipped: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(word for word in words if word not in shipped)


def card_fits(card: Card, face: Face) -> bool | None:
    """By the author's mark, or else by votes, or else by words."""
    return _verdict(votes_on(card), card, face)[0]


def verdicts_on(card: Card, faces: Iterable[Face]) -> list[tuple[bool | None, bool]]:
    """For each face, what `card_fits` says, and whether that rests on votes that were split."""
    votes = votes_on(card)
    return [_verdict(votes, card, face) for face in faces]


def _verdict(votes: Votes | None, card: Card, face: Face) -> tuple[bool | None, bool]:
    if (mark := card.marks.get(face.id)) is not None:
        return mark, False
    share = _share(votes, card, face)
    return (fit_by_words(card, face), False) if share is None else (Votes.carry(share), 0 < share < 1)
