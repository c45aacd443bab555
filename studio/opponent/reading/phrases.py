"""The data files' format, and a trie that finds their phrases in a list of words."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from importlib.resources import files
from itertools import product
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")
_MOST_SKIPPED = 5


def data_lines(name: str, package: str | None = None) -> Iterator[tuple[str, str, str]]:
    """(section, left, right) for each `left = right` of a file in data/. Indented lines continue one."""
    text = (files(package or __package__) / "data" / name).read_text(encoding="utf-8")
    section = ""
    for line in re.sub(r"\n +", " ", text).splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif line and not line.startswith("#"):
            left, _, right = line.partition(" =")
            yield section, left, right.strip()


def expanded(phrases: str) -> Iterator[list[str]]:
    """The words of each phrase in a list: "hat, {sun|} glasses" gives three."""
    for phrase in phrases.split(","):
        choices = (piece.split("|") for piece in re.split("[{}]", phrase))
        for pieces in product(*choices):
            if words := "".join(pieces).replace("-", " ").split():
                yield words


class Match(NamedTuple, Generic[T]):
    value: T
    end: int
    matched: int
    """How many words belong to the phrase itself."""
    skipped: tuple[str, ...]


class Phrases(Generic[T]):
    def __init__(self) -> None:
        self.values: dict[tuple[str, ...], T] = {}
        self._prefixes: set[tuple[str, ...]] = set()

    def add(self, words: Iterable[str], value: T) -> None:
        phrase = tuple(words)
        self.values[phrase] = value
        self._prefixes.update(phrase[:length] for length in range(1, len(phrase)))

    def matches(self, words: Sequence[str], start: int, skippable: Container[str] = ()) -> Iterator[Match[T]]:
        """Every phrase that begins at `start`. Skippable words may come between its own."""
        paths: list[tuple[tuple[str, ...], int, tuple[str, ...]]] = [((words[start],), start + 1, ())]
        while paths:
            phrase, end, skipped = paths.pop()
            if phrase in self.values:
                yield Match(self.values[phrase], end, len(phrase), skipped)
            if phrase in self._prefixes:
                for at in range(end, min(len(words), end + _MOST_SKIPPED + 1)):
                    paths.append(((*phrase, words[at]), at + 1, (*skipped, *words[end:at])))
                    if words[at] not in skippable:
                        break
