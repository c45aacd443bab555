"""Who fits what, for a whole pack at once: marks, then votes, then tags, then earlier matches."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from studio.opponent.reading.meaning import AllOf, AnyOf, Has, Meaning, Not
from studio.pack.fits import has_word, share_by_votes
from studio.pack.text import repeat_key
from studio.pack.values import Face, Pack
from studio.pack.votes import Votes, place_of, votes_on
from studio.playtest.literal_cards import literal_reader

# In this order "or" is a maximum, "and" a minimum and "not" a change of sign, unknowns included.
NO, UNKNOWN, YES = -1, 0, 1
FitTable = NDArray[np.int8]
"""A row for each card and a column for each face."""

_CODES = {False: NO, None: UNKNOWN, True: YES}
# One face left standing in one match says too little.
_LEAST_LEAD = 0.5


def word_row(faces: Sequence[Face], word: str) -> FitTable:
    return np.array([_CODES[has_word(face, word)] for face in faces], dtype=np.int8)


def fit_table(pack: Pack, played: Mapping[str, Mapping[str, tuple[float, float]]]) -> FitTable:
    """Where `card_fits` has a verdict, this has the same."""
    table = np.zeros((len(pack.cards), len(pack.faces)), dtype=np.int8)
    columns = {face.id: column for column, face in enumerate(pack.faces)}

    @cache
    def has(word: str) -> FitTable:
        return word_row(pack.faces, word)

    def has_any(words: tuple[str, ...]) -> FitTable:
        found: FitTable = np.max([has(word) for word in words], axis=0)
        return found

    def meant(meaning: Meaning) -> FitTable:
        if isinstance(meaning, AllOf | AnyOf):
            parts = np.array([meant(part) for part in meaning.parts])
            joined: FitTable = parts.min(axis=0) if isinstance(meaning, AllOf) else parts.max(axis=0)
            return joined
        if isinstance(meaning, Not):
            return -meant(meaning.part)
        assert isinstance(meaning, Has)
        return has(meaning.word)

    read = literal_reader(pack.faces)
    voted_on = [(column, face) for column, face in enumerate(pack.faces) if place_of(face.image)]
    for row, card in zip(table, pack.cards, strict=True):
        if card.suits or card.unless:
            row[:] = has_any(card.suits) if card.suits else YES
        elif literal := read(card.text):
            row[:] = meant(literal)
        if card.unless:
            np.minimum(row, -has_any(card.unless), out=row)
        for column, judged in voted_on if votes_on(card) else ():
            if (share := share_by_votes(card, judged)) is not None:
                row[column] = _CODES[Votes.carry(share)]
        for face, mark in card.marks.items():
            if face in columns:
                row[columns[face]] = _CODES[mark]
        for face, (yes, no) in (played.get(repeat_key(card.text), {}) if played else {}).items():
            if face in columns and row[columns[face]] == UNKNOWN and abs(yes - no) >= _LEAST_LEAD:
                row[columns[face]] = _CODES[yes > no]
    return table
