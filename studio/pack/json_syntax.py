"""The text of pack.json as JSON, with its mistakes put in an author's words."""

import json
from typing import Any

from studio.errors import StudioError
from studio.pack.decoding import refuse_stacked_marks
from studio.pack.wording import quoted

# Parsed, a value can cost 20 times its size, and a list or object more. No export has this many.
_MAX_VALUES = 2_000_000


def parse(text: str) -> dict[str, Any]:
    """Its one object, whatever the keys. `schema` checks those."""
    if not text.strip():
        raise StudioError("pack.json is empty.")
    if text.count(",") + 4 * (text.count("{") + text.count("[")) > _MAX_VALUES:
        raise StudioError("pack.json holds far more values than a pack can.")
    try:
        document = json.loads(text, strict=False, object_pairs_hook=_unique_keys)
        refuse_stacked_marks(json.dumps(document, ensure_ascii=False) if "\\u" in text else text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise StudioError(f"pack.json has a mistake at {place}: {_explain(error)}.") from None
    except RecursionError:
        raise StudioError("pack.json is nested too deeply to be a pack.") from None
    except ValueError:
        raise StudioError("pack.json holds a number that is too long.") from None
    if not isinstance(document, dict):
        raise StudioError("pack.json must start with { and end with }.")
    return document


def _explain(error: json.JSONDecodeError) -> str:
    found = error.doc[error.pos : error.pos + 1]
    if not found:
        return "the file ends too early"
    if found in "“”„‘’'":
        return 'use straight double quotes (")'
    if "trailing comma" in error.msg or (found in "]}" and error.doc[: error.pos].rstrip().endswith(",")):
        return "remove the comma before the closing bracket"
    if error.msg.startswith("Invalid \\"):
        return "write / or \\\\ in place of a single backslash"
    if found in "/#":
        return "JSON allows no comments"
    return error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Python would keep the last of two "cards" lists and lose the first without a word."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise StudioError(f"pack.json gives {quoted(key)} twice in one object.")
        found[key] = value
    return found
