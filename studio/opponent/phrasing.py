"""The sentences that the computer's own questions are made of."""

import operator
import re
from collections.abc import Callable, Iterator, Sequence
from random import Random
from string import ascii_lowercase

from studio.opponent.reading.labels import predicate, with_article
from studio.opponent.reading.lexicon import lexicon_for
from studio.opponent.reading.names import VOWELS, listed, spelling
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
_DOINGS = ("sweating", "pointing", "knitting")
_NOT_OBJECTS = ("tongue out", "thumbs up", "fist", "hi-vis", "fur", "tears")
_COMPARISONS = (("more than", operator.gt), ("fewer than", operator.lt), ("exactly", operator.eq))
_SET_TESTS: tuple[tuple[str, Callable[[str], bool]], ...] = (
    ("start with a vowel", lambda name: name[0] in VOWELS),
    ("end in a vowel", lambda name: name[-1] in VOWELS),
    ("have a double letter", lambda name: re.search(r"(\w)\1", name) is not None),
    ("have an odd number of letters", lambda name: len(name) % 2 == 1),
    ("start with a letter in the first half of the alphabet", lambda name: "a" <= name[0] <= "m"),
)


def _own_clause(tag: str, who: str, subject: str) -> tuple[str, str]:
    """An author's tag may be any part of speech, so it is quoted unless the lexicon knows it."""
    known = subject != "vehicles" and lexicon_for("people").entry(tag.split()).word
    if known and tag in _DOINGS:
        return f"{'are' if who == 'they' else 'is'} {who}", tag
    if known and known in (tag, tag.removesuffix("s")) and tag not in _NOT_OBJECTS:
        return f"{'are' if who == 'they' else 'is'} {who} pictured with", with_article(tag)
    return f"does “{tag}” apply to", {"they": "them"}.get(who, who)


def _clause(tag: str, who: str, subject: str) -> tuple[str, str]:
    """("is your person wearing", "a hat")."""
    verb, rest = predicate(tag)
    if verb == "matches":
        return _own_clause(tag, who, subject)
    helper, being = ("do", "are") if who == "they" else ("does", "is")
    return {"is": f"{being} {who}", "wears": f"{being} {who} wearing", "has": f"{helper} {who} have"}[
        verb
    ], rest


def about_tags(tags: Sequence[str], joiner: str, subject: str, rng: Random) -> str:
    """One tag, or two joined by "and" or "or"."""
    who = rng.choice(_SUBJECTS[subject])
    opening, text = _clause(tags[0], who, subject)
    for tag in tags[1:]:
        same_opening, rest = _clause(tag, who, subject)
        # "Wearing red or a hat" would be clumsy, and "red or blond hair" is another question.
        if same_opening == opening and not any(each.endswith(" clothes") for each in tags):
            text += f" {joiner} {rest}"
        else:
            text += f", {joiner} {' '.join(_clause(tag, _PRONOUNS.get(subject, 'they'), subject))}"
    if subject == "vehicles":
        text = text.replace("their ", "its ")
    return f"{opening[0].upper()}{opening[1:]} {text}?"


def about_a_telltale(tag: str) -> tuple[str, str]:
    """What gave a face away, and what is so of that face: ("The hat", "wears a hat")."""
    verb, rest = predicate(tag)
    if verb == "is":
        return f"Being {rest}", f"is {rest}"
    if rest.startswith("their "):
        return "The expression", f"is pictured with {tag}"
    if verb != "matches":
        return (
            f"The {rest.removeprefix('a ').removeprefix('an ') if rest != tag.split()[0] else tag}",
            f"{verb} {rest}",
        )
    if _own_clause(tag, "it", "people")[0].endswith("pictured with"):
        return f"The {tag}", f"is pictured with {with_article(tag)}"
    return f"The tag {rest}", f"is tagged {rest}"


def about_jokes(jokes: Sequence[Joke], subject: str, rng: Random) -> str:
    who, they = rng.choice(_SUBJECTS[subject]), _PRONOUNS[jokes[0].subject]
    if len(jokes) > 1:
        return f"Would {who} {jokes[0].text}, or would {they} at least {jokes[1].text}?"
    return rng.choice(_ROASTS).format(who=who, they=they, line=jokes[0].text)


def _some(letters: set[str], rng: Random) -> tuple[str, ...]:
    return tuple(sorted(rng.sample(sorted(letters), rng.randint(1, min(len(letters), 5)))))


def _spelling_test(names: Sequence[str], rng: Random) -> tuple[str, Callable[[str], bool]]:
    """Words to follow "does the name", and what they ask of a name's letters."""
    sample = rng.choice(names)
    match rng.randrange(6):
        case 0:
            firsts = _some({name[0] for name in names}, rng)
            return f"start with {listed(list(map(str.upper, firsts)))}", lambda name: name[0] in firsts
        case 1:
            lasts = _some({name[-1] for name in names}, rng)
            return f"end in {listed(list(map(str.upper, lasts)))}", lambda name: name[-1] in lasts
        case 2:
            low, high = sorted(rng.sample(ascii_lowercase, 2))
            words = f"start with a letter from {low.upper()} to {high.upper()}"
            return words, lambda name: low <= name[0] <= high
        case 3:
            char = rng.choice(sample)
            words = f"contain the {'digit' if char.isdigit() else 'letter'} {char.upper()}"
            return words, lambda name: char in name
        case 4:
            words, holds = rng.choice(_COMPARISONS)
            return f"have {words} {counted(len(sample), 'letter')}", lambda name: holds(
                len(name), len(sample)
            )
    return rng.choice(_SET_TESTS)


def about_spellings(faces: Sequence[Face], subject: str, rng: Random) -> Iterator[tuple[str, list[str]]]:
    """Random tests of the name, built from the letters that these names have, and the ids that pass each."""
    names = {face.id: name for face in faces if (name := spelling(face.name).replace(" ", ""))}
    spelt = list(names.values())
    while names:
        words, passes = _spelling_test(spelt, rng)
        ids = [face for face, name in names.items() if passes(name)]
        # The 2 of "Sam 2" only tells namesakes apart.
        if "letters" in words or not any(map(str.isdigit, words)):
            yield f"Does {rng.choice(_SUBJECTS[subject][:2])}’s name {words}?", ids


def about_names(faces: Sequence[Face], subject: str, rng: Random) -> str:
    return f"Is {rng.choice(_SUBJECTS[subject])} called {listed([face.name for face in faces])}?"
