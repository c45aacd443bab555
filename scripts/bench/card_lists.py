"""How reading and reviewing a chat grows up to the 10 MB limit, against a pack of 5,000 cards.

python -m scripts.bench.card_lists
"""

import time
from itertools import accumulate
from random import Random

from studio.pack.cardlists import Line, read_card_list, review
from studio.pack.limits import MAX_CARD_LIST_BYTES, MAX_CARDS

RETYPED = 1_000


def main() -> None:
    rng = Random(1)
    words = ["".join(rng.choices("etaoinshrdlucmfwyp", k=rng.randint(2, 8))) for _ in range(20_000)]
    zipf = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))

    def sentence(least: int) -> str:
        return " ".join(rng.choices(words, cum_weights=zipf, k=rng.randint(least, 12)))

    def with_typo(text: str) -> str:
        at = rng.randrange(len("This person "), len(text))
        return f"{text[:at]}z{text[at + 1 :]}"

    cards = [f"This person {sentence(4)}" for _ in range(MAX_CARDS)]
    retyped = [Line(with_typo(card)) for card in rng.sample(cards, RETYPED)]
    chat = "".join(f"2/4/23, 10:35 PM - Friend {n % 9}: {sentence(1)}\n" for n in range(200_000)).encode()
    for size in (MAX_CARD_LIST_BYTES // 10, MAX_CARD_LIST_BYTES):
        start = time.process_time()
        lines = read_card_list(chat[:size]).lines
        read = time.process_time()
        found = review([*lines, *retyped], cards)
        end = time.process_time()
        caught = sum(each.status == "near repeat" for each in found[-RETYPED:]) / RETYPED
        times = f"read {read - start:.2f} s, review {end - read:.2f} s"
        print(f"{len(lines):8,} messages: {times}, typos caught {caught:.1%}")


if __name__ == "__main__":
    main()
