"""The report's findings, card by card, for sorting and filtering a deck. This runs in a worker."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import chain

from studio.pack.values import Pack
from studio.playtest import findings
from studio.playtest.fit_table import UNKNOWN, fit_table


def findings_by_card(
    pack: Pack, played: Mapping[str, Mapping[str, tuple[float, float]]], rewritten: Collection[str]
) -> dict[str, list[str]]:
    """The kinds of finding that name each card, without the slow parts of the report."""
    table = fit_table(pack, played)
    table[[row for row, card in enumerate(pack.cards) if card.id in rewritten]] = UNKNOWN
    judged = findings.Judged.of(table)
    kinds = defaultdict(list)
    for finding in chain(
        findings.rewritten_findings(pack, rewritten),
        findings.card_findings(pack, table, judged),
        findings.balance_findings(pack, table, judged),
        findings.evidence_findings(pack, judged, rewritten),
    ):
        for card_id in finding.cards:
            kinds[card_id].append(finding.kind.value)
    return dict(kinds)
