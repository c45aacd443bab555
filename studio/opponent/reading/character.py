"""What sort of question a text is, by its grammar: an open one, a story, or one that a picture can settle."""

import re

from studio.opponent.literal import BODY, WHO
from studio.opponent.reading.lexicon import JOINERS, Lexicon, Role
from studio.opponent.reading.meaning import Has, Line, Meaning, Named, Thing, atoms
from studio.opponent.reading.terms import Term
from studio.opponent.reading.words import plain_words, stem

_OPEN = re.compile(
    r"(?:(?:so|ok|okay|and|um|hey|please|can you|could you|tell me) )*"
    r"(?:(?:what|whats|which|who|whos|whose|where|wheres|when|why|how)\b(?! about| if)|describe\b)"
)
_SUPPOSING = re.compile(
    r"\b(?:would|wouldn['’]?t|won['’]t|will|ever|never|likely to|looks? like (?:they|he|she|it|someone)"
    r"|hate[sd]?|hating|(?:type|sort|kind)(?: of \w+)? (?:to|who|that))\b(?! you\b| i\b)|^this \w+ "
    r"|^did |^ha(?:s|ve) (?:he|she|they|it) (?!got|a\b)",
    re.IGNORECASE,
)
_PICTURED = re.compile(r"\b(?:holding|carrying|wearing|has|picture|photo)\b", re.IGNORECASE)
_ABOUT_THE_NAME = re.compile(r"\b(?:their|his|her|its|the|your|ur) name\b(?! ?(?:tag|badge))", re.IGNORECASE)
OF_A_PERSON = re.compile(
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
_SAYS_WHAT_THEY_ARE = re.compile(r"this \w+ (?:\w+ )?(?:is|isn|be|looks?|seems?|appears?)\b", re.IGNORECASE)
_MARKS = dict.fromkeys(JOINERS, ",") | {Role.QUALITY: "QUALITY", Role.OR: "or ,"}
# Searched for in a statement's outline. Its words are small talk in a question, but a joke turns on them.
_OF_SOMETHING_ELSE = re.compile(
    r"(?:\b(?:it|there|we|i|you|if|when) |, that).*(?:THING|TRAIT)"  # "…but it's a lot of dinners"
    r"|(?:THING|TRAIT) (?:is|be) [^,]*(?:THING|TRAIT)"  # "…but their hat is loud"
    r"|(?<!or ),(?: they| s?he)?(?: is| be)? not\W*$|^[^A-Z]*not (?:only|just) "  # "…but isn't", "not just…"
    r"|\b[cw]ould .*(?:,|if) (?:it|that|there|he|she|they)"  # "…would wear a hat, but it's red"
    r"|\b(?:make|give|find|think|know|say|call|ask|bet|love|for) .*[A-Z]"  # "…knows a rich man"
    r"|(?:[A-Z] (?:to|about)|TRAIT (?:on|in|at|around|with|of)) [^,]*[A-Z]"  # "…is rude to men"
)


def is_open(text: str) -> bool:
    """Whether it asks for more than a yes or a no."""
    return _OPEN.match(" ".join(plain_words(text))) is not None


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


def _outlined(term: Term, words: Lexicon) -> str:
    """Capitals for what could be scored, a comma for any joining word, and otherwise the lemma."""
    if term.meaning:
        return "TRAIT" if isinstance(term.meaning, Has) or words.is_a(term.word, "mood") else "THING"
    if term.text == "it" and "paint" in words.parts:
        return "they"  # Only a vehicle is ever "it".
    return _MARKS.get(term.role) or stem(term.text).replace(" ", "_")


def leaves_its_subject(text: str, terms: list[Term], words: Lexicon) -> bool:
    """Whether a statement, after "This person" or "This car", names a feature of something else."""
    outline = " ".join(_outlined(term, words) for term in terms).removeprefix("this ").removeprefix("THING")
    return bool(re.match(r"(?i)this \w+ ", text) and _OF_SOMETHING_ELSE.search(outline))


def is_incidental(text: str, things: Meaning, words: Lexicon, *, all_read: bool) -> bool:
    """Whether any story might mention all that it names. "Do they love wine?" asks nothing about a glass."""
    kinds = [getattr(atom, "kind", "") for atom in atoms(things) if not isinstance(atom, Has)]
    if all_read and _SAYS_WHAT_THEY_ARE.match(text) and not any(words.is_a(kind, "object") for kind in kinds):
        return False
    return not _PICTURED.search(text) and all(words.is_a(kind, "object", "man", "woman") for kind in kinds)


def misses_the_point(text: str, things: Meaning) -> bool:
    """ "Is their name a flower?" asks for no flower, and "Would Dot wear that hat?" not whether it is Dot."""
    found = list(atoms(things))
    names = [atom for atom in found if isinstance(atom, Named) or atom == Thing("title")]
    if _ABOUT_THE_NAME.search(text):
        return not names
    return _SUPPOSING.match(text) is not None and 0 < len(names) < len(found)


def is_about_character(question: str, roast: Meaning | None) -> bool:
    """Whether it is recognisably a card, a deed or a habit. `roast` is what its words were matched to."""
    lines = [atom for atom in atoms(roast) if isinstance(atom, Line)] if roast else []
    text = " ".join(word for word in plain_words(question) if word != "not")
    if any(line.like or line.bios for line in lines) or not _ASKS.match(text) or _LIFE_STORY.match(text):
        return True
    if _DOES_SOMETHING.match(text) and not re.match(rf"\w+ the (?:{BODY}|background|backdrop)\b", text):
        return True
    return bool(lines) and not _IN_THE_PICTURE.search(text)
