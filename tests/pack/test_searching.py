"""One rule for what a search finds."""

from pathlib import Path

import studio
from studio.pack.mentions import Mentions

WEB = Path(studio.__file__).parent / "web"
SCRIPT_OF_PAGE = {"cards/page": "cards/page", "faces/page": "faces/grid", "library/borrow": "library/borrow"}


def test_a_name_is_found_whatever_its_apostrophe():
    assert Mentions(["O'Neil", "D’Arcy"]).blanked("O’Neil, D'Arcy and ONeil") == "…, … and ONeil"


def test_every_search_box_uses_the_shared_rule():
    """A page with a new search box needs a line in SCRIPT_OF_PAGE."""

    def holding(folder, pattern, words):
        files = (path for path in (WEB / folder).rglob(pattern) if words in path.read_text("utf-8"))
        return {path.relative_to(WEB / folder).with_suffix("").as_posix() for path in files}

    assert holding("templates", "*.html", 'type="search"') == SCRIPT_OF_PAGE.keys()
    searching = holding("static/js", "*.js", 'type: "search"') | {*SCRIPT_OF_PAGE.values()}
    assert searching - holding("static/js", "*.js", "lib/search.js") == set()
