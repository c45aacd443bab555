"""Chromium made to lack what iOS 15.0 or Chrome 90 lacks."""

import json
import re
from pathlib import Path
from urllib.parse import urlsplit

import studio.web

_WEB = Path(studio.web.__file__).parent
# Misspelt, each is dropped just as a browser that never knew it would drop it, and fails its @supports.
_NEWER_STYLE = (
    r"(?<=\d)(?=(cq|dv|sv|lv)(w|h|i|b|min|max)\b)|(?<=:)(?=has\(|focus-visible|modal|backdrop)"
    r"|(?<=@)(?=container|layer)|(?<=@media )(?=not \()|(?=color-mix\()|(?<=: )(?=anywhere|clip;)"
    r"|(?<![-\w])(?=(translate|rotate|scale|container-type|appearance|accent-color|backface-visibility"
    r"|text-wrap|field-sizing|scrollbar-width|scroll-behavior|overscroll-behavior):)"
)
_WITHOUT_NEWER_SCRIPT = """(newerStyle) => {
    const drop = (owner, names) => names.split(" ").forEach((name) => delete owner?.[name]);
    drop(Array.prototype, "at findLast findLastIndex toReversed toSorted toSpliced with");
    drop(String.prototype, "at isWellFormed toWellFormed");
    drop(Set.prototype, "union intersection difference isSubsetOf isSupersetOf isDisjointFrom");
    drop(Iterator.prototype, "map filter find some every toArray forEach reduce flatMap take drop");
    drop(Object, "hasOwn groupBy");
    drop(Map, "groupBy");
    drop(Promise, "withResolvers try");
    drop(Intl, "Segmenter");
    drop(URL, "canParse parse");
    drop(AbortSignal, "timeout any");
    drop(AbortSignal.prototype, "reason throwIfAborted");
    drop(Crypto.prototype, "randomUUID");
    drop(Navigator.prototype, "wakeLock userActivation locks");
    drop(Document.prototype, "startViewTransition");
    drop(HTMLElement.prototype, "inert showPopover");
    drop(HTMLFormElement.prototype, "requestSubmit");
    drop(HTMLDialogElement.prototype, "show showModal close open returnValue");
    drop(window, "HTMLDialogElement structuredClone reportError BroadcastChannel requestIdleCallback");
    const supports = CSS.supports;
    CSS.supports = (...parts) => supports(parts.join(": ").replace(new RegExp(newerStyle, "g"), "x"));
}"""
# Chromium's own styles for it are undone. A layer gives way to all of the Studio's rules.
_UNKNOWN_DIALOG = "@layer { dialog { all: unset; } }"


def as_old_browser(page):
    def without_newer_style(route):
        text = (_WEB / urlsplit(route.request.url).path.lstrip("/")).read_text("utf-8")
        route.fulfill(content_type="text/css", body=re.sub(_NEWER_STYLE, "x", text) + _UNKNOWN_DIALOG)

    page.context.route("**/*.css", without_newer_style)
    page.context.add_init_script(f"({_WITHOUT_NEWER_SCRIPT})({json.dumps(_NEWER_STYLE)})")
    return page
