"""What is never inferred from a photo: race, religion, sexuality, health and criminality."""

import re

_TOPICS = re.compile(r"\b(race|ethnic\w*|religio\w*|gay|straight|disabled|ill|criminal|prison)\b")


def is_sensitive(text: str) -> bool:
    return _TOPICS.search(text.casefold()) is not None
