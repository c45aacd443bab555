"""Telling packs of one name apart, wherever packs are listed."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from studio.pack.text import repeat_key
from studio.pack.wording import credit
from studio.storage.rows import PackRow


@dataclass(frozen=True, slots=True)
class Label:
    """As text, it reads "Book club (version 2, by Ann)", or is the name alone."""

    name: str
    distinction: str = ""
    """What tells the pack from its namesakes. Empty where it has none."""

    def __str__(self) -> str:
        return f"{self.name} ({self.distinction})" if self.distinction else self.name


def pack_labels(session: Session, *, with_bin: bool = False) -> dict[str, Label]:
    """By slug. A pack has the same label in every list, even one that leaves its namesake out."""
    query = select(PackRow) if with_bin else select(PackRow).where(PackRow.binned_at.is_(None))
    by_name: dict[str, list[PackRow]] = defaultdict(list)
    for row in session.scalars(query):
        by_name[repeat_key(row.name)].append(row)
    return {
        row.slug: Label(row.name, distinction if len(rows) > 1 else "")
        for rows in by_name.values()
        for row, distinction in zip(rows, _distinctions(rows), strict=True)
    }


def _origin(row: PackRow) -> str:
    return "came with the Studio" if row.bundled else credit(row.author, row.version)


def _day(row: PackRow) -> str:
    made = time.localtime(row.created_at)
    return f"added {made.tm_mday} {time.strftime('%b %Y', made)}"


def _minute(row: PackRow) -> str:
    return f"{_day(row)} at {time.strftime('%H:%M', time.localtime(row.created_at))}"


def _distinctions(rows: Sequence[PackRow]) -> list[str]:
    """For each pack, the first way of describing it that fits no other. Slugs always differ."""
    ways: tuple[Callable[[PackRow], str], ...] = (_origin, _day, _minute, lambda row: row.slug)
    found = [""] * len(rows)
    for way in ways:
        texts = [way(row) for row in rows]
        counts = Counter(texts)
        found = [had or (text if counts[text] == 1 else "") for had, text in zip(found, texts, strict=True)]
    return found
