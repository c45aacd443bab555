"""The font, and the owner's pictures."""

from importlib.resources import files

from flask import Blueprint, Response, send_file

from studio.web.access import Access, allow
from studio.web.pictures import send_picture

bp = Blueprint("assets", __name__)

FONT = files("fontpkg_bricolage_grotesque") / "files" / "BricolageGrotesque[opsz,wdth,wght].ttf"


@bp.get("/font.ttf")
@allow(Access.PUBLIC)
def font() -> Response:
    return send_file(str(FONT), mimetype="font/ttf", download_name="font.ttf", max_age=7 * 86400)


@bp.get("/images/<digest>")
@allow(Access.OWNER)
def image(digest: str) -> Response:
    return send_picture(digest)
