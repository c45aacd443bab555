"""The report of a stored pack, photos included. These run in a worker."""

from collections.abc import Collection
from typing import Any

from studio.opponent.evidence import Evidence
from studio.pack.values import Pack
from studio.playtest.look_alikes import look_alikes
from studio.playtest.report import Report, build_report
from studio.rooms.learning import Played
from studio.storage.images import ImageStore


def full_report(pack: Pack, played: Played, images: ImageStore, rewritten: Collection[str] = ()) -> Report:
    return build_report(pack, Evidence(pack.cards, played), look_alikes(pack.faces, images), rewritten)


def page_report(
    pack: Pack, played: Played, images: ImageStore, rewritten: Collection[str] = ()
) -> dict[str, Any]:
    """With counts for each card's lists of faces, which in a big pack run to millions of ids."""
    report = full_report(pack, played, images, rewritten).to_json()
    for card in report["cards"]:
        card["fits"], card["unknown"] = len(card["fits"]), len(card["unknown"])
    return report
