"""Works out the scope of "not", "and" and "or" over the phrases that the scanner found."""

from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import pairwise

from studio.opponent.reading.binding import Binder
from studio.opponent.reading.board import Board
from studio.opponent.reading.lexicon import Role
from studio.opponent.reading.meaning import AnyOf, Meaning, all_of, any_of, negated
from studio.opponent.reading.scanner import Item, scan

_READ = (Role.FEATURE, Role.WEAK, Role.QUALITY, Role.PART, Role.NAME)
_OPEN_ENDS = ("or ", "anything", "something", "etc", "whatever", "any")


class Gap(IntEnum):
    """How far apart two features stand. The widest gap splits the question first."""

    ADJACENT = 0  # an old man
    OR = 1  # a hat or a cap
    AND = 2  # glasses and a beard
    WITH = 3  # a woman with a hat
    PREDICATE = 4  # wearing a hat or holding a drink
    CLAUSE = 5  # is he old, or is he bald


@dataclass(slots=True)
class _Unit:
    """A feature, and the words between it and the one before."""

    meaning: Meaning
    gap: Gap
    joiner: Role | None
    negator: Role | None
    in_scope: bool
    """Whether a negation before it reaches it."""
    both: bool


@dataclass(frozen=True, slots=True)
class Parse:
    meaning: Meaning | None
    ignored: tuple[str, ...]
    unknown: tuple[str, ...]
    """Every word that is in no phrase, whether it was ignored or is to be looked for."""
    habitual: bool
    respelt: tuple[str, ...]
    words_read: int
    """How many words the features and names account for."""
    stretched: bool
    denials: int


def _unit(meaning: Meaning, between: list[Item], earlier: list[_Unit]) -> _Unit:
    roles = [item.role for item in between]
    joiner = next(
        (role for role in (Role.NOR, Role.OR, Role.BUT, Role.AND, Role.COMMA) if role in roles), None
    )
    after = roles[roles.index(joiner) :] if joiner else roles
    negators = [role for role in after if role in (Role.NOT, Role.NO)]
    last_negator = next((unit.negator for unit in reversed(earlier) if unit.negator), None)
    listing = bool(earlier) and earlier[-1].joiner is Role.COMMA
    if joiner is None:
        linked = negators or {Role.WITH, Role.VERB, Role.CLAUSE, Role.EITHER} & set(roles)
        gap = Gap.WITH if linked else Gap.ADJACENT
    elif joiner is Role.NOR:
        gap = Gap.OR
    elif (
        joiner is Role.BUT
        or Role.CLAUSE in after
        or (Role.COMMA in roles and joiner is not Role.COMMA and not listing)
    ):
        gap = Gap.CLAUSE
    elif {Role.VERB, Role.WITH, Role.EITHER, Role.BOTH} & set(after):
        gap = Gap.PREDICATE
    else:
        gap = Gap.OR if joiner is Role.OR else Gap.AND
    if joiner is Role.OR:
        in_scope = gap is Gap.OR or (gap is Gap.PREDICATE and last_negator is Role.NOT)
    elif joiner is None:
        in_scope = gap is Gap.ADJACENT or last_negator is Role.NOT
    else:
        in_scope = joiner is Role.NOR or (joiner is Role.AND and any(unit.both for unit in earlier[-1:]))
    negator = negators[-1] if len(negators) % 2 else None
    if any(item.text == "neither" for item in between):
        negator = Role.NOT
    return _Unit(meaning, gap, joiner, negator, in_scope, Role.BOTH in after)


def _units(items: list[Item]) -> list[_Unit]:
    units: list[_Unit] = []
    between: list[Item] = []
    for item in [*items, Item(Role.COMMA, ",")]:
        if item.meaning and item.role in (Role.FEATURE, Role.NAME):
            units.append(_unit(item.meaning, between, units))
            between = []
            continue
        roles = {each.role for each in between}
        breaks = {Role.COMMA, Role.AND, Role.OR, Role.BUT, Role.NOR}
        if units and item.role in breaks and not roles & breaks and roles & {Role.NO, Role.NOT}:
            # "Hat-free", "is the roof rack missing".
            units[-1].meaning = negated(units[-1].meaning)
            between = []
        between.append(item)
    if (
        any(item.text.startswith(_OPEN_ENDS) for item in between)
        and units[-1:]
        and units[-1].joiner is Role.COMMA
    ):
        units[-1].joiner, units[-1].gap, units[-1].in_scope = Role.OR, Gap.OR, True
    # "Hat or no hat?" asks about the hat.
    if (
        len(units) == 2
        and units[1].negator
        and units[1].joiner is Role.OR
        and units[0].meaning == units[1].meaning
    ):
        del units[1]
    # A comma means whatever ends its list: "a hat, a scarf or a tie".
    for unit, following in reversed(list(pairwise(units[1:]))):
        if unit.joiner is Role.COMMA and following.joiner in (Role.OR, Role.NOR, Role.AND):
            unit.joiner, unit.gap, unit.in_scope = following.joiner, following.gap, following.in_scope
    # "A man with a beard or a woman with a hat" offers two whole alternatives.
    for at, unit in enumerate(units):
        if unit.gap is Gap.OR and unit.joiner is Role.OR and 1 < at < len(units) - 1:
            before, after = units[at - 1], units[at + 1]
            if before.gap is after.gap and before.gap in (Gap.WITH, Gap.AND):
                unit.gap, unit.in_scope = Gap.PREDICATE, False
    return units


def _combine(units: list[_Unit]) -> Meaning:
    first, rest = units[0], units[1:]
    if first.negator and all(unit.in_scope and not unit.negator for unit in rest):
        return negated(_combine([replace(first, negator=None), *rest]))
    if not rest:
        return first.meaning
    widest = max((unit.gap, unit.joiner in (Role.OR, Role.NOR)) for unit in rest)
    groups = [[first]]
    for unit in rest:
        splits = (unit.gap, unit.joiner in (Role.OR, Role.NOR)) == widest
        governed = groups[-1][0].negator and unit.in_scope and not unit.negator
        if splits and not (governed and len(groups) > 1):
            groups.append([])
        groups[-1].append(unit)
    either = widest[1] and not any(group[0].joiner is Role.NOR for group in groups[1:] if group[0].negator)
    return (any_of if either else all_of)(map(_combine, groups))


def _without_examples(items: list[Item]) -> list[Item]:
    """ "Facial hair, like a beard" asks the first part; "a hot drink, like tea" the second."""
    commas = [at for at, item in enumerate(items[:-1]) if item.role is Role.COMMA]
    if commas and any(item.text in ("included", "count", "counts") for item in items[commas[-1] :]):
        items = [*items[: commas[-1]], Item(Role.EXAMPLE, ","), *items[commas[-1] + 1 :]]
    at = next((at for at, item in enumerate(items) if item.role is Role.EXAMPLE), None)
    if at is None:
        return items
    head, tail = items[:at], [item for item in items[at + 1 :] if item.role is not Role.EXAMPLE]
    solid = (Role.FEATURE, Role.NAME, Role.QUALITY)
    asked = [item for item in head if item.role in solid]
    if not any(item.role in solid for item in tail):
        return head if asked else head + tail
    if any(item.role in (Role.NOT, Role.NO) for item in tail[:1]) and asked:
        return [*head, Item(Role.BUT, "but"), *tail]
    vague = (
        len(asked) == 1 and isinstance(asked[0].meaning, AnyOf) and any(item.role is Role.OR for item in tail)
    )
    if asked and not vague and not any(item.role is Role.UNKNOWN for item in head):
        return head
    kept = (Role.NOT, Role.NO, Role.VERB, Role.WITH, Role.PART, Role.CLAUSE, Role.HABIT)
    return [item for item in head if item.role in kept] + tail


def parse(text: str, board: Board, *, fix_typos: bool = True) -> Parse:
    scanned, respelt = scan(text, board, fix_typos=fix_typos)
    binder = Binder(_without_examples(scanned), board)
    units = _units(binder.bound())
    return Parse(
        _combine(units) if units else None,
        tuple(binder.ignored),
        tuple(binder.unknown),
        habitual=any(item.role is Role.HABIT for item in scanned),
        respelt=respelt,
        words_read=sum(len(item.text.split()) - len(item.dropped) for item in scanned if item.role in _READ),
        stretched=binder.stretched,
        denials=sum(item.role in (Role.NOT, Role.NO) for item in scanned),
    )
