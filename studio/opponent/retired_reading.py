"""The reader's stages as release 1.1.0 named them, on today's. Only `studio.renamed` leads here."""

from collections.abc import Sequence
from dataclasses import dataclass

from studio.opponent.reading.board import Board
from studio.opponent.reading.grouping import group
from studio.opponent.reading.lexicon import VISIBLE_WORDS, Entry, Role, lexicon_for
from studio.opponent.reading.logic import Gap, combine
from studio.opponent.reading.meaning import AllOf, Meaning, Thing, with_things
from studio.opponent.reading.phrases import Phrases
from studio.opponent.reading.tagging import in_tags
from studio.opponent.reading.terms import Term, read_terms

__all__ = ["Binder", "Gap", "Item", "Parse", "gist", "inexact_phrases", "kind", "parse", "read_ahead", "scan"]


@dataclass(frozen=True, slots=True)
class Item(Term):
    loosely: bool = False
    dropped: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Parse:
    meaning: Meaning | None
    ignored: tuple[str, ...]
    unknown: tuple[str, ...]
    habitual: bool
    respelt: tuple[str, ...]
    words_read: int
    stretched: bool
    denials: int


def _items(terms: Sequence[Term]) -> list[Item]:
    return [Item(term.role, term.text, term.word, term.meaning) for term in terms]


def scan(text: str, board: Board, *, fix_typos: bool = True) -> tuple[list[Item], tuple[str, ...]]:
    terms, typos = read_terms(text, board, fix_typos=fix_typos)
    return _items(terms), typos


class Binder:
    def __init__(self, items: list[Item], board: Board) -> None:
        self.items, self.board, self.stretched = items, board, False
        self._grouped, unread = group([*items], board.lexicon)
        self.ignored = list(unread)
        self.unknown = [item.text for item in items if item.role is Role.UNKNOWN]

    def bound(self) -> list[Item]:
        return [
            Item(
                term.role,
                term.text,
                term.word,
                term.meaning and with_things(term.meaning, lambda thing: in_tags(thing, self.board)),
            )
            for term in self._grouped
        ]


def parse(text: str, board: Board, *, fix_typos: bool = True) -> Parse:
    items, typos = scan(text, board, fix_typos=fix_typos)
    binder, roles = Binder(items, board), [item.role for item in items]
    read = sum(len(item.text.split()) for item in items if item.meaning or item.role is Role.QUALITY)
    denials = roles.count(Role.NOT) + roles.count(Role.NO)
    unread = tuple(binder.ignored), tuple(binder.unknown)
    return Parse(combine([*binder.bound()]), *unread, Role.HABIT in roles, typos, read, False, denials)


def gist(text: str, subject: str) -> tuple[Meaning, tuple[str, ...]] | None:
    parsed = parse(text, Board((), subject))
    return (parsed.meaning, parsed.ignored) if parsed.meaning else None


def read_ahead(subject: str) -> None:
    lexicon_for(subject)


def kind(board: Board, entry: Entry) -> tuple[Meaning, bool]:
    meaning = in_tags(Thing(entry.word), board)
    return (meaning.parts[0], True) if isinstance(meaning, AllOf) else (meaning, False)


def inexact_phrases() -> Phrases[str]:
    words, found = lexicon_for("people"), Phrases[str]()
    for phrase, entry in words.phrases.values.items():
        if entry.word not in VISIBLE_WORDS and words.is_a(entry.word, *VISIBLE_WORDS):
            found.add(phrase, "narrower")
    return found
