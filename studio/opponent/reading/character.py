"""What sort of question a text is, by its grammar: an open one, a story, or one that a picture can settle."""

import re

from studio.opponent.literal import BODY, HAS_A_PUNCHLINE, SAYS_WHAT_THEY_ARE, WHO
from studio.opponent.reading.lexicon import Lexicon, Role
from studio.opponent.reading.meaning import Has, Line, Meaning, Named, Thing, atoms
from studio.opponent.reading.terms import Term
from studio.opponent.reading.words import plain_words

_OPEN = re.compile(
    r"(?:(?:so|ok|okay|and|um|hey|please|can you|could you|tell me) )*"
    r"(?:(?:what|whats|which|who|whos|whose|where|wheres|when|why|how)\b(?! about| if)|describe\b)"
)
_SUPPOSING = re.compile(
    r"\b(?:would|wouldn['’]?t|won['’]t|will|ever|never|likely to|looks? like (?:they|he|she|it|someone)"
    r"|(?:type|sort|kind)(?: of \w+)? (?:to|who|that))\b(?! you\b| i\b)|^this \w+ "
    r"|^did |^ha(?:s|ve) (?:he|she|they|it) (?!got|a\b)",
    re.IGNORECASE,
)
_PICTURED = re.compile(r"\b(?:holding|carrying|wearing|has|picture|photo)\b", re.IGNORECASE)
_ABOUT_THE_NAME = re.compile(r"\b(?:their|his|her|its|the|your|ur) name\b(?! ?(?:tag|badge))", re.IGNORECASE)
_A_PERSON = re.compile(
    rf"\b(?:he|she|they|his|her|their|person)\b|^(?!.*\bits?\b).*\b{BODY}\b", re.IGNORECASE
)
_ASKS = re.compile(
    r"(?:is|are|was|were|do|does|has|have|can (?:you|i|we) see|(?:not )?(?:wearing|holding))\b"
)
_DOES_SOMETHING = re.compile(rf"(?:do|does) {WHO} (?!(?:still |also |only )?(?:have|look|wear|appear)\b)")
_LIFE_STORY = re.compile(
    rf"(?:has|have) {WHO} (?!got|an?\b)|(?:was|were) (?:he|she|they)\b"
    r"|.*\b(?:never|(?:good|bad|terrible|afraid|scared|obsessed) (?:at|of|with)|going to|being)\b"
)
_IN_THE_PICTURE = re.compile(
    rf"\b(?:{BODY}|background|backdrop|photo|picture|shot|wearing|holding)\b|\blook(?:s|ing)? (?!like\b)"
    rf"|^(?:is|are) {WHO} (?:(?:in|on|at|by|up|near|under|behind) (?:an?|the|some)|(?!\w+thing)\w\w+ing) "
)
_A_SCENE = re.compile(rf"is there |does it have |(?:is|are) {WHO} (?:outside|outdoors|\w+(?<!th)ing)$")
_A_STATE = re.compile(rf"(?:is|are) (?:not )?{WHO} (?:not )?(?:an? |the )?(.+)")
_NOT = re.compile(r"n['’]t\b| not\b")


def is_open(text: str) -> bool:
    """Whether it asks for more than a yes or a no."""
    return _OPEN.match(" ".join(plain_words(text))) is not None


def is_of_a_person(text: str) -> bool:
    return _A_PERSON.search(text) is not None


def is_of_a_scene(text: str) -> bool:
    plain = " ".join(plain_words(text))
    return bool(_A_SCENE.match(plain) or (_ASKS.match(plain) and _IN_THE_PICTURE.search(plain)))


def state_asked(text: str) -> str:
    """The "parked" of "Is it parked?". Empty for any other form of question."""
    found = _A_STATE.fullmatch(" ".join(plain_words(text)))
    return found[1] if found else ""


def is_story(text: str, terms: list[Term]) -> bool:
    """Whether it supposes, or tells of a deed or a habit."""
    is_habit = any(term.role is Role.HABIT for term in terms) and not _ABOUT_THE_NAME.search(text)
    return is_habit or _SUPPOSING.search(text) is not None


def is_averse(terms: list[Term]) -> bool:
    """ "Does he hate hats?" is not answered by his hat."""
    return any(term.role is Role.HABIT and term.text.startswith("hate") for term in terms)


def is_incidental(text: str, things: Meaning, words: Lexicon) -> bool:
    """Whether any story might mention all that it names. "Do they love wine?" asks nothing about a glass."""
    return not (_PICTURED.search(text) or SAYS_WHAT_THEY_ARE.match(text)) and all(
        words.is_a(atom.kind, "object", "man", "woman") if isinstance(atom, Thing) else isinstance(atom, Has)
        for atom in atoms(things)
    )


def misses_the_point(text: str, things: Meaning) -> bool:
    """ "Is their name a flower?" asks for no flower, and "Would Dot wear that hat?" not whether it is Dot."""
    found = list(atoms(things))
    names = [atom for atom in found if isinstance(atom, Named) or atom == Thing("title")]
    if _ABOUT_THE_NAME.search(text):
        return not names
    return bool(HAS_A_PUNCHLINE.match(text) or (_SUPPOSING.match(text) and 0 < len(names) < len(found)))


def is_about_character(question: str, roast: Meaning | None) -> bool:
    """Whether it is recognisably a card, a deed or a habit. `roast` is what its words were matched to."""
    lines = [atom for atom in atoms(roast) if isinstance(atom, Line)] if roast else []
    text = _NOT.sub("", " ".join(question.casefold().split()))
    if any(line.like or line.bios for line in lines) or not _ASKS.match(text) or _LIFE_STORY.match(text):
        return True
    if _DOES_SOMETHING.match(text) and not re.match(rf"\w+ the (?:{BODY}|background|backdrop)\b", text):
        return True
    return bool(lines) and not _IN_THE_PICTURE.search(text)
