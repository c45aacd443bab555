"""What it was about a face that made the computer expect an answer."""

from dataclasses import dataclass

from studio.drawing.catalogue import CONTROLS
from studio.drawing.choices import BadDrawing
from studio.drawing.clashes import visible
from studio.drawing.reading import read_drawing
from studio.drawing.words import cues
from studio.games.judgments import Question
from studio.opponent import phrasing
from studio.opponent.beliefs import judgment_of
from studio.opponent.describing.descriptions import bundled_drawing
from studio.opponent.evidence import Source
from studio.opponent.judge import Judge
from studio.opponent.reading.labels import describe
from studio.opponent.reading.lexicon import VISIBLE_WORDS
from studio.opponent.reading.meaning import Has, Line, Named, Not, any_of, atoms
from studio.opponent.reading.names import listed
from studio.pack.fits import fit_by_words, has_word
from studio.pack.values import Card, Face
from studio.pack.vocabulary import TRAITS

# The parts of a drawing whose labels are plain nouns.
_THINGS = ("prop", "hat", "eyewear", "headgear", "neckwear", "necklace", "coat", "in_mouth")
_CLEAR_CUE = 3
_BY_SOURCE = {
    "mark": "I was taught that it {fits} {name}.",
    "votes": "Going by the picture, it {fits} {name}.",
    "tags": "Going by the pack, it {fits} {name}.",
    "played": "In earlier matches, people said that it {fits} {name}.",
    "photo": "Going by the photo, it {fits} {name}.",
    "hunch": "That was only a hunch.",
}


@dataclass(frozen=True, slots=True)
class Grounds:
    reason: str
    telltale: str | None = None
    """Such as "The binoculars", where one thing about the face stands out."""


def grounds_of(asked: Question, judge: Judge, face: Face) -> Grounds:
    """For a card, or a question that the computer wrote, and so one with no "not" in it."""
    verdict = judgment_of(asked, judge).verdicts[face.id]
    plain = _BY_SOURCE[verdict.source].format(fits="fits" if verdict.yes else "does not fit", name=face.name)
    if verdict.source in (Source.MARK, Source.PLAYED, Source.PHOTO, Source.HUNCH):
        return Grounds(plain)
    if asked.card is None and any(isinstance(atom, Named) for atom in atoms(judge.read(asked.text).meaning)):
        return Grounds("I had only the name to go by.", "The name")
    card = asked.card or _as_card(asked.text, judge)
    # Votes outrank a card's words, which explain them only where the two agree.
    if fit_by_words(card, face) is not verdict.yes:
        return Grounds(plain)
    if held := [word for word in (card.suits if verdict.yes else card.unless) if has_word(face, word)]:
        return _by_words(held, judge, face, verdict.yes)
    if verdict.yes or not card.suits:
        return Grounds(plain)
    if all(_is_a_trait(word, judge) for word in card.suits):
        suited = listed(list(map(_adjective, card.suits)))
        return Grounds(f"It suits someone {suited}, and that is not {face.name}.")
    if VISIBLE_WORDS.issuperset(card.suits):
        return Grounds(f"{face.name} {describe(Not(any_of(map(Has, card.suits))))}.")
    return Grounds(plain)


def _is_a_trait(word: str, judge: Judge) -> bool:
    return word in TRAITS or any(word in face.traits for face in judge.faces)


def _as_card(text: str, judge: Judge) -> Card:
    words: list[str] = []
    for atom in atoms(judge.read(text).meaning):
        words += [atom.word] if isinstance(atom, Has) else atom.suits if isinstance(atom, Line) else []
    return Card("", text, tuple(words))


def _by_words(held: list[str], judge: Judge, face: Face, fits: bool) -> Grounds:
    so = "so it fits" if fits else "so it does not fit"
    if tag := next((word for word in held if not _is_a_trait(word, judge)), None):
        telltale, said = phrasing.about_a_telltale(tag)
        return Grounds(f"{face.name} {said}, {so}.", telltale)
    if cue := _clearest_cue(held, judge, face):
        thing, trait = cue
        return Grounds(f"With the {thing}, {face.name} looks {_adjective(trait)}, {so}.", f"The {thing}")
    trait = min(held, key=(*face.traits, *held).index)
    telltale = f"Looking {_adjective(trait)}" if trait in TRAITS else f"The “{trait}” look"
    return Grounds(f"I have {face.name} down as {_adjective(trait)}, {so}.", telltale)


def _clearest_cue(traits: list[str], judge: Judge, face: Face) -> tuple[str, str] | None:
    """The thing in a drawn face that most suggests one of these traits, by the kit's own table."""
    stored = judge.evidence.drawings.get(face.id) or face.drawing or bundled_drawing(face)
    if not stored:
        return None
    try:
        drawing = visible(read_drawing(stored))
    except BadDrawing:
        return None
    weighed = [
        (cues()[key, drawing[key]][trait], key, trait)
        for key in _THINGS
        if (key, drawing[key]) in cues()
        for trait in traits
    ]
    weight, key, trait = max(weighed, key=lambda each: each[0], default=(0, "", ""))
    return (CONTROLS[key].labels[drawing[key]].lower(), trait) if weight >= _CLEAR_CUE else None


def _adjective(trait: str) -> str:
    """An author's own trait may be a noun, so it is quoted."""
    if trait not in TRAITS:
        return f"“{trait}”"
    return {"party animal": "fond of a party", "foodie": "fond of food"}.get(trait, trait)
