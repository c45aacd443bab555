"""What an author could fix, read from the table of fits."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from studio.games.judgments.state import DECK_CARDS
from studio.pack.balance import EVEN, is_even
from studio.pack.limits import MIN_EVIDENCE_PERCENT
from studio.pack.text import counted
from studio.pack.values import Card, Face, Pack
from studio.pack.wording import listed, quoted
from studio.playtest.broadening import Broadening, broadenings
from studio.playtest.fit_table import NO, UNKNOWN, YES, FitTable

MOST_IDS = 50
"""In one finding. Its `count` says how many there are in all."""
MOST_FINDINGS = 50
"""Of one kind. `Report.totals` says how many there are in all."""
_ENOUGH_EVIDENCE = MIN_EVIDENCE_PERCENT / 100
# Two splits are nearly alike when they differ on at most one face for this many on their smallest side.
_FACES_FOR_A_DIFFERENCE = 5
_ROWS_AT_ONCE = 256


class Kind(StrEnum):
    REWRITTEN = "rewritten"
    FITS_EVERYONE = "fits_everyone"
    FITS_NO_ONE = "fits_no_one"
    FACES_ALIKE = "faces_alike"
    LOOK_ALIKE = "look_alike"
    TOO_NARROW = "too_narrow"
    TOO_BROAD = "too_broad"
    SPLIT_ALIKE = "split_alike"
    SPLIT_NEARLY_ALIKE = "split_nearly_alike"
    CARDS_WITHOUT_EVIDENCE = "cards_without_evidence"
    FACES_WITHOUT_EVIDENCE = "faces_without_evidence"


_ADVICE = {
    Kind.REWRITTEN: "Its old fits are set aside. Say whether it is the same joke.",
    Kind.TOO_NARROW: f"The best cards fit about half of the faces, and {EVEN} is good. Narrowest first.",
    Kind.TOO_BROAD: f"The best cards fit about half of the faces, and {EVEN} is good. Make it more pointed.",
    Kind.FITS_EVERYONE: "It rules nobody out. Make it more pointed, or correct who fits.",
    Kind.FITS_NO_ONE: "It rules nobody out. Reword it, or mark the faces that it fits.",
    Kind.SPLIT_ALIKE: "After one of them, the others tell a player nothing. Aim one at different faces.",
    Kind.SPLIT_NEARLY_ALIKE: "After one of them, the others tell a player little. Keep the funniest.",
    Kind.FACES_ALIKE: "Players must guess between them. Pick a card that fits only one of them.",
    Kind.LOOK_ALIKE: "Players may mix them up. Replace or delete one photo.",
    Kind.CARDS_WITHOUT_EVIDENCE: "Mark who fits each card, or play a few matches.",
    Kind.FACES_WITHOUT_EVIDENCE: "Pick the cards that fit each of them.",
}


FAULTS = (Kind.REWRITTEN, Kind.FITS_EVERYONE, Kind.FITS_NO_ONE, Kind.FACES_ALIKE, Kind.LOOK_ALIKE)
"""These waste a turn or leave a match to luck. The rest only cost pace or variety, or lack evidence."""


@dataclass(frozen=True, slots=True)
class Finding:
    kind: Kind
    message: str
    count: int
    """How many cards or faces it concerns."""
    cards: tuple[str, ...] = ()
    faces: tuple[str, ...] = ()
    broadening: Broadening | None = None

    @property
    def shortened(self) -> "Finding":
        return replace(self, cards=self.cards[:MOST_IDS], faces=self.faces[:MOST_IDS])

    @property
    def advice(self) -> str:
        return _ADVICE[self.kind]

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind.value,
            "message": self.message,
            "advice": self.advice,
            "count": self.count,
            "cards": list(self.cards),
            "faces": list(self.faces),
        } | ({"broadening": asdict(self.broadening)} if self.broadening else {})


def _about_cards(kind: Kind, message: str, cards: Sequence[Card]) -> Finding:
    return Finding(kind, message, len(cards), cards=tuple(card.id for card in cards))


def _about_faces(kind: Kind, message: str, faces: Sequence[Face]) -> Finding:
    return Finding(kind, message, len(faces), faces=tuple(face.id for face in faces))


@dataclass(frozen=True, slots=True)
class Judged:
    """Which cards and faces have enough evidence for anything to be said of them."""

    cards: NDArray[np.bool_]
    faces: NDArray[np.bool_]

    @classmethod
    def of(cls, table: FitTable) -> "Judged":
        rows = np.flatnonzero(table.any(axis=1))
        known = table[rows] != UNKNOWN
        enough = known.sum(axis=1) >= _ENOUGH_EVIDENCE * table.shape[1]
        cards = np.zeros(len(table), dtype=bool)
        cards[rows] = enough
        return cls(cards, known[enough].sum(axis=0) >= max(1, _ENOUGH_EVIDENCE * cards.sum()))


def _same_rows(table: FitTable, rows: Iterable[int]) -> list[list[int]]:
    """Groups of equal rows, largest first. Hashing keeps this linear, where comparing pairs would not be."""
    groups = defaultdict(list)
    for row in rows:
        groups[table[row].tobytes()].append(row)
    return sorted((group for group in groups.values() if len(group) > 1), key=len, reverse=True)


def _are_near(row: NDArray[np.float32], others: NDArray[np.float32]) -> NDArray[np.bool_]:
    """Counted over the faces on which both rows have evidence."""
    sides = np.array([row == YES, row == NO], np.float32)
    (yy, ny), (yn, nn) = (sides @ (others == code).astype(np.float32).T for code in (YES, NO))
    smallest_side = np.min([yy + yn, ny + nn, yy + ny, yn + nn], axis=0)
    differences = np.minimum(yn + ny, yy + nn)
    near: NDArray[np.bool_] = (smallest_side > 0) & (differences * _FACES_FOR_A_DIFFERENCE <= smallest_side)
    return near


def _near_rows(table: FitTable, rows: Sequence[int]) -> list[list[int]]:
    """Groups of rows that are each nearly the first, or nearly its opposite. No row is in two groups."""
    signs = table[list(rows)].astype(np.float32)
    known = np.count_nonzero(signs, axis=1).astype(np.float32)
    free = np.ones(len(rows), dtype=bool)
    groups = []
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        block = slice(start, start + _ROWS_AT_ONCE)
        # One product rules out most pairs: near rows differ on at most a tenth of the faces that both know.
        agreement = np.abs(signs[block] @ signs[start:].T)
        fewest_shared = known[block, None] + known[start:] - table.shape[1]
        possible = agreement * _FACES_FOR_A_DIFFERENCE >= fewest_shared * (_FACES_FOR_A_DIFFERENCE - 1)
        for first, others in enumerate(possible, start):
            if free[first] and len(candidates := start + np.flatnonzero(others & free[start:])) > 1:
                group = candidates[_are_near(signs[first], signs[candidates])]
                if len(group) > 1:
                    free[group] = False
                    groups.append([rows[each] for each in group.tolist()])
    return sorted(groups, key=len, reverse=True)


def _inseparable_columns(table: FitTable, columns: Sequence[int]) -> list[list[int]]:
    """Groups in which no row says yes to one and no to another. An unknown tells nobody apart."""
    yes, no = ((table[:, list(columns)] == code).astype(np.float32) for code in (YES, NO))
    splits = yes.T @ no
    alike = splits + splits.T == 0
    free = np.ones(len(columns), dtype=bool)
    groups = []
    for first in range(len(columns)):
        group: list[int] = []
        for other in np.flatnonzero(alike[first] & free).tolist() if free[first] else ():
            if alike[other, group].all():
                group.append(other)
        free[group] = False
        if len(group) > 1:
            groups.append([columns[each] for each in group])
    return sorted(groups, key=len, reverse=True)


def card_findings(pack: Pack, table: FitTable, judged: Judged) -> Iterator[Finding]:
    if len(pack.faces) < 2 or not judged.cards.any():
        return
    some_fit, some_do_not = (table == YES).any(axis=1), (table == NO).any(axis=1)
    for row in np.flatnonzero(judged.cards & ~(some_fit & some_do_not)):
        card = pack.cards[row]
        kind, who = (Kind.FITS_EVERYONE, "everyone") if some_fit[row] else (Kind.FITS_NO_ONE, "no one")
        unknown = int((table[row] == UNKNOWN).sum())
        caveat = f", leaving aside {counted(unknown, 'face')} without evidence" if unknown else ""
        yield _about_cards(kind, f"{quoted(card.text)} fits {who}{caveat}.", [card])
    # A card and its opposite divide the faces alike, so each row is turned to start with a yes.
    first_known = np.take_along_axis(table, (table != UNKNOWN).argmax(axis=1, keepdims=True), axis=1)
    splitting = np.flatnonzero(judged.cards & some_fit & some_do_not).tolist()
    repeats: set[int] = set()
    for group in _same_rows(table * first_known, splitting):
        repeats.update(group[1:])
        cards = [pack.cards[row] for row in group]
        message = f"These cards split the faces the same way: {listed([card.text for card in cards])}."
        yield _about_cards(Kind.SPLIT_ALIKE, message, cards)
    for group in _near_rows(table, [row for row in splitting if row not in repeats]):
        cards = [pack.cards[row] for row in group]
        message = f"These cards split the faces nearly the same way: {listed([card.text for card in cards])}."
        yield _about_cards(Kind.SPLIT_NEARLY_ALIKE, message, cards)


def balance_findings(pack: Pack, table: FitTable, judged: Judged) -> Iterator[Finding]:
    """Cards that are not even, but rule someone out. The most lopsided gain most, so come first."""
    if not judged.cards.any():
        return
    fits, known = (table == YES).sum(axis=1).tolist(), np.count_nonzero(table, axis=1).tolist()
    splitting = (row for row in np.flatnonzero(judged.cards).tolist() if 0 < fits[row] < known[row])
    uneven = [row for row in splitting if not is_even(fits[row], known[row])]
    uneven.sort(key=lambda row: -abs(fits[row] / known[row] - 0.5))
    narrow = [row for row in uneven if 2 * fits[row] < known[row]]
    words = broadenings(pack, table, narrow[:MOST_FINDINGS])
    for row in uneven:
        card, is_narrow = pack.cards[row], 2 * fits[row] < known[row]
        message = (
            f"{quoted(card.text)} fits {'only ' * is_narrow}{fits[row]:,} of {counted(known[row], 'face')}."
        )
        if better := words.get(row):
            message += f" With {' and '.join(map(quoted, better.words))} it would fit {better.fits:,}."
        yield Finding(Kind.TOO_NARROW if is_narrow else Kind.TOO_BROAD, message, 1, (card.id,), (), better)


def rewritten_findings(pack: Pack, rewritten: Collection[str]) -> Iterator[Finding]:
    for card in pack.cards:
        if card.id in rewritten:
            message = f"{quoted(card.text)} was rewritten, so it plays with no fits for now."
            yield _about_cards(Kind.REWRITTEN, message, [card])


def face_findings(pack: Pack, table: FitTable, judged: Judged) -> Iterator[Finding]:
    # On less than a deck's worth of cards, faces agree by mere chance.
    if judged.cards.sum() < DECK_CARDS:
        return
    for group in _inseparable_columns(table, np.flatnonzero(judged.faces).tolist()):
        faces = [pack.faces[column] for column in group]
        which = "card" if (table[:, group] != UNKNOWN).all() else "card with evidence"
        message = f"No {which} tells these faces apart: {listed([face.name for face in faces])}."
        yield _about_faces(Kind.FACES_ALIKE, message, faces)


def look_alike_findings(pack: Pack, pairs: Iterable[tuple[str, str]]) -> Iterator[Finding]:
    faces = {face.id: face for face in pack.faces}
    for one, other in {frozenset(pair): pair for pair in pairs}.values():
        if one != other and one in faces and other in faces:
            message = f"The photos of {quoted(faces[one].name)} and {quoted(faces[other].name)} look alike."
            yield _about_faces(Kind.LOOK_ALIKE, message, [faces[one], faces[other]])


def evidence_findings(pack: Pack, judged: Judged, rewritten: Collection[str] = ()) -> Iterator[Finding]:
    unjudged = (pack.cards[row] for row in np.flatnonzero(~judged.cards))
    if pack.faces and (cards := [card for card in unjudged if card.id not in rewritten]):
        message = f"There is too little evidence to judge {counted(len(cards), 'card')}."
        yield _about_cards(Kind.CARDS_WITHOUT_EVIDENCE, message, cards)
    if judged.cards.any() and (faces := [pack.faces[column] for column in np.flatnonzero(~judged.faces)]):
        message = f"There is too little evidence on {listed([face.name for face in faces])}."
        yield _about_faces(Kind.FACES_WITHOUT_EVIDENCE, message, faces)
