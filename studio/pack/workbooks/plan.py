"""What a workbook would change in a pack, and the author's answers to it."""

from collections.abc import Collection, Container
from dataclasses import dataclass, field, fields
from typing import Any

from studio.pack.workbooks.layout import FIT_WORDS, Cells, Kind

_ENTRIES = ("changed", "new", "missing")


@dataclass(frozen=True, slots=True)
class Entry:
    """One card or face in a plan."""

    kind: Kind
    id: str
    """Empty for a card that the pack never had."""
    title: str
    """Its text or name."""
    here: Cells = field(default_factory=dict)
    """The row as the Studio has it. Empty where the pack lacks it."""
    cells: Cells = field(default_factory=dict)
    """What the workbook would set."""
    question: bool = False
    """The Studio changed or deleted it since the export, so the author must choose."""
    changed_here: Collection[str] = ()
    """The keys of the cells that the Studio changed."""
    rewrite: bool = False
    """Its new text is more than a typo fix."""

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.id}"

    @property
    def stale_words(self) -> list[str]:
        """The keys of the fit words that a rewrite clears. Those that the workbook changed stay."""
        return [key for key in FIT_WORDS if self.rewrite and self.here.get(key) and key not in self.cells]


@dataclass(frozen=True, slots=True)
class LeftOut:
    title: str
    cause: str


@dataclass(slots=True)
class Plan:
    changed: list[Entry] = field(default_factory=list)
    new: list[Entry] = field(default_factory=list)
    missing: list[Entry] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    unchanged: int = 0
    notes: list[str] = field(default_factory=list)

    @property
    def questions(self) -> list[Entry]:
        """Those that the workbook would change or bring back."""
        return [entry for entry in (*self.changed, *self.new) if entry.question]

    def to_json(self) -> dict[str, Any]:
        lists = {key: [_fields_of(each) for each in getattr(self, key)] for key in (*_ENTRIES, "left_out")}
        return _fields_of(self) | lists

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Plan":
        changed, new, missing = ([Entry(**each) for each in data[key]] for key in _ENTRIES)
        left_out = [LeftOut(**each) for each in data["left_out"]]
        return cls(changed, new, missing, left_out, data["unchanged"], data["notes"])


def _fields_of(value: Any) -> dict[str, Any]:
    """`asdict` would copy every cell."""
    return {each.name: getattr(value, each.name) for each in fields(value)}


@dataclass(frozen=True, slots=True)
class Answers:
    """Each holds keys of entries. With none, the Studio's changes stay and nothing is deleted."""

    use_workbook: Container[str] = ()
    same_joke: Container[str] = ()
    delete: Container[str] = ()
