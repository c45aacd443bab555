"""What a pack's own data says about a face. `None` means that it does not say."""

from functools import lru_cache

from studio.pack.values import Card, Face
from studio.pack.vocabulary import broader, with_categories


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


def card_fits(card: Card, face: Face) -> bool | None:
    mark = card.marks.get(face.id)
    return fit_by_words(card, face) if mark is None else mark
