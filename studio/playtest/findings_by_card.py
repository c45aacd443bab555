"""The report's findings, card by card, for sorting and filtering a deck. This runs in a worker."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import chain

from studio.pack.values import Pack
from studio.playtest.findings import Judged, card_findings, evidence_findings
from studio.playtest.fit_table import fit_table


def findings_by_card(
    pack: Pack, played: Mapping[str, Mapping[str, tuple[float, float]]]
) -> dict[str, list[str]]:
    """The kinds of finding that name each card. Unlike the report, it leaves none out for length."""
    table = fit_table(pack, played)
    judged = Judged.of(table)
    kinds = defaultdict(list)
    for finding in chain(card_findings(pack, table, judged), evidence_findings(pack, judged)):
        for card_id in finding.every_card:
            kinds[card_id].append(finding.kind.value)
    return dict(kinds)
