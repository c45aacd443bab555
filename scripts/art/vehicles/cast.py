"""Every vehicle in the pack."""

from scripts.art.drawing import Drawing
from scripts.art.vehicles import commuters, off_road, officials, show_offs, traders, two_wheelers


def drawings() -> list[Drawing]:
    groups = (commuters, show_offs, off_road, officials, traders, two_wheelers)
    return [draw() for group in groups for draw in group.CAST]
