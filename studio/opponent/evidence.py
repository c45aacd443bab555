"""What the computer knows beyond the board, and the form of its verdicts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Protocol

from studio.pack.values import Card, Face


class Source(StrEnum):
    """Where a verdict came from, strongest first."""

    MARK = "mark"
    VOTES = "votes"
    TAGS = "tags"
    PLAYED = "played"
    PHOTO = "photo"
    HUNCH = "hunch"


@dataclass(frozen=True, slots=True)
class Verdict:
    chance: float
    """How likely a person holding this face is to say yes."""
    source: Source

    @property
    def yes(self) -> bool:
        return self.chance > 0.5


@dataclass(frozen=True, slots=True)
class Judgment:
    understood: str | None
    """The question as it was read, for the player to see. `None` when it could not be read."""
    verdicts: Mapping[str, Verdict]
    """By face id, one for every face on the board."""
    can_tell: bool
    """Whether evidence covers enough of the board. It never depends on a secret."""
    why_not: str | None = None
    """A sentence for the player, where the wording of a typed question is why it cannot tell."""


class PhotoJudge(Protocol):
    """Looks at the tiles. Each method gives a chance of "yes" by face id, or `None` where it will not say."""

    def see_tag(self, tag: str, faces: Sequence[Face]) -> Mapping[str, float] | None:
        """A tag of the shared vocabulary, such as "glasses"."""

    def see_phrase(self, phrase: str, faces: Sequence[Face]) -> Mapping[str, float] | None:
        """Something visible in free words, never negated, such as "wearing a striped tie"."""

    def judge_line(self, line: str, faces: Sequence[Face]) -> Mapping[str, float] | None:
        """A trait, judged against the other faces given, or a line that plainly says what is pictured."""


@dataclass(frozen=True, slots=True)
class Evidence:
    cards: tuple[Card, ...] = ()
    """Every card of the pack, not only those dealt."""
    played: Mapping[str, Mapping[str, tuple[float, float]]] = field(default_factory=dict)
    """People's weighted (yes, no) counts in earlier matches, by the question's `repeat_key`, then face."""
    photo_judge: PhotoJudge | None = None
    family_only: bool = False
    """Whether the match is limited to family cards, which the computer's own roasts are not rated for."""
    drawings: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By face id, for faces that came without theirs, as those of a deal do."""
