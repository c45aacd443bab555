"""The home page's notice of a library in a synced folder, and moving it out."""

from flask import Blueprint

from studio.storage.rows.base import Json
from studio.storage.synced_notices import Moved, Offer, dismiss_notice, news_of_move, offer_for
from studio.web.access import Access, allow
from studio.web.services import services

bp = allow(Access.OWNER)(Blueprint("synced_folder", __name__, url_prefix="/api/library-move"))


@bp.app_template_global()
def synced_notices() -> tuple[Offer | None, Moved | None]:
    return offer_for(services().settings), news_of_move(services().settings.data)


@bp.get("")
def state() -> Json:
    return {**services().library_move.state(), "folder": str(services().settings.data)}


@bp.post("")
def start() -> Json:
    services().library_move.start()
    return state()


@bp.post("/dismiss")
def dismiss() -> Json:
    dismiss_notice(services().settings)
    services().library_move.forget_failure()
    return {}
