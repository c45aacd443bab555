"""Says a tag in a sentence, and a meaning in words that a player can check."""

from studio.opponent.reading.lexicon import VISIBLE_WORDS, lexicon_for
from studio.opponent.reading.meaning import AllOf, AnyOf, Has, Line, Meaning, Named, Not, Seen, Thing
from studio.opponent.reading.names import listed
from studio.pack.vocabulary import CATEGORIES, PEOPLE_TAGS, TRAITS, VEHICLE_TAGS


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split(", "))


_STATES = _set(
    "young, middle-aged, old, bald, balding, smiling, frowning, winking, holding something, big, small,"
    " electric, vintage, shiny, dirty, dented, rusty, damaged"
) | set(TRAITS)
_KINDS = {"man", "woman", "party animal", "foodie", "bike", "scooter", *VEHICLE_TAGS["Kind"]}
_WORN = {
    *(tag for group in ("Eyewear", "Headwear", "Jewellery", "Clothes") for tag in PEOPLE_TAGS[group]),
    *_set("headwear, eyewear, jewellery, make-up, lipstick, eyeshadow"),
} - {"piercing"}
_UNCOUNTED = _set(
    "stubble, headwear, eyewear, jewellery, make-up, lipstick, eyeshadow, plaid, food, money, coffee, tea,"
    " wine, cargo, chrome, cracked glass, duct tape, champagne, bubblegum, sanitiser, sunburn, cheese,"
    " hair, alcohol, writing, steam, luggage, paper, sportswear, neckwear, paint, sports gear, travel gear"
)
_OWN_WAY = {
    "mouth open": ("has", "their mouth open"),
    "eyes closed": ("has", "their eyes closed"),
    "teeth showing": ("has", "their teeth showing"),
    "floral": ("wears", "a floral pattern"),
    "hood": ("wears", "a hood"),
    "dress": ("wears", "a dress"),
    "chef hat": ("wears", "a chef’s hat"),
    "t-shirt": ("wears", "a T-shirt"),
    "bus": ("is", "a bus"),
    "suv": ("is", "an SUV"),
    "estate": ("is", "an estate car"),
    "uniform": ("wears", "a uniform"),
    "smoke": ("is", "giving off smoke"),
}
_VERBS = ("is", "has", "wears", "matches")
_PLACE_VERBS = {"worn": "wears", "hand": "is holding", "carried": "is carrying"}
_SAID_AS = {
    "upper garment": "top",
    "hand": "hands",
    "electronic": "gadget",
    "smoker": "smoke",
    "musical": "musical thing",
}
_MANNERS = _set("chubby, muscular, smelly, sweating, pouting, drooling, facing left, facing right")
_INSIDE = ("background", "mouth", "hair", "basket")
_QUOTED = 60


def with_article(thing: str) -> str:
    bare = thing in _UNCOUNTED or (thing.endswith(("s", " hair")) and not thing.endswith("ss"))
    vowel = thing[0] in "aeiou" and not thing.startswith(("uk", "uni"))
    return thing if bare else f"{'an' if vowel else 'a'} {thing}"


def predicate(tag: str) -> tuple[str, str]:
    """("wears", "a hat"). The verb is "is", "has" or "wears"."""
    if tag in _OWN_WAY:
        return _OWN_WAY[tag]
    if tag not in VISIBLE_WORDS and tag not in TRAITS:
        return "matches", f"“{tag}”"
    if tag.endswith((" paint", " clothes")):
        return ("is" if tag.endswith("paint") else "wears"), tag.split()[0]
    if tag in _STATES and tag not in _KINDS:
        return "is", tag
    thing = with_article(tag)
    return "is" if tag in _KINDS else "wears" if tag in _WORN or tag in CATEGORIES["hat"] else "has", thing


def quoted(text: str) -> str:
    return f"“{text if len(text) <= _QUOTED else text[: _QUOTED - 1].rstrip() + '…'}”"


def _thing(thing: Thing) -> str:
    """ "is holding something red", "has a red hat", "looks sad"."""
    words, kind = lexicon_for("vehicles"), thing.kind
    qualities, place = " ".join(sorted(thing.qualities)), min(thing.places, default="")
    if kind in ("item", "object"):
        verb, noun = "has", f"something {qualities}".strip()
    elif qualities or kind in _SAID_AS:
        noun = f"{qualities} {_SAID_AS.get(kind, kind)}".strip()
        verb, noun = "is" if kind == "vehicle" else "has", noun if kind in _UNCOUNTED else with_article(noun)
    elif kind in VISIBLE_WORDS:
        verb, noun = predicate(kind)
    elif (
        words.is_a(kind, "mood") or kind in _MANNERS or (kind.endswith("ing") and words.is_a(kind, "gesture"))
    ):
        verb, noun = "is", kind
    else:
        verb, noun = "is" if words.is_a(kind, "person", "vehicle") else "has", with_article(kind)
    if place in _PLACE_VERBS:
        return f"{_PLACE_VERBS[place]} {noun}"
    return f"{verb} {noun}" + (f" {'in' if place in _INSIDE else 'on'} the {place}" if place else "")


def _line(line: Line) -> str:
    reasons = []
    if line.like:
        reasons.append(f"like the card {quoted(line.like.text)}")
    if line.suits:
        reasons.append(f"seems {listed([' '.join(predicate(word)[1:]) for word in line.suits])}")
    if line.unless:
        reasons.append(
            f"{'' if line.suits else 'seems '}not {listed([predicate(word)[1] for word in line.unless])}"
        )
    if line.bios:
        reasons.append(f"{'or ' if reasons else ''}has a bio that says so")
    return ", ".join(reasons) or f"fits {quoted(line.text)}"


def _denied(meaning: Meaning) -> str:
    if isinstance(meaning, AnyOf):
        return " and ".join(map(_denied, meaning.parts))
    if isinstance(meaning, Not):
        return describe(meaning.part)
    said = describe(meaning)
    if isinstance(meaning, Has | Named | Thing):
        for verb, denial in (
            ("is ", "is not "),
            ("has ", "does not have "),
            ("wears ", "does not wear "),
            ("comes ", "does not come "),
        ):
            if said.startswith(verb):
                return denial + said.removeprefix(verb)
    if isinstance(meaning, Line) and said.startswith("seems ") and not meaning.bios:
        return f"does not seem {said.removeprefix('seems ')}"
    return f"not ({said})"


def describe(meaning: Meaning) -> str:
    match meaning:
        case Has(word):
            return " ".join(predicate(word))
        case Thing():
            return _thing(meaning)
        case Named(label):
            return label
        case Seen(phrase):
            return f"is pictured {quoted(phrase)}"
        case Line():
            return _line(meaning)
        case Not(part):
            return _denied(part)
        case AllOf(parts) | AnyOf(parts):
            joiner, other = (" and ", " or ") if isinstance(meaning, AllOf) else (" or ", " and ")
            said = [f"({each})" if other in each else each for each in map(describe, parts)]
            verb = said[0].split()[0]
            if verb in _VERBS and all(each.startswith(f"{verb} ") and " not " not in each for each in said):
                return f"{verb} {listed([each.removeprefix(f'{verb} ') for each in said], joiner.strip())}"
            return joiner.join(said)
