"""A face's `drawing` as a pack carries it: small, plain data that this version need not understand."""

import json
import re
from typing import Any, TypeGuard

MAX_DRAWING_CHARS = 8_000
_MAX_DEPTH = 3
_MAX_ITEMS = 200
# No spaces, quotes or angle brackets, and too short to be taken for a picture's digest.
_WORD = re.compile(r"[A-Za-z0-9_#:./+-]{0,40}")


def is_harmless(data: object) -> TypeGuard[dict[str, Any]]:
    """Whether it may be kept and exported again. `drawing.reading` says whether it can be drawn."""
    return (
        isinstance(data, dict) and _is_plain(data, _MAX_DEPTH) and len(json.dumps(data)) <= MAX_DRAWING_CHARS
    )


def _is_plain(value: object, depth: int) -> bool:
    if isinstance(value, dict | list):
        inside = [*value, *value.values()] if isinstance(value, dict) else value
        return depth > 0 and len(value) <= _MAX_ITEMS and all(_is_plain(each, depth - 1) for each in inside)
    if isinstance(value, str):
        return bool(_WORD.fullmatch(value))
    # NaN fails the comparison too.
    return value is None or (isinstance(value, int | float) and abs(value) < 1e9)
