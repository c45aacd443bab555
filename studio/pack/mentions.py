"""Finding a person's name in other text."""

import re
from collections.abc import Iterable

from studio.pack.searching import pattern_for

BLANK = "…"
"""One character, so that no text outgrows its limit."""

# Thai, Lao, Chinese and Japanese have no spaces, and Korean joins endings to a name.
_LETTER = "[^\\W\u0e00-\u0eff\u2e80-\ud7af]"


class Mentions:
    """Whole names only: "Dot" is in "Dot's hat", and not in "Dotty"."""

    def __init__(self, names: Iterable[str], *, any_case: bool = True) -> None:
        spellings = {spelling for name in names for spelling in (name, name.casefold() if any_case else name)}
        choices = "|".join(map(pattern_for, sorted(spellings, key=len, reverse=True))) or "(?!)"
        self._pattern = re.compile(f"(?<!{_LETTER})(?:{choices})(?!{_LETTER})", re.I if any_case else 0)

    def found_in(self, text: str) -> bool:
        return self._pattern.search(text) is not None

    def blanked(self, text: str) -> str:
        return self._pattern.sub(BLANK, text)
