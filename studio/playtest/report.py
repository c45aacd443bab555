"""The pack report. It rests on marks, tags and earlier matches, and never on the computer's hunches."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import chain, compress
from typing import Any

import numpy as np

from studio.opponent.evidence import Evidence
from studio.pack.balance import EVEN, FAIR, is_fair
from studio.pack.limits import MIN_CARDS, MIN_FACES
from studio.pack.readiness import Readiness
from studio.pack.text import counted
from studio.pack.values import Pack
from studio.playtest import findings
from studio.playtest.findings import FAULTS, Finding, Judged, Kind
from studio.playtest.findings import MOST_FINDINGS as MOST_FINDINGS
from studio.playtest.fit_table import UNKNOWN, YES, FitTable, fit_table
from studio.playtest.simulate import Simulation, simulate

SIMULATED_MATCHES = 60
_SHARE_BANDS = 10


class Grade(StrEnum):
    DRAFT = "draft"
    UNTESTED = "untested"
    FIXABLE = "fixable"
    UNEVEN = "uneven"
    FAIR = "fair"
    GOOD = "good"


@dataclass(frozen=True, slots=True)
class CardReport:
    id: str
    text: str
    fits: list[str]
    unknown: list[str]
    share: float | None
    """Of the faces with evidence, the share that it fits. `None` where the evidence is too thin."""

    @property
    def balance(self) -> float | None:
        """From 0 for a card that rules nobody out to 1 for one that halves the faces."""
        return None if self.share is None else 1 - abs(2 * self.share - 1)

    def to_json(self) -> dict[str, Any]:
        scores = {"share": self.share, "balance": self.balance}
        rounded = {name: None if score is None else round(score, 3) for name, score in scores.items()}
        return {"id": self.id, "text": self.text, "fits": self.fits, "unknown": self.unknown, **rounded}


@dataclass(frozen=True, slots=True)
class Report:
    name: str
    faces: int
    readiness: Readiness
    cards: tuple[CardReport, ...]
    coverage: float
    """The share of all pairs of a card and a face on which there is evidence."""
    findings: tuple[Finding, ...]
    totals: Mapping[Kind, int]
    length: Simulation | None
    length_note: str
    """The expected length in words, or why there is none."""
    cards_by_kind: Mapping[Kind, Sequence[str]] = field(default_factory=dict)
    """Every card that a kind of finding concerns, including those that `findings` has no room for."""

    @property
    def cards_judged(self) -> int:
        return sum(card.share is not None for card in self.cards)

    @property
    def cards_even(self) -> int:
        uneven = Kind.FITS_EVERYONE, Kind.FITS_NO_ONE, Kind.TOO_NARROW, Kind.TOO_BROAD
        # With one face there are no such findings, and no even cards either.
        return self.cards_judged - sum(self.totals[kind] for kind in uneven) if self.faces > 1 else 0

    @property
    def cards_fair(self) -> int:
        """With the even ones."""
        scored = (card for card in self.cards if card.share is not None)
        return sum(is_fair(len(card.fits), self.faces - len(card.unknown)) for card in scored)

    @property
    def faults(self) -> int:
        return sum(self.totals[kind] for kind in FAULTS)

    @property
    def grade(self) -> Grade:
        if not self.readiness.playable:
            return Grade.DRAFT
        if self.faults:
            return Grade.FIXABLE
        # A length needs a playable pack's worth of evidence, and so does praise.
        if not self.length or 2 * self.cards_judged <= len(self.cards):
            return Grade.UNTESTED
        if 2 * self.cards_even >= self.cards_judged:
            return Grade.GOOD
        return Grade.FAIR if 2 * self.cards_fair >= self.cards_judged else Grade.UNEVEN

    @property
    def verdict(self) -> str:
        narrow, broad = self.totals[Kind.TOO_NARROW], self.totals[Kind.TOO_BROAD]
        fault = (
            "fit too few faces"
            if not broad
            else "split the faces unevenly"
            if narrow
            else "fit too many faces"
        )
        better = "Broader" if not broad else "More even" if narrow else "More pointed"
        return {
            Grade.DRAFT: f"This pack needs {self.readiness.missing} before you can play.",
            Grade.FIXABLE: f"Ready to play, with {counted(self.faults, 'thing')} worth fixing.",
            Grade.UNTESTED: "Ready to play, but it is too early to say how well.",
            Grade.UNEVEN: f"Ready to play, but most cards {fault}.",
            Grade.FAIR: f"Ready to play. {better} cards would speed it up.",
            Grade.GOOD: "This pack is in good shape.",
        }[self.grade]

    @property
    def summary(self) -> str:
        if not (self.cards and self.faces):
            return "Once it has faces and cards, the report shows how they work together."
        if not self.coverage:
            return "There is no evidence yet on who fits these cards, so they have no scores."
        if self.cards_judged == len(self.cards):
            return "There is enough evidence to judge every card."
        return (
            f"There is enough evidence to judge {self.cards_judged:,} of {counted(len(self.cards), 'card')}."
        )

    @property
    def balance_note(self) -> str:
        """How far the pack is from good shape, by the rule that the editor's advice follows too."""
        if not self.cards_judged:
            return ""
        scored = counted(self.cards_judged, "scored card")
        note = f"The best cards fit about half of the faces. {self.cards_even:,} of {scored} fit {EVEN}."
        if (short := (self.cards_judged + 1) // 2 - self.cards_even) > 0:
            note += f" For good shape it needs {short:,} more."
        if self.cards_fair > self.cards_even:
            note += f" A fair split of {FAIR} plays well enough, and it has {self.cards_fair:,} of those."
        return note

    @property
    def share_histogram(self) -> list[int]:
        """Judged cards by the share of faces that they fit, in tenths."""
        shares = (card.share for card in self.cards if card.share is not None)
        bands = Counter(min(int(round(share * _SHARE_BANDS, 6)), _SHARE_BANDS - 1) for share in shares)
        return [bands[band] for band in range(_SHARE_BANDS)]

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "faces": self.faces,
            "grade": self.grade.value,
            "verdict": self.verdict,
            "summary": self.summary,
            "coverage": round(self.coverage, 4),
            "cards_judged": self.cards_judged,
            "cards_even": self.cards_even,
            "cards_fair": self.cards_fair,
            "balance_note": self.balance_note,
            "cards": [card.to_json() for card in self.cards],
            "share_histogram": self.share_histogram,
            "findings": [finding.to_json() for finding in self.findings],
            "cards_by_kind": {kind.value: list(ids) for kind, ids in self.cards_by_kind.items()},
            "totals": {kind.value: total for kind, total in self.totals.items()},
            "length": self.length.to_json() if self.length else None,
            "length_note": self.length_note,
        }


def build_report(
    pack: Pack,
    evidence: Evidence,
    look_alikes: Sequence[tuple[str, str]] = (),
    rewritten: Collection[str] = (),
) -> Report:
    """Works on a draft of any size. `look_alikes` are pairs of face ids.

    `rewritten` are the ids of cards whose fits are in doubt, and so are no evidence.
    """
    table = fit_table(pack, evidence.played)
    table[[row for row, card in enumerate(pack.cards) if card.id in rewritten]] = UNKNOWN
    judged = Judged.of(table)
    by_kind: dict[Kind, list[Finding]] = {kind: [] for kind in Kind}
    for finding in chain(
        findings.card_findings(pack, table, judged),
        findings.rewritten_findings(pack, rewritten),
        findings.balance_findings(pack, table, judged),
        findings.face_findings(pack, table, judged),
        findings.look_alike_findings(pack, look_alikes),
        findings.evidence_findings(pack, judged, rewritten),
    ):
        by_kind[finding.kind].append(finding)
    readiness = Readiness.of(pack)
    length, length_note = _length(pack, readiness, evidence, judged)
    return Report(
        name=pack.name,
        faces=len(pack.faces),
        readiness=readiness,
        cards=_card_reports(pack, table, judged),
        coverage=int(np.count_nonzero(table)) / max(1, table.size),
        findings=tuple(each.shortened for found in by_kind.values() for each in found[:MOST_FINDINGS]),
        totals={kind: len(found) for kind, found in by_kind.items()},
        length=length,
        length_note=length_note,
        cards_by_kind={
            kind: ids
            for kind, found in by_kind.items()
            if (ids := [card for each in found for card in each.cards])
        },
    )


def _card_reports(pack: Pack, table: FitTable, judged: Judged) -> tuple[CardReport, ...]:
    ids = np.array([face.id for face in pack.faces], dtype=object)
    # Cards without evidence, or with the same ties, have the same row, and share its long lists.
    by_row: dict[bytes, tuple[list[str], list[str]]] = {}
    reports = []
    for card, row, enough in zip(pack.cards, table, judged.cards, strict=True):
        if (key := row.tobytes()) not in by_row:
            by_row[key] = ids[row == YES].tolist(), ids[row == UNKNOWN].tolist()
        fits, unknown = by_row[key]
        share = len(fits) / (len(ids) - len(unknown)) if enough else None
        reports.append(CardReport(card.id, card.text, fits, unknown, share))
    return tuple(reports)


def _length(
    pack: Pack, readiness: Readiness, evidence: Evidence, judged: Judged
) -> tuple[Simulation | None, str]:
    if not readiness.playable:
        return None, f"Match length can be estimated once the pack has {readiness.missing}."
    known = replace(
        pack, faces=tuple(compress(pack.faces, judged.faces)), cards=tuple(compress(pack.cards, judged.cards))
    )
    if not Readiness.of(known).playable:
        return (
            None,
            f"Match length can be estimated with evidence on {MIN_FACES} faces and {MIN_CARDS} cards.",
        )
    length = simulate(known, SIMULATED_MATCHES, 0, replace(evidence, photo_judge=None), cards_only=True)
    return length, (
        f"A match takes about {length.mean_turns:.0f} turns between the two players, going by "
        f"{SIMULATED_MATCHES} simulated matches with the cards and faces that have evidence. "
        "They were dealt at random; favouring cards that split the board can shorten a match."
    )
