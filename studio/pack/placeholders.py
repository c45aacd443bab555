"""The names that stand in for a real one."""

import re

from studio.pack.values import REMOVED_TILE, Face

PLACEHOLDER = re.compile(r"^Face ([0-9]{1,9})$")
"""The name of a face that nobody has named yet. The browser uses the same pattern."""
# A pack that was made elsewhere may name its faces after their files.
_NUMBERED = re.compile(
    r"[ _#-]*[0-9][0-9 _()-]*(\.[a-z]{3,4})?"
    r"|(face|person|photo|picture|(whatsapp )?image|screen ?shot|untitled|img|dsc[nf]?|pxl)[ _#-]*[0-9].*",
    re.IGNORECASE,
)


def has_real_name(face: Face) -> bool:
    return face.image != REMOVED_TILE and not _NUMBERED.fullmatch(face.name)
