"""Whether a word is English."""

from functools import lru_cache


@lru_cache(maxsize=4096)
def is_english(word: str) -> bool:
    from simplemma import is_known  # Slow to load, and most processes never meet an unknown word.

    # Its low-memory dictionary takes 4 MB, against 22. It raises on an empty word or a lone surrogate.
    return word.isdigit() or (word.isprintable() and word != "" and is_known(word, "en", low_memory=True))
