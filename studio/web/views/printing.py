"""Print and play. The server places the cards; the browser, which has the fonts, draws and prints them."""

from dataclasses import asdict, replace

from flask import Blueprint
from marshmallow import Schema, fields, validate

from studio.errors import StudioError
from studio.games.judgments.state import BOARD_FACES, DECK_CARDS, HAND_CARDS
from studio.library.contents import load_pack
from studio.library.packs import find_pack
from studio.pack.ratings import AUDIENCE, LIMIT_CHOICES, chosen_limit, left_out, ratings_of
from studio.printing.kit import Choices, Part, make_kit
from studio.printing.layout import CARD_SIZES, PAPERS, SMALLEST_SIDE, Flip, Size
from studio.storage.rows.base import Json
from studio.web.access import Access, allow
from studio.web.bodies import heavy, json_body
from studio.web.editor_state import editor_page
from studio.web.services import services

bp = allow(Access.OWNER)(Blueprint("printing", __name__))

MOST_SEED = 999_999_999


class ChoicesSchema(Schema):
    paper = fields.String(load_default="A4", validate=validate.OneOf(PAPERS))
    size = fields.String(load_default="poker", validate=validate.OneOf([*CARD_SIZES, "custom"]))
    width = fields.Float(load_default=None)
    height = fields.Float(load_default=None)
    big_questions = fields.Boolean(load_default=False)
    flip = fields.Enum(Flip, by_value=True, load_default=None)
    match = fields.Boolean(load_default=False)
    seed = fields.Float(load_default=None)
    parts = fields.List(fields.Enum(Part, by_value=True), load_default=lambda: list(Part))
    rating = fields.String(load_default=AUDIENCE, validate=validate.OneOf(LIMIT_CHOICES))


def _choices(body: Json) -> Choices:
    if body["size"] == "custom" and None in (body["width"], body["height"]):
        raise StudioError("Type the card’s width and height in millimetres.")
    card = CARD_SIZES.get(body["size"]) or Size(body["width"], body["height"])
    seed = body["seed"]
    if body["match"] and not (seed is not None and seed.is_integer() and 0 <= seed <= MOST_SEED):
        raise StudioError(f"A deal number is a whole number from 0 to {MOST_SEED:,}.")
    question_card = CARD_SIZES["poker"] if body["big_questions"] else card
    seed = int(seed) if body["match"] else None
    return Choices(
        PAPERS[body["paper"]], card, question_card, body["flip"], seed, body["parts"], body["rating"]
    )


@bp.get("/packs/<slug>/print")
def page(slug: str) -> str:
    return editor_page(
        "printing/page.html",
        slug,
        smallest=SMALLEST_SIDE,
        limit_choices=LIMIT_CHOICES,
        most_seed=MOST_SEED,
        numbers={"board": BOARD_FACES, "deck": DECK_CARDS, "hand": HAND_CARDS},
    )


@bp.post("/api/packs/<slug>/print")
@heavy()
def plan(slug: str) -> Json:
    choices = _choices(json_body(ChoicesSchema()))
    with services().db.read() as session:
        pack = load_pack(session, find_pack(session, slug).id)
    kit = make_kit(pack, choices)
    on_the_cover = replace(pack, faces=kit.faces).cover_first()[:BOARD_FACES]
    return {
        "name": pack.name,
        "seed": choices.seed,
        "paper": asdict(choices.paper),
        "faces": [{"name": face.name, "image": face.image} for face in kit.faces],
        "cover": [{"name": face.name, "image": face.image} for face in on_the_cover],
        "cards": [card.text for card in kit.cards],
        "left_out": left_out(ratings_of(pack), chosen_limit(choices.rating, pack.audience)),
        "runs": [asdict(run) for run in kit.runs],
    }
