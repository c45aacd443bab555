"""How often is a typo fix told from a rewrite?

data/rewordings.tsv has model-labelled pairs, written before the rule. The rule is never tuned on them.
"""

from pathlib import Path

from studio.pack.rewording import is_rewrite

PAIRS = Path(__file__).parent / "data" / "rewordings.tsv"


def main() -> None:
    rows = [line.split("\t") for line in PAIRS.read_text(encoding="utf-8").splitlines()]
    for label in ("rewrite", "typo"):
        pairs = [(old, new) for kind, old, new in rows if kind == label]
        wrong = [pair for pair in pairs if is_rewrite(*pair) != (label == "rewrite")]
        print(f"{label}: {len(pairs) - len(wrong)} of {len(pairs)} right")
        for old, new in wrong:
            print(f"  {old} -> {new}")


if __name__ == "__main__":
    main()
