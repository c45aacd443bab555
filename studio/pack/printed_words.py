"""The rules and headings of a printed kit. A pack holds only those that its author has changed."""

from collections.abc import Mapping
from dataclasses import dataclass

from studio.errors import StudioError
from studio.pack.text import checked
from studio.pack.wording import quoted

HEADING_CHARS, SENTENCE_CHARS = 60, 400


@dataclass(frozen=True, slots=True)
class Phrase:
    label: str
    ours: str
    is_sentence: bool = False

    @property
    def most(self) -> int:
        return SENTENCE_CHARS if self.is_sentence else HEADING_CHARS


def _sentence(label: str, ours: str) -> Phrase:
    return Phrase(label, ours, is_sentence=True)


GROUPS = {
    "The top of the rules": {
        "game": Phrase("The game’s name", "Snap Judgments"),
        "intro": _sentence(
            "Introduction",
            "Two players, one secret face each. Name theirs before they name yours. The cards never ask"
            " about hats or beards, so you will have to read your opponent as well as the pictures.",
        ),
    },
    "Setting up": {
        "set_up": Phrase("First heading", "Set up"),
        "choose_faces": _sentence(
            "First step, for the whole pack",
            "Shuffle the secret cards and count out 16. Put the rest away. One player finds those faces in"
            " the red set and one in the blue: the numbers help.",
        ),
        "take_faces": _sentence(
            "First step, for a single match", "One player takes the red faces, and one the blue."
        ),
        "take_boards": _sentence("First step, for boards", "Each player takes a board and a pencil."),
        "lay_out": _sentence("Laying out", "Lay your faces out in front of you, four by four."),
        "take_secret": _sentence(
            "Taking a secret", "Shuffle the secret cards and take one each. Keep yours hidden."
        ),
        "deal_cards": _sentence(
            "Dealing",
            "Shuffle the question cards and deal 5 each. The rest are the deck. Toss a coin to start.",
        ),
    },
    "A turn": {
        "turn": Phrase("Second heading", "On your turn, do one"),
        "play": _sentence(
            "Playing a card", "Play a card: read it aloud, discard it, and draw another if any are left."
        ),
        "invent": _sentence("Inventing a question", "Invent a question: any that has a yes or a no."),
        "guess": _sentence(
            "Guessing", "Guess their secret face: if you are right, you win. If not, you lose on the spot."
        ),
        "answer": _sentence(
            "Answering",
            "Your opponent looks at their secret and answers from the gut, as honestly as they can.",
        ),
        "turn_down": _sentence(
            "Ruling out, with cards",
            "Turn down every face that you have ruled out. You may always turn one back up.",
        ),
        "cross_off": _sentence("Ruling out, with boards", "Cross off every face that you have ruled out."),
        "swap": _sentence(
            "Swapping a hand",
            "Bad hand? Once a turn, before you ask, put it under the deck and draw as many from the top.",
        ),
    },
    "Twists": {
        "twists": Phrase("Third heading", "For a change, try a twist"),
        "twist_1": _sentence(
            "First twist",
            "Three strikes: only your third wrong face loses. The first two just end your turn.",
        ),
        "twist_2": _sentence(
            "Second twist",
            "Twins: write your secret down and shuffle it back before the other draws. Now you may have the"
            " same face.",
        ),
        "twist_3": _sentence(
            "Third twist", "Winner stays on: everyone else heckles, and the loudest takes the loser’s seat."
        ),
    },
    "Cards and boards": {
        "red": Phrase("Red set", "Red"),
        "blue": Phrase("Blue set", "Blue"),
        "secrets": Phrase("Secret cards", "Secret"),
        "questions": Phrase("Backs of questions", "Question"),
        "ask": Phrase("Above each question", "Yes or no?"),
        "player": Phrase("A board’s name line", "Player"),
    },
    "The cover and the small print": {
        "for": Phrase("Who it is for", "For"),
        "from": Phrase("Who it is from", "From"),
        "face_count": Phrase("Number of faces", "Faces"),
        "question_count": Phrase("Number of questions", "Questions"),
        "deal": Phrase("Number of the deal", "Deal"),
        "credit": Phrase("Credit", "Made with Content Studio"),
        "ruler": Phrase("On the ruler", "50 mm at the right scale"),
    },
}
PHRASES = {key: phrase for group in GROUPS.values() for key, phrase in group.items()}


def in_full(own: Mapping[str, str]) -> dict[str, str]:
    return {key: own.get(key, phrase.ours) for key, phrase in PHRASES.items()}


def only_own(words: Mapping[str, str]) -> dict[str, str]:
    """In our order, and without those that say what ours do."""
    return {key: text for key, text in in_full(words).items() if text != PHRASES[key].ours}


def checked_phrase(key: str, text: str) -> str:
    """An empty one is allowed, and prints nothing."""
    if key not in PHRASES:
        raise StudioError(f"No printed text is called {quoted(key)}.")
    return checked(text, "This text", PHRASES[key].most, required=False)
