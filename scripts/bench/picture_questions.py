"""Typed questions about the bundled pictures: `python -m scripts.bench.picture_questions [FILE] [--misses]`.

FILE is a JSON list of {"pack", "question", "yes": [face names], "unsure": [face names]}.
"""

import argparse
import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from studio.library.bundled import read_shipped
from studio.opponent.evidence import Evidence, Judgment
from studio.opponent.judge import Judge
from studio.settings import BUNDLED_PACKS

QUESTIONS = Path(__file__).with_name("data") / "picture_questions.json"
RIGHT_TARGET = 0.85
MOST_WRONG = 0.02


@dataclass(frozen=True, slots=True)
class Result:
    pack: str
    question: str
    judgment: Judgment
    pairs: int
    """How many faces are not unsure."""
    disputed: tuple[str, ...]
    """Those among them on which the computer differs, each after its answer."""

    @property
    def right(self) -> bool:
        return self.judgment.can_tell and not self.disputed

    @property
    def wrong(self) -> bool:
        return self.judgment.can_tell and bool(self.disputed)


def score(case: Mapping[str, Any], judge: Judge) -> Result:
    yes, unsure = set(case["yes"]), set(case.get("unsure", ()))
    if strangers := (yes | unsure) - {face.name for face in judge.faces}:
        raise ValueError(f"“{case['question']}” names {', '.join(sorted(strangers))}, not in {case['pack']}.")
    judgment = judge.question(case["question"])
    said = {face.name: judgment.verdicts[face.id].yes for face in judge.faces if face.name not in unsure}
    disputed = [
        f"{'yes' if each else 'no'} for {name}" for name, each in said.items() if each != (name in yes)
    ]
    return Result(case["pack"], case["question"], judgment, len(said), tuple(disputed))


def run(cases: Sequence[Mapping[str, Any]]) -> list[Result]:
    packs = (read_shipped(manifest.parent) for manifest in BUNDLED_PACKS.glob("*/pack.json"))
    judges = {each.folder: Judge(each.pack.faces, Evidence(each.pack.cards)) for each in packs}
    if unknown := {case["pack"] for case in cases} - judges.keys():
        raise ValueError(f"There is no bundled pack called {', '.join(sorted(unknown))}.")
    return [score(case, judges[case["pack"]]) for case in cases]


def _row(title: str, right: int, wrong: int, total: int) -> str:
    shares = {"right": right, "confidently wrong": wrong, "cannot tell": total - right - wrong}
    return f"{title} ({total:,}): " + ", ".join(
        f"{n / total:.1%} {what} ({n:,})" for what, n in shares.items()
    )


def rows(results: Sequence[Result]) -> Iterator[str]:
    packs = {
        pack: [each for each in results if each.pack == pack] for pack in sorted({r.pack for r in results})
    }
    for title, some in {"Questions": results, **{f"  {pack}": each for pack, each in packs.items()}}.items():
        yield _row(title, sum(each.right for each in some), sum(each.wrong for each in some), len(some))
    told = [each for each in results if each.judgment.can_tell]
    wrong = sum(len(each.disputed) for each in told)
    yield _row("Pairs", sum(each.pairs for each in told) - wrong, wrong, sum(each.pairs for each in results))


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.bench.picture_questions", description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=QUESTIONS, metavar="FILE")
    parser.add_argument("--misses", action="store_true", help="list each question that is not right")
    options = parser.parse_args(arguments)
    try:
        results = run(json.loads(options.file.read_text(encoding="utf-8")))
    except (OSError, ValueError) as error:
        parser.error(str(error))
    if not results:
        parser.error(f"{options.file} has no questions.")
    print(*rows(results), sep="\n")
    print(f"Targets for questions: {RIGHT_TARGET:.0%} right, at most {MOST_WRONG:.0%} confidently wrong")
    for each in results if options.misses else ():
        if not each.right:
            why = ", ".join(each.disputed) if each.wrong else each.judgment.why_not or "cannot tell"
            print(f"  {each.pack}: {each.question} [{each.judgment.understood}] {why}")
    right, wrong = sum(each.right for each in results), sum(each.wrong for each in results)
    return 0 if right >= RIGHT_TARGET * len(results) and wrong <= MOST_WRONG * len(results) else 1


if __name__ == "__main__":
    sys.exit(main())
