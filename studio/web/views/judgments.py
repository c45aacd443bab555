"""What a player may ask about a match of Snap Judgments."""

from dataclasses import asdict

from flask import Blueprint
from marshmallow import Schema, fields

from studio.errors import Conflict
from studio.games import judgments
from studio.opponent.debrief import TurnReview, debrief
from studio.pack.limits import MAX_CARD_CHARS
from studio.pack.text import checked
from studio.rooms import teaching
from studio.rooms.drivers import judgments_computer as computer
from studio.rooms.matches import Match
from studio.rooms.snapshot import Snapshot
from studio.storage.rows.base import Json
from studio.web.access import Access, allow
from studio.web.bodies import heavy, json_body
from studio.web.room_access import entered
from studio.web.services import services

bp = allow(Access.ROOM_LINK)(Blueprint("judgments", __name__, url_prefix="/api/rooms/<room_id>"))


class QuestionSchema(Schema):
    card = fields.String(load_default=None)
    text = fields.String(load_default="")


def _match_in(snapshot: Snapshot) -> Match:
    if snapshot.match is None or snapshot.match.game != "judgments":
        raise Conflict("No match of Snap Judgments is being played here.")
    return snapshot.match


def _judgments(room_id: str) -> tuple[Match, judgments.View]:
    snapshot, member = entered(room_id)
    match = _match_in(snapshot)
    return match, judgments.view(match.state, next(iter(match.seats_of(member)), None))


@bp.post("/reading")
@heavy()
def reading(room_id: str) -> Json:
    """How the computer would take a question, before it is spent."""
    body = json_body(QuestionSchema())
    match, view = _judgments(room_id)
    if view.seat is None or not match.computers:
        raise Conflict("You are not playing the computer.")
    card = next((card for card in view.hand if card.id == body["card"]), None)
    question = card or checked(body["text"], "A question", MAX_CARD_CHARS)
    judgment = computer.read(services().computer_pool, match.id, view, question)
    why_not = {"why_not": judgment.why_not} if judgment.why_not else {}
    return {"understood": judgment.understood, "can_tell": judgment.can_tell, **why_not}


@bp.get("/knowledge")
@heavy()
def knowledge(room_id: str) -> Json:
    match, view = _judgments(room_id)
    pool = services().computer_pool
    return {"knows_nothing": bool(match.computers) and computer.knows_nothing(pool, match.id, view)}


@bp.get("/familiarity")
@allow(Access.OWNER)
def familiarity(room_id: str) -> Json:
    """What the room would have said before this deal. Unlike `knowledge`, it waits for no child to start."""
    host, snapshot = services().rooms, entered(room_id)[0]
    room, deal = snapshot.room, _match_in(snapshot).state.deal
    with services().db.read() as session:
        playable = host.playable(session, room.pack_id or "")
    dealt = {"faces": [face.id for face in deal.faces], "cards": [card.id for card in deal.cards]}
    known = teaching.known_of(host, room, playable, teaching.board_in(playable, dealt))
    return {"too_little": known.too_little, "strangers": known.strangers}


@bp.get("/review")
@heavy()
def review(room_id: str) -> Json:
    match, view = _judgments(room_id)
    pool = services().computer_pool
    turns = computer.review(pool, match.id, view) if match.computers else debrief(view, None)
    why = computer.explanation(pool, match.id, view, min(match.computers)) if match.computers else None
    return {"match": match.id, "turns": [_turn_json(turn) for turn in turns], "why": why and asdict(why)}


def _turn_json(turn: TurnReview) -> Json:
    derived = {"true_face_flipped": turn.true_face_flipped, "true_face_stood_up": turn.true_face_stood_up}
    return {name: value for name, value in asdict(turn).items() if name != "question"} | derived
