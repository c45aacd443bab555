"""Writes fresh questions that split the faces still in play."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from math import fsum
from random import Random
from typing import Literal

from studio.opponent import phrasing
from studio.opponent.judge import ENOUGH_OF_THE_BOARD, Judge
from studio.opponent.reading.meaning import Has, Meaning, Named, all_of, any_of, atoms
from studio.opponent.reading.roasts import jokes
from studio.pack import limits
from studio.pack.fits import has_word
from studio.pack.placeholders import has_real_name
from studio.pack.text import repeat_key
from studio.pack.vocabulary import TRAITS, with_categories

Kind = Literal["feature", "roast", "name"]

_WANTED: dict[Kind, int] = {"feature": 12, "roast": 10, "name": 8}
_PAIRS_TRIED = 60
_SPELLINGS_TRIED = 10
_MOST_NAMES = 8
# Enough to vary the choice between matches, too little to prefer a poor split.
_WHIM = 0.08
_PAIR_PENALTY = 0.1
_NEARLY_EVEN = 0.25
# Each look at the photos is slow, so only a few are tried in a turn.
_LOOKS = {"feature": 6, "roast": 3}
_EASY_TO_SEE = (  # noqa: SIM905
    "glasses, smiling, hat, beard, facial hair, long hair, short hair, dark hair, blond hair, grey hair,"
    " bald, curly hair, earrings, necklace, tie, jacket, t-shirt, teeth showing, blue clothes, black clothes"
).split(", ")


@dataclass(frozen=True, slots=True)
class Written:
    text: str
    kind: Kind


class _Writer:
    def __init__(
        self, judge: Judge, asked: Collection[str], rng: Random, weights: Mapping[str, float]
    ) -> None:
        self.judge = judge
        self.rng = rng
        self.faces = judge.reader.board.faces
        self.named = list(filter(has_real_name, self.faces))
        self.taken = set(map(repeat_key, asked))
        self.meant = {judge.read(text).meaning for text in asked}
        self.told = " ".join(asked)
        given = {face.id: max(weights.get(face.id, 0.0), 0.0) for face in self.faces}
        total = sum(given.values())
        self.weights = {face: weight / total if total else 1 / len(given) for face, weight in given.items()}
        self.least_uneven = max(0.0, max(self.weights.values()) - 0.5)
        self.subject = judge.reader.board.subject
        self.holders = self._holders()

    def _holders(self) -> dict[str, frozenset[str]]:
        """Who has each tag or trait, for those that are known of most of the board."""
        holders: dict[str, set[str]] = {}
        for face in self.faces:
            for word in with_categories(face.tags + face.traits):
                holders.setdefault(word, set()).add(face.id)
        partly = [face for face in self.faces if not face.fully_tagged]
        most_unknown = (1 - ENOUGH_OF_THE_BOARD) * len(self.faces)
        return {
            word: frozenset(ids)
            for word, ids in sorted(holders.items())
            if sum(has_word(face, word) is None for face in partly) <= most_unknown
        }

    def _unevenness(self, ids: Collection[str], parts: int = 1) -> float:
        if len(ids) in (0, len(self.faces)):
            return float("inf")
        share = fsum(map(self.weights.__getitem__, ids))
        return abs(share - 0.5) + _PAIR_PENALTY * (parts - 1) + _WHIM * self.rng.random()

    def _pairs(self, count: int) -> list[tuple[int, int]]:
        pairs = (self.rng.sample(range(count), 2) for _ in range(_PAIRS_TRIED if count > 1 else 0))
        return list(dict.fromkeys((min(pair), max(pair)) for pair in pairs))

    def _is_fresh(self, text: str, meaning: Meaning | None = None) -> bool:
        """Takes the text, if it is new and reads back as what was meant."""
        key = repeat_key(text)
        if len(text) > limits.MAX_CARD_CHARS or key in self.taken or meaning in self.meant:
            return False
        reading = self.judge.read(text)
        if (
            reading.ignored
            or reading.respelt
            or (meaning and reading.meaning != meaning)
            or self.judge.reader.cards.same(text)
        ):
            return False
        self.taken.add(key)
        if meaning:
            self.meant.add(meaning)
        return True

    def _about_tags(self, tags: Sequence[str], joiner: str = "or") -> Iterator[str]:
        text = phrasing.about_tags(tags, joiner, self.subject, self.rng)
        if self._is_fresh(text, (any_of if joiner == "or" else all_of)(map(Has, tags))):
            yield text

    def features(self) -> Iterator[str]:
        tags = [word for word in self.holders if word not in TRAITS]
        options = [(self._unevenness(self.holders[tag]), [tag], "or") for tag in tags]
        for first, second in self._pairs(len(tags)):
            one, other = self.holders[tags[first]], self.holders[tags[second]]
            if not (one <= other or other <= one):
                joiner, ids = self.rng.choice(
                    [("or", one | other), ("or", one | other), ("and", one & other)]
                )
                options.append((self._unevenness(ids, 2), [tags[first], tags[second]], joiner))
        for score, chosen, joiner in sorted(options):
            if score < float("inf"):
                yield from self._about_tags(chosen, joiner)
        if self.judge.evidence.photo_judge and self.subject != "vehicles":
            unknown = [tag for tag in _EASY_TO_SEE if tag not in self.holders]
            texts = (
                text for tag in self.rng.sample(unknown, len(unknown)) for text in self._about_tags([tag])
            )
            yield from self._visible(texts, "feature")

    def _visible(self, texts: Iterable[str], kind: Kind) -> Iterator[str]:
        return (text for text in islice(texts, _LOOKS[kind]) if self.judge.question(text).can_tell)

    def roasts(self) -> Iterator[str]:
        if self.judge.evidence.family_only:
            return
        if self.judge.evidence.photo_judge is None and self.holders.keys().isdisjoint(TRAITS):
            return
        subject = "vehicles" if self.subject == "vehicles" else "people"
        untold = [joke for joke in jokes() if joke.subject == subject and joke.text not in self.told]
        nobody: frozenset[str] = frozenset()
        suited = [nobody.union(*(self.holders.get(trait, ()) for trait in joke.traits)) for joke in untold]
        options: list[tuple[float, tuple[int, ...]]] = [
            (self._unevenness(ids), (at,)) for at, ids in enumerate(suited)
        ]
        options += [
            (self._unevenness(suited[one] | suited[other], 3), (one, other))
            for one, other in self._pairs(len(untold))
            if suited[one] and suited[other]
        ]
        useful = [[untold[at] for at in chosen] for score, chosen in sorted(options) if score < float("inf")]
        by_photo = not useful and self.judge.evidence.photo_judge is not None
        if by_photo:
            useful = [[joke] for joke in self.rng.sample(untold, len(untold))]
        cards = self.judge.reader.cards
        own = (chosen for chosen in useful if not any(cards.quotes(joke.text) for joke in chosen))
        written = (phrasing.about_jokes(chosen, self.subject, self.rng) for chosen in own)
        texts = filter(self._is_fresh, written)
        if by_photo:
            yield from self._visible(texts, "roast")
        elif all(face.fully_tagged for face in self.faces):
            yield from texts
        else:
            yield from (
                text for text in islice(texts, 2 * _WANTED["roast"]) if self.judge.question(text).can_tell
            )

    def _named(self, text: str) -> frozenset[str] | None:
        found = list(atoms(self.judge.read(text).meaning))
        named = [atom.ids for atom in found if isinstance(atom, Named)]
        return frozenset[str]().union(*named) if len(named) == len(found) else None

    def _spellings(self) -> Iterator[str]:
        if len(self.named) < len(self.faces):
            return  # The rival might have to answer for how "Face 12" is spelt.
        tried = islice(phrasing.about_spellings(self.faces, self.subject, self.rng), _SPELLINGS_TRIED)
        # Reading a question is the slow part, so only those that are taken get read.
        for score, text, ids in sorted((self._unevenness(ids), text, ids) for text, ids in tried):
            useful = score <= self.least_uneven + _NEARLY_EVEN
            if (
                useful
                and self._named(text) == frozenset(ids)
                and self._is_fresh(text, self.judge.read(text).meaning)
            ):
                yield text

    def _roll_calls(self) -> Iterator[str]:
        """ "Is it Dot, Stan or Ivy?" splits any board, and there are thousands of ways to ask it."""
        for attempt in range(_PAIRS_TRIED if self.named else 0):
            # Likely faces come first, less strictly with each attempt.
            order = sorted(
                self.named, key=lambda face: -(self.weights[face.id] + attempt / 100) * self.rng.random()
            )
            chosen, share = order[:1], self.weights[order[0].id]
            for face in order[1:_MOST_NAMES]:
                if abs(share + self.weights[face.id] - 0.5) < abs(share - 0.5) or attempt > len(chosen) * 10:
                    chosen.append(face)
                    share += self.weights[face.id]
            while len(text := phrasing.about_names(chosen, self.subject, self.rng)) > limits.MAX_CARD_CHARS:
                chosen.pop()
            names = {face.name for face in chosen}
            meant = frozenset(face.id for face in self.faces if face.name in names)
            if len(names) == len(chosen) and self._named(text) == meant and self._is_fresh(text):
                yield text

    def names(self) -> Iterator[str]:
        yield from islice(self._spellings(), _WANTED["name"] - 2)
        yield from self._roll_calls()

    def last_resort(self) -> Written:
        """For a board whose names cannot be told apart or typed: a question that at least is new."""
        if len(self.named) < len(self.faces):
            looks = self.rng.sample(_EASY_TO_SEE, len(_EASY_TO_SEE))
            subjects = (tags for count in (1, 2) for tags in combinations(looks, count))
            return Written(next(text for tags in subjects for text in self._about_tags(tags)), "feature")
        questions = (f"Does the name have more than {count} letters?" for count in range(2, 1000))
        return Written(next(filter(self._is_fresh, questions)), "name")


def write_questions(
    judge: Judge,
    asked: Collection[str],
    rng: Random,
    weights: Mapping[str, float],
    wanted: Mapping[Kind, int] = _WANTED,
) -> list[Written]:
    """New questions of every kind that the board supports, the most even first. `weights` is by face id."""
    if not judge.faces:
        return []
    writer = _Writer(judge, asked, rng, weights)
    sources: dict[Kind, Iterator[str]] = {
        "feature": writer.features(),
        "roast": writer.roasts(),
        "name": writer.names(),
    }
    written = [Written(text, kind) for kind, texts in sources.items() for text in islice(texts, wanted[kind])]
    return written or [writer.last_resort()]
