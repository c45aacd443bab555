"""Says a tag in a sentence, and a meaning in words that a player can check."""

from studio.opponent.reading.lexicon import VISIBLE_WORDS, lexicon_for
from studio.opponent.reading.meaning import AllOf, AnyOf, Has, Line, Meaning, Named, Not, Seen, Thing
from studio.opponent.reading.names import listed
from studio.opponent.reading.phrases import data_lines
from studio.pack.vocabulary import CATEGORIES, PEOPLE_TAGS, TRAITS, VEHICLE_TAGS

_WRITTEN = {(section, left): right for section, left, right in data_lines("labels.txt")}
_LISTS = {left: set(right.split(", ")) for (section, left), right in _WRITTEN.items() if section == "list"}
_SORTS = _LISTS["sorts"].union(VEHICLE_TAGS["Kind"])
_WORN = _LISTS["worn"].union(*(PEOPLE_TAGS[each] for each in ("Eyewear", "Headwear", "Jewellery", "Clothes")))
_DENIALS = {"is": "is not", "has": "does not have", "wears": "does not wear", "comes": "does not come"}
_VERBS = ("is", "has", "wears", "matches")
_PLACE_VERBS = {"worn": "wears", "hand": "is holding", "carried": "is carrying"}
_INSIDE = ("background", "mouth", "hair", "basket")
_QUOTED = 60


def with_article(thing: str) -> str:
    is_plural = thing.endswith("s") and not thing.endswith(("ss", "us"))
    bare = is_plural or thing in _LISTS["uncounted"] or thing.endswith(" hair")
    vowel = thing[0] in "aeiou" and not thing.startswith(("uk", "uni"))
    return thing if bare else f"{'an' if vowel else 'a'} {thing}"


def predicate(tag: str) -> tuple[str, str]:
    """("wears", "a hat"). The verb is "is", "has" or "wears"."""
    if written := _WRITTEN.get(("predicate", tag)):
        verb, rest = written.split(" ", 1)
        return verb, rest
    if tag not in VISIBLE_WORDS and tag not in TRAITS:
        return "matches", f"“{tag}”"
    if tag.endswith((" paint", " clothes")):
        return ("is" if tag.endswith("paint") else "wears"), tag.split()[0]
    if (tag in _LISTS["states"] or tag in TRAITS) and tag not in _SORTS:
        return "is", tag
    thing = with_article(tag)
    return "is" if tag in _SORTS else "wears" if tag in _WORN or tag in CATEGORIES["hat"] else "has", thing


def quoted(text: str) -> str:
    return f"“{text if len(text) <= _QUOTED else text[: _QUOTED - 1].rstrip() + '…'}”"


def _thing(thing: Thing) -> str:
    """ "is holding something red", "has a red hat", "looks sad"."""
    words, kind = lexicon_for("vehicles"), thing.kind
    qualities, place = " ".join(sorted(thing.qualities)), min(thing.places, default="")
    if kind in ("item", "object"):
        verb, noun = "has", f"something {qualities}".strip()
    elif qualities or ("noun", kind) in _WRITTEN:
        noun = f"{qualities} {_WRITTEN.get(('noun', kind), kind)}".strip()
        verb = "is" if kind == "vehicle" else "has"
        noun = noun if kind in _LISTS["uncounted"] else with_article(noun)
    elif kind in VISIBLE_WORDS:
        verb, noun = predicate(kind)
    elif kind in _LISTS["manners"] or words.is_a(kind, "mood", "pointing", "waving"):
        verb, noun = "is", kind
    else:
        verb, noun = "is" if words.is_a(kind, "person", "vehicle") else "has", with_article(kind)
    if place in _PLACE_VERBS:
        return f"{_PLACE_VERBS[place]} {noun}"
    where = _WRITTEN.get(("noun", place), place)
    return f"{verb} {noun}" + (f" {'in' if place in _INSIDE else 'on'} the {where}" if place else "")


def _line(line: Line) -> str:
    suits, unless = ([predicate(word)[1] for word in words] for words in (line.suits, line.unless))
    reasons = [f"like the card {quoted(line.like.text)}"] if line.like else []
    if suits:
        reasons.append(f"seems {listed(suits)}")
    if unless:
        reasons.append(f"{'' if suits else 'seems '}not {listed(unless)}")
    if line.bios:
        reasons.append(f"{'or ' if reasons else ''}has a bio that says so")
    return ", ".join(reasons) or f"fits {quoted(line.text)}"


def _denied(meaning: Meaning) -> str:
    if isinstance(meaning, AnyOf):
        return " and ".join(map(_denied, meaning.parts))
    if isinstance(meaning, Not):
        return describe(meaning.part)
    verb, _, rest = describe(meaning).partition(" ")
    if isinstance(meaning, Has | Named | Thing) and verb in _DENIALS:
        return f"{_DENIALS[verb]} {rest}"
    if isinstance(meaning, Line) and verb == "seems" and not meaning.bios:
        return f"does not seem {rest}"
    return f"not ({verb} {rest})"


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
