"""What people's judgments and answers say about who fits what."""

from collections.abc import Collection, Iterator

from studio.games.base import Lesson
from studio.games.hot_seat.state import Question, Round, State
from studio.pack.text import repeat_key
from studio.pack.values import REMOVED_TILE

# As in Snap Judgments, an answer is a considered verdict on one face. A tap is one of sixteen, and weighs
# the same as no tap, so that the computer sides with the room's majority.
ANSWER_WEIGHT = 1.0
JUDGMENT_WEIGHT = 0.5


def lessons(state: State, people: Collection[int]) -> list[Lesson]:
    """From every card that was revealed, in a void or unfinished round too. Computers teach nothing."""
    found = []
    for played in state.rounds:
        faces = state.faces_of(played)
        for question in played.asked:
            key = repeat_key(question.text)
            found += [
                Lesson(key, question.text, faces[face].id, yes, weight)
                for face, yes, weight in _verdicts(played, question, people)
                if faces[face].image != REMOVED_TILE
            ]
    return found


def _verdicts(
    played: Round, question: Question, people: Collection[int]
) -> Iterator[tuple[int, bool, float]]:
    if question.answer is not None and played.hot_seat in people:
        yield played.board.secret, question.answer, ANSWER_WEIGHT
    judged = [fits for seat, fits in question.fits.items() if seat in people]
    for face in range(len(played.board.faces)):
        taps = sum(face in fits for fits in judged)
        for yes, count in ((True, taps), (False, len(judged) - taps)):
            if count:
                yield face, yes, count * JUDGMENT_WEIGHT
