"""A guest's pages use no script that iOS 15 or Chrome 90 lacks, and their maker no such style."""

import re
from pathlib import Path

import pytest

import studio

STATIC = Path(studio.__file__).parent / "web" / "static"
NEWER_SCRIPT = re.compile(
    r"\.(at|findLast|findLastIndex|toSorted|toReversed|toSpliced|requestSubmit|checkVisibility)\("
    r"|AbortSignal\.|Object\.(hasOwn|groupBy)|structuredClone|reportError|\(\?<[=!]|static \{|^await "
    r"|:has\(|:modal",
    re.MULTILINE,
)
NEWER_STYLE = re.compile(r":has\(|color-mix\(|\d[dsl]v[hw]|@container|@layer|[{;] *(translate|rotate|scale):")


def with_imports(*names):
    found, waiting = set(), [STATIC / "js" / name for name in names]
    while waiting:
        if (path := waiting.pop().resolve()) not in found:
            found.add(path)
            imports = re.findall(r'^import [^"]*"([^"]+)"', path.read_text("utf-8"), re.MULTILINE)
            waiting += [path.parent / each for each in imports]
    return found


@pytest.mark.parametrize("entry", ["party/guest.js", "drawing/guest.js"])
def test_scripts(entry):
    scripts = with_imports(entry, "site.js", "second-press.js")
    assert "api.js" in {path.name for path in scripts}
    code = {path.name: re.sub(r"/\*.*?\*/", "", path.read_text("utf-8"), flags=re.DOTALL) for path in scripts}
    assert {name: found[0] for name, text in code.items() if (found := NEWER_SCRIPT.search(text))} == {}


def test_styles():
    assert NEWER_STYLE.search((STATIC / "css" / "parts.css").read_text("utf-8")), "the check sees nothing"
    assert not NEWER_STYLE.search((STATIC / "css" / "maker.css").read_text("utf-8"))
