"""Looking for text, whatever its style of quote. web/static/js/lib/search.js has the same quotes."""

import re

QUOTES = ("'‘’‚‛ʼ′`´‹›", '"“”„‟″«»')
"""The first of each group stands for the rest."""

_GROUPS = {quote: f"[{group}]" for group in QUOTES for quote in group}


def pattern_for(text: str) -> str:
    """A regular expression that finds this text."""
    return "".join(_GROUPS.get(char) or re.escape(char) for char in text)
