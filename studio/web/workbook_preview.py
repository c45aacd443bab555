"""An uploaded workbook as its dialog previews it, and its plan held until the author answers."""

import json
from contextlib import suppress
from dataclasses import asdict

from studio.errors import NotFound
from studio.library.workbook_snapshot import Snapshot
from studio.pack import limits
from studio.pack.ratings import FAMILY
from studio.pack.text import counted
from studio.pack.workbooks.layout import LAYOUTS
from studio.pack.workbooks.plan import Entry, Plan
from studio.storage.files import explaining_disk_errors
from studio.storage.rows.base import Json
from studio.web import held_uploads
from studio.web.services import services


def preview_of(plan: Plan, now: Snapshot) -> Json:
    """The plan is held under the preview's `ticket`."""
    picks = {card.id: len(card.marks) for card in now.pack.cards}
    images = {face.id: face.image for face in now.pack.faces}

    def shown(entry: Entry) -> Json:
        image = images[entry.id] if entry.kind == "face" else None
        return _entry(entry) | {"image": image, "clears": _cleared(entry, picks.get(entry.id, 0))}

    return {
        "ticket": _hold(plan, now),
        "changed": list(map(shown, plan.changed)),
        "new": list(map(shown, plan.new)),
        "missing": list(map(shown, plan.missing)),
        "left_out": list(map(asdict, plan.left_out)),
        "unchanged": plan.unchanged,
        "notes": plan.notes,
        "room": limits.MAX_CARDS - len(now.pack.cards),
    }


def _hold(plan: Plan, now: Snapshot) -> str:
    held_uploads.drop_abandoned()
    held = {"pack": now.pack.id, "revision": now.revision, "plan": plan.to_json()}
    with services().store.scratch() as folder, explaining_disk_errors(folder):
        (path := folder / "plan").write_text(json.dumps(held), encoding="ascii")
        return held_uploads.hold(path)


def take_plan(ticket: str, pack_id: str) -> tuple[Plan, int]:
    """The plan that was previewed, and the pack's revision then. A ticket works once."""
    # The ticket may be that of another kind of upload, which is no JSON.
    with held_uploads.taking(ticket) as path, suppress(ValueError):
        held = json.loads(path.read_bytes())
        if held["pack"] == pack_id:
            return Plan.from_json(held["plan"]), held["revision"]
    raise NotFound("That preview is not of this pack. Choose the file again.")


def _entry(entry: Entry) -> Json:
    """A cell's `workbook` is null where only the Studio changed it."""
    cells = [
        {
            "what": column.heading,
            "here": entry.here.get(column.key, ""),
            "workbook": entry.cells.get(column.key),
        }
        for column in LAYOUTS[entry.kind].columns
        if column.key in entry.changed_here
        or entry.cells.get(column.key) not in (None, entry.here.get(column.key, ""))
    ]
    # A family copy would take the new joke on the strength of the old one's rating.
    still_family = entry.rewrite and "rating" not in entry.cells and entry.here["rating"] == FAMILY
    facts = {"question": entry.question, "rewrite": entry.rewrite, "still_family": still_family}
    return {"key": entry.key, "kind": entry.kind, "title": entry.title, "cells": cells, **facts}


def _cleared(entry: Entry, picks: int) -> str:
    """What a rewrite takes from the card, unless it is the same joke."""
    parts = [("unless " if key == "unless" else "") + entry.here[key] for key in entry.stale_words]
    return "; ".join([*parts, counted(picks, "pick")] if picks and entry.rewrite else parts)
