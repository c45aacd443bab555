"""What to look for in a photo when the tags that a question was read as would lose the player's point."""

import re

from studio.opponent.reading.lexicon import VISIBLE_WORDS
from studio.opponent.reading.meaning import AllOf, Atom, Has, Meaning, Not, Seen, all_of, atoms
from studio.opponent.reading.words import split_words
from studio.pack.vocabulary import TRAITS

_WHO = r"(?:he|she|they|it|you|(?:the|this|that|your|ur) (?:mystery )?(?:person|character|pick|one|guy))"
_NOT = r"(?:not )?"
_OWNER = r"(?:their|his|her|its|your|the)"
_WHERE = r"in|on|at|by|near|inside|outside|under|behind|beside|against|next to|dressed|\w{2,}ing"
_FORMS = [
    (re.compile(pattern), phrase)
    for pattern, phrase in (
        (rf"(?:is|was) (?:it|this) {_NOT}(an? .+ (?:photo|picture|selfie))", r"in \1"),
        (rf"(?:is|was) {_OWNER} (?:photo|picture) {_NOT}(?:taken|shot) (.+)", r"\1"),
        (rf"(?:is|are) {_NOT}{_WHO} {_NOT}((?:{_WHERE})\b.*)", r"\1"),
        (rf"(?:is|are) {_NOT}{_WHO} {_NOT}(.+)", r"who is \1"),
        (rf"(?:do|does) {_NOT}{_WHO} {_NOT}(?:only )?have (?:no |any )?(.+)", r"with \1"),
        (rf"(?:has|have) {_NOT}{_WHO} {_NOT}got (?:no |any )?(.+)", r"with \1"),
        (rf"(?:do|does) {_NOT}{_WHO} {_NOT}(wear|look) (.+)", r"\1ing \2"),
        (rf"(?:is|are) {_NOT}there {_NOT}(?:no |any )?(.+)", r"with \1"),
        (rf"can (?:you|i|we) {_NOT}see (?:any )?(.+)", r"with \1"),
        (rf"(?:is|are) {_NOT}{_OWNER} (\w+) (?:behind \w+ )?{_NOT}(\w+)", r"with \2 \1"),
        (rf"(?:is|are) {_NOT}{_OWNER} (\w+) {_NOT}(.+)", r"with their \1 \2"),
        (rf"(?:do|does) {_NOT}{_OWNER} (\w+) {_NOT}(.+)", r"whose \1 \2"),
        (rf"{_NOT}((?:wearing|holding) .+)", r"\1"),
        (rf"(?:is|are) {_NOT}(?:any|some)(?:one|body) (else .+)", r"with someone \1"),
    )
]
_DENIAL = re.compile(r"\b(?:no|not|non|never|without|neither|nor|nothing|lack\w*|missing|free)\b")
_TWO_ADJECTIVES = re.compile(r"\b(an? \w+) , (?=\w+ \w)(?!an? )")
# What a thing is likened to is not in the picture.
_LIKENESS = re.compile(r"\b(?:colou?r|shape|size) of (?:an? )?\w+|\w+ (?:shaped|colou?red)\b")
_JOINED = re.compile(r",|\b(?:or|but|eg)\b")
# Photos are never asked about these tags, and another wording must not get round that.
_STAND_INS = frozenset(
    map(Has, ("afro", "dreadlocks", "big nose", "turban", "headscarf", "robe", "eye patch", "scar"))
)


def own_phrase(question: str) -> tuple[str, bool] | None:
    """The one thing that a question asks, as the end of a caption, and whether the question denies it."""
    text = _TWO_ADJECTIVES.sub(r"\1 ", " ".join(split_words(question)).casefold().strip(" ,"))
    for form, template in _FORMS:
        if found := form.fullmatch(text):
            phrase = found.expand(template)
            if _DENIAL.search(phrase) or _JOINED.search(phrase):
                return None
            return phrase, len(_DENIAL.findall(text)) % 2 == 1
    return None


def literally(question: str, found: list[Atom]) -> Meaning | None:
    """The question as one thing to look for. `found` is what the parser made of its words."""
    if _STAND_INS.intersection(found) or not (own := own_phrase(question)):
        return None
    phrase, denied = own
    return Not(Seen(phrase)) if denied else Seen(phrase)


def for_photos(question: str, meaning: Meaning, denials: int, *, loose: bool) -> Meaning | None:
    """`None` where the meaning will do as it is. `loose` says that words were ignored or guessed at."""
    found = list(atoms(meaning))
    tags = [atom.word for atom in found if isinstance(atom, Has)]
    if not all(isinstance(atom, Has | Seen) for atom in found) or not (own := own_phrase(question)):
        return None
    phrase, denied = own
    if denials != denied:  # The reader found a denial, such as "other than", that is still in the phrase.
        return None
    asked = meaning.part if denied and isinstance(meaning, Not) else meaning
    needed = asked.parts if isinstance(asked, AllOf) else (asked,)
    traits = [tag for tag in tags if tag in TRAITS]
    if len(traits) == len(found) or _STAND_INS.intersection(needed) or (tags and " and " in phrase):
        return None
    kept = [part for part in needed if isinstance(part, Has) and part.word in VISIBLE_WORDS]
    # "A tight-lipped smile" is not about being cheap, and "a blue shirt" may be under a black jacket.
    loose |= bool(traits) or ("shirt" in phrase and any(tag.endswith(" clothes") for tag in tags))
    pictured = f" {_LIKENESS.sub('', phrase)} "
    if loose or any(tag in phrase and tag not in pictured for tag in tags):
        kept = [part for part in kept if f" {part.word} " in pictured]
    elif len(tags) == len(found) and not VISIBLE_WORDS.isdisjoint(tags):
        return None
    sought = all_of([Seen(phrase), *kept])
    return Not(sought) if denied else sought
