"""A card list as the page that picks the keepers needs it. A worker makes this."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from studio.errors import StudioError
from studio.pack.cardlists.candidates import Candidate, review
from studio.pack.cardlists.likely import LIKELY, PRIVATE, SURE, scores
from studio.pack.cardlists.people import People
from studio.pack.cardlists.reader import read_card_file, read_pasted
from studio.pack.cardlists.rewriting import rewrite
from studio.pack.cardlists.values import CardList
from studio.pack.limits import MAX_CARDS, MIN_CARDS

SHORT_CHAT = 60
"""A chat of up to this many messages was probably started to collect cards."""
MOST_SUGGESTED = 100


def preview_json(
    path: Path,
    name: str | None,
    column: int | None,
    existing: Sequence[str],
    faces: Mapping[str, str] | None = None,
) -> bytes:
    """`name` is `None` for pasted text."""
    if name is None:
        found = read_pasted(path.read_bytes().decode(errors="replace"), column)
    else:
        found = read_card_file(path, name, column)
    return list_json(found, existing, faces)


def list_json(found: CardList, existing: Sequence[str], faces: Mapping[str, str] | None = None) -> bytes:
    """A line is [text, sender's index, status, twin, score, ticked].

    `faces` gives the pack's names by id. By a line's index, `rewrites` has [text, id of the face that it
    named], and `reactions` a count. `named` and `private` list lines. Encoded here, since a long chat
    would keep the server busy.
    """
    candidates = review(found.lines, existing)
    if not candidates and len(found.columns) < 2:
        raise StudioError(" ".join(["There are no cards in that.", *found.notes]))
    is_chat = found.kind == "chat"
    senders = Counter(candidate.author for candidate in candidates if candidate.author).most_common()
    people = People((sender for sender, _ in senders), faces)
    points = scores(candidates, people) if is_chat else [0] * len(candidates)
    keepers = _suggested(candidates, points) if is_chat else [i for i, c in enumerate(candidates) if c.keep]
    ticked = set() if found.guessed else set(keepers[: max(0, MAX_CARDS - len(existing))])
    places: dict[str | None, int] = {sender: place for place, (sender, _) in enumerate(senders)}
    lines = [
        (each.text, places.get(each.author), each.status, each.like, points[index], int(index in ticked))
        for index, each in enumerate(candidates)
    ]
    reply = {
        "kind": found.kind,
        "columns": found.columns,
        "column": found.column,
        "notes": found.notes,
        "senders": senders,
        "lines": lines,
        "rewrites": {
            index: (card.text, card.face)
            for index, each in enumerate(candidates)
            if each.keep and points[index] != PRIVATE and (card := rewrite(each.text, people))
        },
        "reactions": {index: each.reactions for index, each in enumerate(candidates) if each.reactions},
        "named": [index for index, each in enumerate(candidates) if people.named_in(each.text)],
        "private": [index for index, score in enumerate(points) if score == PRIVATE],
    }
    return json.dumps(reply, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def _suggested(candidates: Sequence[Candidate], points: Sequence[int]) -> list[int]:
    """Years of chat hold thousands of passable lines, so those only make up the number for a game."""
    fresh = [index for index, each in enumerate(candidates) if each.status == "ok" and points[index] >= 0]
    best = sorted(fresh, key=lambda index: -points[index])
    if len(candidates) <= SHORT_CHAT:
        return best
    ranked = enumerate(best[:MOST_SUGGESTED])
    return [index for place, index in ranked if points[index] >= (LIKELY if place < MIN_CARDS else SURE)]
