"""The tags and traits of a drawing, in the words that the computer and the bundled cards use."""

from collections import Counter
from functools import cache

from studio.drawing.anatomy import YOUTH
from studio.drawing.catalogue import Value, table
from studio.drawing.choices import Drawing
from studio.drawing.clashes import visible
from studio.pack.vocabulary import with_categories

FEWEST_TRAITS, MOST_TRAITS = 3, 5
_CLEAR_SCORE = 3
_GROWN_UP_TRAITS = ("flirty", "party animal", "corporate")


def tags_of(drawing: Drawing) -> tuple[str, ...]:
    """All that is visible, with categories, so the face is fully tagged."""
    return tuple(sorted(with_categories(visible(drawing).character().tags())))


@cache
def cues() -> dict[tuple[str, Value], Counter[str]]:
    """How strongly each choice suggests each trait."""
    found: dict[tuple[str, Value], Counter[str]] = {}
    for trait, keys in table("traits").items():
        for key, text in keys.items():
            for word in text.split():
                name, _, weight = word.partition("*")
                found.setdefault((key, name), Counter())[trait] = int(weight or 1)
    return found


def traits_of(drawing: Drawing) -> tuple[str, ...]:
    """What the expression, clothes and prop suggest, the clearest first. The body itself suggests nothing."""
    scores: Counter[str] = Counter()
    for pick in visible(drawing).items():
        scores.update(cues().get(pick, {}))
    if drawing["age"] in YOUTH:
        for trait in _GROWN_UP_TRAITS:
            del scores[trait]
    ranked = scores.most_common(MOST_TRAITS)
    return tuple(name for n, (name, score) in enumerate(ranked) if n < FEWEST_TRAITS or score >= _CLEAR_SCORE)
