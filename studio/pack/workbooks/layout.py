"""The workbook's sheets and columns, and the text that a cell holds for each value."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from studio.pack import limits
from studio.pack.ratings import checked_rating
from studio.pack.text import checked, checked_words, tidy
from studio.pack.values import Card, Face, Pack

Kind = Literal["card", "face"]
Cells = Mapping[str, str]
"""A row's texts, by the key of their column."""

ID_HEADING = "ID"
_BETWEEN_WORDS = re.compile("[,;\n\r，、]")


@dataclass(frozen=True, slots=True)
class Column:
    key: str
    """The attribute of a `Card` or `Face` that it shows."""
    heading: str
    width: int
    hint: str

    @property
    def holds_words(self) -> bool:
        return self.key in ("suits", "unless", "tags", "traits")

    def tidied(self, cell: str) -> str:
        """The cell as the Studio would write it."""
        if self.holds_words:
            return ", ".join(dict.fromkeys(filter(None, map(tidy, _BETWEEN_WORDS.split(cell.lower())))))
        if self.key == "rating":
            return "" if (rating := tidy(cell).lower()) == "unrated" else rating
        return tidy(cell)

    def meaning(self, cell: str) -> str:
        """Equal for tidied cells that differ only in the order of their words."""
        return ", ".join(sorted(cell.split(", "))) if self.holds_words else cell

    def value(self, cell: str) -> Any:
        """What a tidied cell gives the card or face, or an error that says which limit it breaks."""
        match self.key:
            case "text":
                return checked(cell, "A card", limits.MAX_CARD_CHARS)
            case "name":
                return checked(cell, "A name", limits.MAX_NAME_CHARS)
            case "bio":
                return checked(cell, "A bio", limits.MAX_BIO_CHARS, required=False)
            case "rating":
                return checked_rating(cell)
        return list(checked_words(cell.split(", ")))


@dataclass(frozen=True, slots=True)
class Layout:
    """One sheet. Its first column, after the id, is what a row is known by."""

    kind: Kind
    sheet: str
    columns: tuple[Column, ...]

    @property
    def title(self) -> str:
        return self.columns[0].key

    def cells_of(self, item: Card | Face) -> dict[str, str]:
        return self.cells_from({column.key: getattr(item, column.key) for column in self.columns})

    def cells_from(self, row: Mapping[str, Any]) -> dict[str, str]:
        values = ((column, row[column.key]) for column in self.columns)
        return {
            column.key: column.tidied(", ".join(value)) if column.holds_words else value
            for column, value in values
        }

    def rows_of(self, pack: Pack) -> dict[str, dict[str, str]]:
        """By id, in the pack's order."""
        return {item.id: self.cells_of(item) for item in (pack.cards if self.kind == "card" else pack.faces)}

    def differing(self, one: Cells, other: Cells) -> list[str]:
        """The keys of the columns that both have, and in which they differ."""
        shared = (each for each in self.columns if each.key in one and each.key in other)
        return [each.key for each in shared if each.meaning(one[each.key]) != each.meaning(other[each.key])]

    def values(self, cells: Cells) -> dict[str, Any]:
        return {each.key: each.value(cells[each.key]) for each in self.columns if each.key in cells}


CARDS = Layout(
    "card",
    "Cards",
    (
        Column("text", "Text", 72, f"Up to {limits.MAX_CARD_CHARS} characters. Add new cards at the bottom."),
        Column("rating", "Rating", 11, "Family, cheeky or adult. Empty means unrated."),
        Column(
            "suits", "Suits", 36, "The card fits a face with any of these words. Put commas between them."
        ),
        Column("unless", "Unless", 24, "The card does not fit a face with any of these words."),
    ),
)
FACES = Layout(
    "face",
    "Faces",
    (
        Column("name", "Name", 24, "A new face needs a photo, so add it in the Studio."),
        Column("bio", "Bio", 44, f"Up to {limits.MAX_BIO_CHARS} characters."),
        Column("tags", "Tags", 60, "What is visible. Put commas between the words."),
        Column("traits", "Personality", 34, "What the picture suggests. Put commas between the words."),
    ),
)
LAYOUTS: dict[Kind, Layout] = {"card": CARDS, "face": FACES}
FIT_WORDS = ("suits", "unless")
