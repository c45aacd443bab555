"""Writing JSON quickly, for stored rows and for views."""

import json

import orjson


def json_text(value: object) -> str:
    try:
        return orjson.dumps(value).decode()
    except orjson.JSONEncodeError:
        # It refuses half of a surrogate pair, a key that is a number, and a number past 64 bits.
        return json.dumps(value, separators=(",", ":"))
