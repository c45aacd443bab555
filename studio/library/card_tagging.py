"""Giving many cards a fit word, or taking it off them."""

from collections.abc import Iterable
from typing import Literal

from sqlalchemy.orm import Session

from studio.library.editing import editing
from studio.pack import limits
from studio.pack.text import checked, checked_words, counted
from studio.pack.wording import quoted
from studio.storage.rows import CardRow


def tag_cards(
    session: Session,
    pack_id: str,
    card_ids: Iterable[str],
    field: Literal["suits", "unless"],
    word: str,
    *,
    wanted: bool,
) -> int:
    """Add a fit word, or take it off. It leaves the opposite list, where it would cancel itself out.

    Gives how many cards changed.
    """
    word = checked(word.lower(), "A tag", limits.MAX_TAG_CHARS)
    opposite = "unless" if field == "suits" else "suits"
    with editing(session, pack_id, "") as edit:
        for row in edit.rows(CardRow, card_ids):
            losing = opposite if wanted else field
            values = {losing: [each for each in getattr(row, losing) if each != word]}
            if wanted:
                values[field] = list(checked_words([*getattr(row, field), word]))
            edit.change(row, values)
        changed = counted(len(edit.changes), "card")
        edit.label = f"add {quoted(word)} to {changed}" if wanted else f"take {quoted(word)} off {changed}"
    return len(edit.changes)
