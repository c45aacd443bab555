"""What the computer plays when its thinking has run out of time."""

from random import Random

from studio.games.judgments import Answer, AskFace, Choose, Confirm, Move, Phase, PlayCard, View
from studio.opponent.fresh_cards import fresh_cards


def unthinking_move(view: View, rng: Random) -> Move:
    """A legal move that reads no question."""
    standing = [face.id for face in view.faces if face.id not in view.down] or [view.faces[0].id]
    match view.phase:
        case Phase.CHOOSING:
            return Choose(rng.choice(standing))
        case Phase.ANSWERING:
            return Answer(rng.random() < 0.5, hunch=True)
        case Phase.FLIPPING:
            return Confirm(view.down)
        case _ if view.hand and len(standing) > 1:
            return PlayCard(rng.choice(fresh_cards(view) or view.hand).id)
        case _:
            return AskFace(rng.choice(standing))
