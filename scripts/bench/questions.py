"""Balanced accuracy of the computer's answers to typed questions about tagged faces, and their cost.

Fails when known vocabulary scores under 99%, or new wordings under 90%.
"""

import argparse
import json
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from statistics import fmean, median
from typing import Any

from scripts.learn_traits import learn, load_packs
from studio.opponent.evidence import Evidence
from studio.opponent.judge import Judge
from studio.opponent.reading.hints import Hints, Weights, bundled_weights
from studio.opponent.reading.labels import predicate
from studio.opponent.writer import write_questions
from studio.pack import limits
from studio.pack.fits import card_fits, has_word
from studio.pack.values import Card, Face, Pack
from studio.pack.vocabulary import CATEGORIES, PEOPLE_TAGS, VEHICLE_TAGS, with_categories

NEW_WORDINGS = Path(__file__).with_name("data") / "new_wordings.json"
PLAIN_ROASTS = NEW_WORDINGS.with_name("plain_roasts.json")
FOLDS = 5
KNOWN_TARGET = 0.99
NEW_TARGET = 0.90
_VOCABULARY = frozenset(CATEGORIES).union(*PEOPLE_TAGS.values(), *VEHICLE_TAGS.values())

Expression = str | dict[str, Any]


@dataclass(frozen=True, slots=True)
class Case:
    pack: str
    question: str
    truth: Expression


@dataclass(frozen=True, slots=True)
class Result:
    case: Case
    understood: str | None
    can_tell: bool
    score: float
    """The mean of the shares of true yeses and of true noes that it got right."""


def holds(truth: Expression, face: Face) -> bool:
    if isinstance(truth, str):
        return has_word(face, truth) is True
    [(operator, operand)] = truth.items()
    if operator == "not":
        return not holds(operand, face)
    return {"all": all, "any": any}[operator](holds(part, face) for part in operand)


def score(case: Case, judge: Judge) -> Result:
    """ "Cannot tell" scores nothing, however lucky the hunches."""
    judgment = judge.question(case.question)
    right: dict[bool, list[bool]] = {}
    for face in judge.faces:
        truth = holds(case.truth, face)
        right.setdefault(truth, []).append(judgment.can_tell and judgment.verdicts[face.id].yes == truth)
    return Result(case, judgment.understood, judgment.can_tell, fmean(map(fmean, right.values())))


def _asked(tag: str, it: str, *, denied: bool = False) -> str:
    verb, rest = predicate(tag)
    is_, does = ("are", "do") if it == "they" else ("is", "does")
    no = " not" if denied else ""
    forms = {"is": f"{is_} {it}{no}", "wears": f"{is_} {it}{no} wearing", "has": f"{does} {it}{no} have"}
    return f"{forms[verb]} {rest}"


def _wordings(a: str, b: str, c: str, it: str) -> Iterator[tuple[str, Expression]]:
    yield f"{a}?", a
    yield f"{_asked(a, it)}?", a
    yield f"not {a}?", {"not": a}
    yield f"{_asked(a, it, denied=True)}?", {"not": a}
    yield f"{a} and {b}?", {"all": [a, b]}
    yield f"{a} or {b}?", {"any": [a, b]}
    yield f"{_asked(a, it)} and {_asked(b, it)}?", {"all": [a, b]}
    yield f"{_asked(a, it)}, or {_asked(b, it)}?", {"any": [a, b]}
    yield f"{a} but not {b}?", {"all": [a, {"not": b}]}
    yield f"{_asked(a, it, denied=True)}, or {_asked(b, it)}?", {"any": [{"not": a}, b]}
    yield f"neither {a} nor {b}?", {"not": {"any": [a, b]}}
    yield f"no {a} and no {b}?", {"not": {"any": [a, b]}}
    yield f"{a}, {b} or {c}?", {"any": [a, b, c]}
    yield f"{a} and either {b} or {c}?", {"all": [a, {"any": [b, c]}]}


def known_vocabulary(packs: dict[str, Pack], seed: int) -> Iterator[Case]:
    """Every shared tag that a pack uses, in fourteen forms with random partners."""
    rng = Random(seed)
    for slug, pack in packs.items():
        tags = sorted(with_categories(tag for face in pack.faces for tag in face.tags) & _VOCABULARY)
        it = "it" if "four wheels" in tags else "they"
        for tag in tags:
            second, third = rng.sample([other for other in tags if other != tag], 2)
            yield from (Case(slug, *wording) for wording in _wordings(tag, second, third, it))


def run(cases: Sequence[Case], packs: dict[str, Pack]) -> list[Result]:
    """By tags alone, as on a pack of photos."""
    tagged = {
        slug: [replace(face, image="", drawing=None) for face in pack.faces] for slug, pack in packs.items()
    }
    judges = {slug: Judge(tagged[slug], Evidence(pack.cards)) for slug, pack in packs.items()}
    return [score(case, judges[case.pack]) for case in cases]


def report(title: str, results: Sequence[Result], target: float, *, misses: bool) -> bool:
    accuracy = fmean(result.score for result in results)
    exact = sum(result.score == 1 for result in results)
    unread = sum(not result.can_tell for result in results)
    print(f"{title}: {accuracy:.1%} (target {target:.0%}) over {len(results):,} questions;", end=" ")
    print(f"{exact:,} right on every face, {unread:,} “cannot tell”")
    for result in results if misses else ():
        if result.score < 1:
            case = result.case
            print(f"  {result.score:.2f} {case.question} {case.truth} read as: {result.understood}")
    return accuracy >= target


def _roast_row(title: str, lines: Sequence[tuple[Card, Pack, Sequence[str]]], of: int) -> None:
    """Each line comes with the traits that it was read as."""
    agreed: dict[bool, list[bool]] = {True: [], False: []}
    for card, pack, traits in lines:
        for face in pack.faces:
            said = not set(traits).isdisjoint(face.traits)
            agreed[said].append(said == card_fits(card, face))
    yeses, noes = (fmean(agreed[said] or [0]) for said in (True, False))
    chance = (sum(agreed[True]) + agreed[False].count(False)) / max(1, sum(map(len, agreed.values())))
    print(f"| {title} | {len(lines)} of {of} | {yeses:.0%} | {noes:.0%} | {chance:.0%} |")


def _report_lines(title: str, lines: Sequence[tuple[Card, Pack, Weights]]) -> None:
    told, hunches = [], []
    for card, pack, weights in lines:
        hints = Hints.of(card.text)
        if suits := hints.suits(weights):
            told.append((card, pack, suits))
        elif leaning := hints.leaning(weights):
            hunches.append((card, pack, leaning))
    _roast_row(f"{title}, can tell", told, len(lines))
    _roast_row(f"{title}, steered hunch", hunches, len(lines))


def report_roasts(packs: dict[str, Pack]) -> None:
    """Compares the reading of each line's text with its fits. No card is read by weights learnt from it."""
    print("\n| Lines | Count | Yeses that agree | Noes that agree | Faces that fit |\n" + "| --- " * 5 + "|")
    cards = [(card, pack) for pack in packs.values() for card in pack.cards]
    folds = [
        learn((card for at, (card, _) in enumerate(cards) if at % FOLDS != fold), packs.values())
        for fold in range(FOLDS)
    ]
    _report_lines("Bundled cards", [(card, pack, folds[at % FOLDS]) for at, (card, pack) in enumerate(cards)])
    plain = json.loads(PLAIN_ROASTS.read_text(encoding="utf-8"))
    _report_lines(
        "Plain questions",
        [
            (Card("", text, tuple(suits)), packs["original"], bundled_weights())
            for text, suits in plain.items()
        ],
    )
    print()


def _milliseconds(work: Callable[[int], object]) -> float:
    def once(attempt: int) -> float:
        start = time.process_time()
        work(attempt)
        return 1000 * (time.process_time() - start)

    return median(map(once, range(41)))


def report_speed(pack: Pack) -> None:
    """Each attempt starts from a new Judge, as a turn does."""
    faces, cards = pack.faces[:16], pack.cards
    bare = [replace(card, suits=(), unless=()) for card in cards]
    many = tuple(
        replace(cards[at % len(cards)], text=f"{cards[at % len(cards)].text} {at}")
        for at in range(limits.MAX_CARDS)
    )
    weights = {face.id: 1.0 for face in faces}
    jobs: dict[str, Callable[[int], object]] = {
        "five cards": lambda at: list(map(Judge(faces, Evidence(cards)).card, cards[at : at + 5])),
        "five cards without fits": lambda at: list(map(Judge(faces).card, bare[at : at + 5])),
        "a feature question, 5,000 cards": lambda _: Judge(faces, Evidence(many)).question(
            "Specs and no hat?"
        ),
        "a roast question, 5,000 cards": lambda _: Judge(faces, Evidence(many)).question(
            "Would they bring a spreadsheet to a wedding?"
        ),
        "writing questions": lambda at: write_questions(
            Judge(faces, Evidence(cards)), (), Random(at), weights
        ),
    }
    for name, job in jobs.items():
        print(f"{name}: {_milliseconds(job):.1f} ms")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--wordings", type=Path, default=NEW_WORDINGS, help="a JSON list of cases")
    parser.add_argument("--misses", action="store_true", help="list every question that lost points")
    arguments = parser.parse_args()
    packs = load_packs()
    known = run(list(known_vocabulary(packs, arguments.seed)), packs)
    passed = report("Known vocabulary", known, KNOWN_TARGET, misses=arguments.misses)
    if arguments.wordings.is_file():
        cases = [Case(**case) for case in json.loads(arguments.wordings.read_text(encoding="utf-8"))]
        passed &= report("New wordings", run(cases, packs), NEW_TARGET, misses=arguments.misses)
    else:
        print(f"New wordings: not scored, because {arguments.wordings} is missing")
        passed = False
    report_roasts(packs)
    report_speed(max(packs.values(), key=lambda pack: len(pack.cards)))
    return not passed


if __name__ == "__main__":
    raise SystemExit(main())
