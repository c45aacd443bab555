"""Stage 3: works out the scope of "not", "and" and "or" over the things that a question names."""

from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import pairwise

from studio.opponent.reading.lexicon import JOINERS, Role
from studio.opponent.reading.meaning import Meaning, all_of, any_of, negated
from studio.opponent.reading.terms import Term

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


def _unit(meaning: Meaning, between: list[Term], earlier: list[_Unit]) -> _Unit:
    roles, said = [term.role for term in between], [term.text for term in between]
    joiner = next((role for role in JOINERS if role in roles), None)
    after = roles[roles.index(joiner) :] if joiner else roles
    joiner = Role.BUT if "unless" in said else joiner
    negators = [role for role in after if role in (Role.NOT, Role.NO)]
    last_negator = next((unit.negator for unit in reversed(earlier) if unit.negator), None)
    listing = bool(earlier) and earlier[-1].joiner is Role.COMMA
    is_paused = Role.COMMA in roles and joiner is not Role.COMMA and not listing
    if joiner is None:
        linked = negators or {Role.WITH, Role.VERB, Role.CLAUSE, Role.EITHER} & set(roles)
        gap = Gap.WITH if linked else Gap.ADJACENT
    elif joiner is Role.NOR:
        gap = Gap.OR
    elif joiner is Role.BUT or Role.CLAUSE in after or is_paused:
        gap = Gap.CLAUSE
    elif {Role.VERB, Role.WITH, Role.EITHER, Role.BOTH} & set(after):
        gap = Gap.PREDICATE
    else:
        gap = Gap.OR if joiner is Role.OR else Gap.AND
    in_scope = (
        gap <= Gap.OR
        or (last_negator is Role.NOT and (joiner, gap) in ((None, Gap.WITH), (Role.OR, Gap.PREDICATE)))
        or (joiner is Role.AND and any(unit.both for unit in earlier[-1:]))
    )
    negator = Role.NOT if "neither" in said else negators[-1] if len(negators) % 2 else None
    return _Unit(meaning, gap, joiner, negator, in_scope, Role.BOTH in after)


def _units(terms: list[Term]) -> list[_Unit]:
    units: list[_Unit] = []
    between: list[Term] = []
    for term in [*terms, Term(Role.COMMA, ",")]:
        if term.meaning:
            units.append(_unit(term.meaning, between, units))
            between = []
            continue
        roles = {each.role for each in between}
        if units and term.role in JOINERS and roles.isdisjoint(JOINERS) and roles & {Role.NO, Role.NOT}:
            # "Hat-free", "is the roof rack missing".
            units[-1].meaning = negated(units[-1].meaning)
            between = []
        between.append(term)
    if units and any(term.text.startswith(_OPEN_ENDS) for term in between) and units[-1].joiner is Role.COMMA:
        units[-1].joiner, units[-1].gap, units[-1].in_scope = Role.OR, Gap.OR, True
    is_repeated = len(units) == 2 and units[0].meaning == units[1].meaning
    if is_repeated and units[1].negator and units[1].joiner is Role.OR:
        del units[1]  # "Hat or no hat?" asks about the hat.
    # A comma means whatever ends its list: "a hat, a scarf or a tie".
    for unit, following in reversed(list(pairwise(units[1:]))):
        if unit.joiner is Role.COMMA and following.joiner in (Role.OR, Role.NOR, Role.AND):
            unit.joiner, unit.gap, unit.in_scope = following.joiner, following.gap, following.in_scope
    # "A man with a beard or a woman with a hat" offers two whole alternatives.
    for before, unit, after in zip(units[1:], units[2:], units[3:], strict=False):
        if (unit.gap, unit.joiner) == (Gap.OR, Role.OR) and before.gap is after.gap in (Gap.WITH, Gap.AND):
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


def combine(terms: list[Term]) -> Meaning | None:
    """`terms` are grouped: nothing is left in them but features and joining words."""
    units = _units(terms)
    return _combine(units) if units else None
