"""Users' own words inside our one-line messages."""

from collections.abc import Sequence

from studio.pack.text import tidy

_QUOTED_CHARS = 60
_LISTED_ITEMS = 5


def quoted(text: str) -> str:
    line = tidy(text[: 10 * _QUOTED_CHARS])
    return f"“{line}”" if len(line) <= _QUOTED_CHARS else f"“{line[: _QUOTED_CHARS - 1]}…”"


def listed(texts: Sequence[str]) -> str:
    """The first few, quoted, and how many more there are."""
    shown = ", ".join(map(quoted, texts[:_LISTED_ITEMS]))
    return shown if len(texts) <= _LISTED_ITEMS else f"{shown} and {len(texts) - _LISTED_ITEMS:,} more"


def credit(author: str, version: str) -> str:
    """As in "version 2, by Ann". A version that does not start with a digit, such as "v2", stands alone."""
    numbered = f"version {version}" if version[:1].isdigit() else version
    return ", ".join(filter(None, (numbered, author and f"by {author}")))
