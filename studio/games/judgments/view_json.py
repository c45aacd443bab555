"""A view as a browser is sent it. Tags and fits stay out: they would tell how the computer will answer."""

from typing import NotRequired, TypedDict

from studio.games.judgments.state import Ending, Phase, Question
from studio.games.judgments.view import Reveal, View


class FaceJson(TypedDict):
    id: str
    name: str
    image: str
    bio: str


class CardJson(TypedDict):
    id: str
    text: str


class QuestionJson(TypedDict):
    asker: int
    kind: str
    text: str
    face: str | None
    answer: bool | None
    hunch: bool
    reading: str | None


class RevealJson(TypedDict):
    winner: int
    ending: Ending
    secrets: tuple[str | None, ...]
    boards: list[list[str]]


class ViewJson(TypedDict):
    seat: int | None
    phase: Phase
    turn: int
    step: int
    waiting_for: tuple[int, ...]
    standing: tuple[int, ...]
    strikes: tuple[int, ...]
    strikes_to_lose: int
    secret: str | None
    deck_size: int
    can_redraw: bool
    faces: list[FaceJson]
    hand: list[CardJson]
    down: list[str]
    history: list[QuestionJson]
    reveal: RevealJson | None
    remark: NotRequired[str]
    """What a computer player is saying."""


def view_to_json(view: View) -> ViewJson:
    return {
        "seat": view.seat,
        "phase": view.phase,
        "turn": view.turn,
        "step": view.step,
        "waiting_for": view.waiting_for,
        "standing": view.standing,
        "strikes": view.strikes,
        "strikes_to_lose": view.settings.strikes_to_lose,
        "secret": view.secret,
        "deck_size": view.deck_size,
        "can_redraw": view.can_redraw,
        "faces": [{"id": f.id, "name": f.name, "image": f.image, "bio": f.bio} for f in view.faces],
        "hand": [{"id": card.id, "text": card.text} for card in view.hand],
        "down": sorted(view.down),
        "history": [_question(asked) for asked in view.history],
        "reveal": _reveal(view.reveal) if view.reveal else None,
    }


def _question(asked: Question) -> QuestionJson:
    return {
        "asker": asked.asker,
        "kind": asked.kind,
        "text": asked.text,
        "face": asked.face,
        "answer": asked.answer,
        "hunch": asked.hunch,
        "reading": asked.reading,
    }


def _reveal(reveal: Reveal) -> RevealJson:
    boards = [sorted(board) for board in reveal.boards]
    return {"winner": reveal.winner, "ending": reveal.ending, "secrets": reveal.secrets, "boards": boards}
