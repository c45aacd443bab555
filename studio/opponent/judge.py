"""Says how each face on a board would answer a card or a typed question."""

import zlib
from collections.abc import Sequence

from studio.opponent.evidence import Evidence, Judgment, Source, Verdict
from studio.pack.fits import card_fits, has_word
from studio.pack.text import repeat_key
from studio.pack.values import Card, Face


class Judge:
    def __init__(self, faces: Sequence[Face], evidence: Evidence = Evidence()) -> None:  # noqa: B008
        self.faces = tuple(faces)
        self.evidence = evidence
        self._cards: dict[Card, Judgment] = {}

    def card(self, card: Card) -> Judgment:
        if card not in self._cards:
            self._cards[card] = self._judge(card.text, [card_fits(card, face) for face in self.faces], 0.87)
        return self._cards[card]

    def question(self, text: str) -> Judgment:
        for word in sorted({word for face in self.faces for word in face.tags + face.traits}, key=len)[::-1]:
            if word in text.lower():
                return self._judge(word, [has_word(face, word) for face in self.faces], 0.98)
        return self._judge(text, [None] * len(self.faces), 0.5)

    def _judge(self, text: str, fits: list[bool | None], trust: float) -> Judgment:
        verdicts = {}
        for face, fit in zip(self.faces, fits, strict=True):
            if fit is None:
                odd = zlib.crc32((repeat_key(text) + face.id).encode()) >> 8 & 1
                verdicts[face.id] = Verdict(0.52 if odd else 0.48, Source.HUNCH)
            else:
                verdicts[face.id] = Verdict(trust if fit else 1 - trust, Source.TAGS)
        known = None not in fits
        return Judgment(text if known else None, verdicts, known)
