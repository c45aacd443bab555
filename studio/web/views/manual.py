"""The player's manual: the pages of docs/ that also belong in the app."""

import re
from functools import cache

from flask import Blueprint, abort, render_template
from markdown_it import MarkdownIt
from markupsafe import Markup

from studio.rooms.drivers import DRIVERS
from studio.settings import MANUAL
from studio.web.access import Access, allow

bp = allow(Access.PUBLIC)(Blueprint("manual", __name__))

PAGES = {
    **{page: title for driver in DRIVERS.values() for page, title in driver.manual},
    "making-packs": "Making packs",
    "drawing": "Drawing",
    "parties": "Parties",
    "printing": "Printing",
    "hosting": "Hosting and privacy",
}
_FIRST_PAGE = next(iter(PAGES))
_LINK_TO_DOC = re.compile(r"\[([^\]]+)\]\(([\w/-]+)\.md(?:#[\w-]+)?\)")


def _link_in_app(link: re.Match[str]) -> str:
    return f"[{link[1]}](/manual/{link[2]})" if link[2] in PAGES else f"{link[1]} (`docs/{link[2]}.md`)"


@cache
def _rendered(name: str) -> Markup:
    text = _LINK_TO_DOC.sub(_link_in_app, (MANUAL / f"{name}.md").read_text(encoding="utf-8"))
    return Markup(MarkdownIt("js-default").render(text))


@bp.get("/manual")
@bp.get("/manual/<name>")
def page(name: str = _FIRST_PAGE) -> str:
    if name not in PAGES:
        abort(404)
    return render_template("manual.html", pages=PAGES, name=name, text=_rendered(name))
