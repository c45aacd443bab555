"""A finished match, question by question: where the players judged differently."""

from dataclasses import dataclass, replace

from studio.errors import StudioError
from studio.games.judgments import Question, View
from studio.opponent.beliefs import judgment_of
from studio.opponent.evidence import Source
from studio.opponent.judge import Judge


@dataclass(frozen=True, slots=True)
class TurnReview:
    """One turn. Faces are ids, in the board's order."""

    number: int
    """Counted from 1, over both players."""
    question: Question
    true_face: str | None
    """The secret that the asker was after."""
    flipped: tuple[str, ...] = ()
    stood_up: tuple[str, ...] = ()
    standing: int | None = None
    """How many faces the asker had left. `None` where the match ended before they confirmed."""
    differed: bool | None = None
    """Whether the asker judged the true face otherwise than its holder. `None` where flips do not show it."""
    computer_verdict: bool | None = None
    """What the computer's evidence says of the true face. `None` where it has none."""
    computer_would_keep: tuple[str, ...] = ()
    """Faces that the asker flipped, and the computer's evidence would have kept."""
    computer_would_flip: tuple[str, ...] = ()
    """Faces that the asker kept, and the computer's evidence would have flipped."""

    @property
    def true_face_flipped(self) -> bool:
        return self.true_face in self.flipped

    @property
    def true_face_stood_up(self) -> bool:
        return self.true_face in self.stood_up


def debrief(view: View, judge: Judge | None) -> list[TurnReview]:
    """A review of every turn of both players. Without a judge it rests on their answers and flips alone."""
    if view.reveal is None:
        raise StudioError("A match can be reviewed only when it is over.")
    secrets = view.reveal.secrets
    return [
        _review(TurnReview(number, asked, secrets[1 - asked.asker]), view, judge)
        for number, asked in enumerate(view.history, start=1)
    ]


def _review(turn: TurnReview, view: View, judge: Judge | None) -> TurnReview:
    asked, board = turn.question, [face.id for face in view.faces]
    before, after = asked.down_before, asked.down_after
    if before is None or after is None:
        return turn
    turn = replace(
        turn,
        flipped=tuple(face for face in board if face in after and face not in before),
        stood_up=tuple(face for face in board if face in before and face not in after),
        standing=len(board) - len(after),
    )
    if asked.face is not None:
        return turn
    if turn.true_face not in before:
        turn = replace(turn, differed=turn.true_face_flipped)
    if judge is None:
        return turn
    verdicts = judgment_of(asked, judge).verdicts
    known = {face: verdicts[face].yes for face in board if verdicts[face].source is not Source.HUNCH}
    return replace(
        turn,
        computer_verdict=known.get(turn.true_face or ""),
        computer_would_keep=tuple(face for face in turn.flipped if known.get(face) == asked.answer),
        computer_would_flip=tuple(
            face for face in known if face not in after and known[face] != asked.answer
        ),
    )
