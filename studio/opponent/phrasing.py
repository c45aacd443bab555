"""The sentences that the computer's own questions are made of."""

from collections.abc import Sequence
from random import Random
from string import ascii_lowercase

from studio.opponent.reading.labels import predicate
from studio.opponent.reading.names import listed, spelling
from studio.opponent.reading.roasts import Joke
from studio.pack.text import counted
from studio.pack.values import Face

_SUBJECTS = {
    "people": ("your person", "this person", "your mystery person"),
    "vehicles": ("your vehicle", "this vehicle", "your mystery vehicle"),
    "unknown": ("your pick", "your mystery pick", "the one you picked"),
}
_PRONOUNS = {"people": "they", "vehicles": "it"}
_ROASTS = (
    "Would {who} {line}?",
    "Be honest: would {who} {line}?",
    "Does {who} look like {they} would {line}?",
    "Is {who} the type to {line}?",
    "Is {who} likely to {line}?",
)


def _clause(tag: str, who: str) -> tuple[str, str]:
    """("is your person wearing", "a hat")."""
    verb, rest = predicate(tag)
    helper = "do" if who == "they" else "does"
    being = "are" if who == "they" else "is"
    opening = {
        "is": f"{being} {who}",
        "wears": f"{being} {who} wearing",
        "has": f"{helper} {who} have",
        "matches": f"{helper} {who} match",
    }
    return opening[verb], rest


def about_tags(tags: Sequence[str], joiner: str, subject: str, rng: Random) -> str:
    """One tag, or two joined by "and" or "or"."""
    who = rng.choice(_SUBJECTS[subject])
    opening, text = _clause(tags[0], who)
    for tag in tags[1:]:
        same_opening, rest = _clause(tag, who)
        # "Wearing red or a hat" would be clumsy, and "red or blond hair" is another question.
        if same_opening == opening and not any(each.endswith(" clothes") for each in tags):
            text += f" {joiner} {rest}"
        else:
            text += f", {joiner} {' '.join(_clause(tag, _PRONOUNS.get(subject, 'they')))}"
    if subject == "vehicles":
        text = text.replace("their ", "its ")
    return f"{opening[0].upper()}{opening[1:]} {text}?"


def about_jokes(jokes: Sequence[Joke], subject: str, rng: Random) -> str:
    who, they = rng.choice(_SUBJECTS[subject]), _PRONOUNS[jokes[0].subject]
    if len(jokes) > 1:
        return f"Would {who} {jokes[0].text}, or would {they} at least {jokes[1].text}?"
    return rng.choice(_ROASTS).format(who=who, they=they, line=jokes[0].text)


def _letters(letters: Sequence[str], rng: Random) -> str:
    chosen = rng.sample(letters, rng.randint(1, min(len(letters), 5)))
    return listed([letter.upper() for letter in sorted(chosen)])


def about_spelling(faces: Sequence[Face], subject: str, rng: Random) -> str | None:
    """A random test of the name, built from the letters that these names have."""
    names = [name for face in faces if (name := spelling(face.name).replace(" ", ""))]
    if not names:
        return None
    sample = rng.choice(names)
    low, high = sorted(rng.sample(ascii_lowercase, 2))
    length = counted(len(sample), "letter")
    test = rng.choice(
        [
            f"start with {_letters(sorted({name[0] for name in names}), rng)}",
            f"end in {_letters(sorted({name[-1] for name in names}), rng)}",
            f"start with a letter from {low.upper()} to {high.upper()}",
            f"contain the {'digit' if (char := rng.choice(sample)).isdigit() else 'letter'} {char.upper()}",
            f"have {rng.choice(['more than', 'fewer than', 'exactly'])} {length}",
            rng.choice(
                [
                    "start with a vowel",
                    "end in a vowel",
                    "have a double letter",
                    "have an odd number of letters",
                    "start with a letter in the first half of the alphabet",
                ]
            ),
        ]
    )
    return f"Does {rng.choice(_SUBJECTS[subject][:2])}’s name {test}?"


def about_names(faces: Sequence[Face], subject: str, rng: Random) -> str:
    return f"Is {rng.choice(_SUBJECTS[subject])} called {listed([face.name for face in faces])}?"
