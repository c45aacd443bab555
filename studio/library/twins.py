"""How a pack in a file differs from the library's pack with the same id."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sqlalchemy.orm import Session

from studio.library.changes import Changes, Difference, ListChanges, Part, compare
from studio.library.contents import load_pack
from studio.library.own_edits import own_edits
from studio.pack.text import counted
from studio.pack.values import Face, Pack

Verb = Literal["change", "add", "remove"]
Noun = Literal["detail", "face", "card"]


@dataclass(frozen=True, slots=True)
class Effect:
    """What an update would do to one face, card or detail of the pack."""

    verb: Verb
    noun: Noun
    title: str
    differences: tuple[Difference, ...]
    yours: bool
    """It would undo an edit that was made in this library."""


@dataclass(frozen=True, slots=True)
class Twin:
    here: Pack
    effects: list[Effect]
    """The owner's own edits come first."""
    same: bool

    @property
    def own_edits(self) -> int:
        return sum(effect.yours for effect in self.effects)

    @property
    def summary(self) -> str:
        if not self.effects:
            return "The file is the same as yours." if self.same else "No face or card reads differently."
        counts = Counter((effect.verb, effect.noun) for effect in self.effects)
        parts = []
        for verb in ("change", "add", "remove"):
            nouns = [counted(n, noun) for noun in ("card", "face", "detail") if (n := counts[verb, noun])]
            parts += [f"{verb} {_in_a_row(nouns)}"] if nouns else []
        return f"Updating would {'; '.join(parts)}."

    @property
    def warning(self) -> str:
        return f"It would undo {self.own_edits:,} of your own edits." if self.own_edits else ""


def _in_a_row(parts: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))


def twin_of(session: Session, arriving: Pack) -> Twin:
    here = load_pack(session, arriving.id)
    effects = list(_effects(compare(here, arriving), own_edits(session, here)))
    return Twin(here, sorted(effects, key=lambda effect: not effect.yours), here == arriving)


def _effects(update: Changes, own: Changes) -> Iterator[Effect]:
    edited = {difference.what for difference in own.details}
    for difference in update.details:
        yield Effect("change", "detail", "The pack", (difference,), difference.what in edited)
    yield from _list_effects("face", update.faces, own.faces)
    yield from _list_effects("card", update.cards, own.cards)


def _list_effects(noun: Noun, update: ListChanges[Part], own: ListChanges[Part]) -> Iterator[Effect]:
    added, removed = {part.id for part in own.added}, {part.id for part in own.removed}
    edited = {each.after.id: {difference.what for difference in each.differences} for each in own.altered}

    def title(part: Part) -> str:
        return part.name if isinstance(part, Face) else part.text

    for each in update.altered:
        mine = edited.get(each.before.id, ())
        yours = each.before.id in added or any(difference.what in mine for difference in each.differences)
        yield Effect("change", noun, title(each.before), each.differences, yours)
    for part in update.removed:
        yield Effect("remove", noun, title(part), (), part.id in added or part.id in edited)
    for part in update.added:
        yield Effect("add", noun, title(part), (), part.id in removed)
