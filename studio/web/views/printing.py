"""Print and play: one layout, as a PDF or for the page to draw, and the words that are printed on it."""

import io
import threading
from dataclasses import asdict

import orjson
from flask import Blueprint, Response, send_file
from marshmallow import Schema, fields, validate

from studio.errors import StudioError
from studio.library.contents import load_pack
from studio.library.mending import mend_pictures
from studio.library.packs import find_pack
from studio.library.printed_words import reset_print, reword_print
from studio.pack.printed_words import GROUPS
from studio.pack.ratings import AUDIENCE, LIMIT_CHOICES, chosen_limit, left_out, ratings_of
from studio.pack.values import Pack
from studio.printing.kit import MOST_ON_A_BOARD, Choices, Part, make_kit
from studio.printing.layout import CARD_SIZES, PAPERS, SMALLEST_SIDE, Flip, Size
from studio.printing.pdf_job import pdf_in_child
from studio.printing.printout import TITLES, cover_faces, lay_out
from studio.storage.rows.base import Json
from studio.web.access import Access, allow
from studio.web.bodies import heavy, json_body
from studio.web.editor_state import editor_page, editor_reply, pack_id_of, writing
from studio.web.services import services
from studio.workers import Workers

bp = allow(Access.OWNER)(Blueprint("printing", __name__))

MOST_SEED = 999_999_999
_ONE_PDF_AT_A_TIME = threading.Lock()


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
    boards = fields.Boolean(load_default=False)
    low_ink = fields.Boolean(load_default=False)


class WordsSchema(Schema):
    set = fields.Dict(fields.String(), fields.String(), required=True)
    was = fields.Dict(fields.String(), fields.String(), load_default=dict)


def _choices(body: Json) -> Choices:
    if body["size"] == "custom" and None in (body["width"], body["height"]):
        raise StudioError("Type the card’s width and height in millimetres.")
    card = CARD_SIZES.get(body["size"]) or Size(body["width"], body["height"])
    seed = body["seed"]
    if body["match"] and not (seed is not None and seed.is_integer() and 0 <= seed <= MOST_SEED):
        raise StudioError(f"A deal number is a whole number from 0 to {MOST_SEED:,}.")
    question_card = CARD_SIZES["poker"] if body["big_questions"] else card
    seed = int(seed) if body["match"] else None
    as_given = {key: body[key] for key in ("flip", "parts", "rating", "boards", "low_ink")}
    return Choices(PAPERS[body["paper"]], card, question_card, seed=seed, **as_given)


def _pack(slug: str) -> Pack:
    with services().db.read() as session:
        return load_pack(session, find_pack(session, slug).id)


@bp.get("/packs/<slug>/print")
def page(slug: str) -> str:
    return editor_page(
        "printing/page.html",
        slug,
        smallest=SMALLEST_SIDE,
        limit_choices=LIMIT_CHOICES,
        most_seed=MOST_SEED,
        most_on_a_board=MOST_ON_A_BOARD,
        parts=TITLES,
        phrases=GROUPS,
    )


def _left_out(pack: Pack, choices: Choices) -> str:
    return left_out(ratings_of(pack), chosen_limit(choices.rating, pack.audience))


@bp.post("/api/packs/<slug>/print")
@heavy()
def plan(slug: str) -> Json:
    """What the kit holds, for programs that lay it out themselves."""
    choices, pack = _choices(json_body(ChoicesSchema())), _pack(slug)
    kit = make_kit(pack, choices)
    return {
        "name": pack.name,
        "seed": choices.seed,
        "paper": asdict(choices.paper),
        "faces": [{"name": face.name, "image": face.image} for face in kit.faces],
        "cover": [{"name": face.name, "image": face.image} for face in cover_faces(pack, kit)],
        "cards": [card.text for card in kit.cards],
        "left_out": _left_out(pack, choices),
        "runs": [asdict(run) for run in kit.runs],
    }


@bp.post("/api/packs/<slug>/printout")
@heavy()
def preview(slug: str) -> Response:
    choices, pack = _choices(json_body(ChoicesSchema())), _pack(slug)
    kit = make_kit(pack, choices)
    reply = {
        "left_out": _left_out(pack, choices),
        "sheets": sum(run.sheets for run in kit.runs),
        "card": next((run.card for run in kit.runs if run.marks), None),
        "printout": lay_out(pack, kit, choices),
    }
    # Many times quicker than Flask's encoder, which would hold up a match for a big pack.
    return Response(orjson.dumps(reply), mimetype="application/json")


@bp.post("/api/packs/<slug>/print.pdf")
@heavy()
def pdf(slug: str) -> Response:
    choices, store = _choices(json_body(ChoicesSchema())), services().store
    mend_pictures(store, services().workers, pack_id_of(slug)).require_tiles()
    # A child of its own gives its memory back, and keeps no photo waiting.
    with _ONE_PDF_AT_A_TIME, store.scratch() as folder, Workers(min(1, services().workers.size)) as child:
        # Read after the wait, since a face may have been erased during it.
        pack = _pack(slug)
        printout = lay_out(pack, make_kit(pack, choices), choices)
        tiles = {digest: store.images.read(digest) for digest in printout.images()}
        document = child.run(pdf_in_child, printout, tiles, folder)
    # The slug was found in the library, so it is plain ASCII; the pack's name could be anything.
    name = slug if choices.seed is None else f"{slug}-deal-{choices.seed}"
    return send_file(io.BytesIO(document), "application/pdf", True, f"{name}.pdf", conditional=False)


@bp.patch("/api/packs/<slug>/printed-words")
def reword(slug: str) -> Json:
    body = json_body(WordsSchema())
    with writing(slug) as (session, pack_id):
        reword_print(session, pack_id, body["set"], body["was"])
    return editor_reply(slug)


@bp.post("/api/packs/<slug>/printed-words/reset")
def reset_words(slug: str) -> Json:
    with writing(slug) as (session, pack_id):
        reset_print(session, pack_id)
    return editor_reply(slug)
