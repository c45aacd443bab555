"""Tells a question about someone's character, which ranks a board, from one that a photo can settle."""

import re

from studio.opponent.literal import BODY, WHO
from studio.opponent.reading.meaning import Line, Meaning, atoms

_ASKS = re.compile(r"(?:is|are|was|were|do|does|has|have|can (?:you|i|we) see)\b")
_DOES_SOMETHING = re.compile(rf"(?:do|does) {WHO} (?!(?:still |also |only )?(?:have|look|wear|appear)\b)")
_LIFE_STORY = re.compile(
    rf"(?:has|have) {WHO} (?!got|an?\b)|(?:was|were) (?:he|she|they)\b"
    r"|.*\b(?:never|(?:good|bad|terrible|afraid|scared|obsessed) (?:at|of|with)|going to|being)\b"
)
_IN_THE_PICTURE = re.compile(
    rf"\b(?:{BODY}|background|backdrop|photo|picture|shot|wearing|holding)\b|\blook(?:s|ing)? (?!like\b)"
    rf"|^(?:is|are) {WHO} (?:(?:in|on|at|by|up|near|under|behind) (?:an?|the|some)|(?!\w+thing)\w\w+ing) "
)
_NOT = re.compile(r"n['’]t\b| not\b")


def is_about_character(question: str, roast: Meaning | None) -> bool:
    """Whether it is recognisably a card, a deed or a habit. `roast` is what its words were matched to."""
    lines = [atom for atom in atoms(roast) if isinstance(atom, Line)] if roast else []
    text = _NOT.sub("", " ".join(question.casefold().split()))
    if any(line.like or line.bios for line in lines) or not _ASKS.match(text) or _LIFE_STORY.match(text):
        return True
    if _DOES_SOMETHING.match(text) and not re.match(rf"\w+ the (?:{BODY}|background|backdrop)\b", text):
        return True
    return bool(lines) and not _IN_THE_PICTURE.search(text)
