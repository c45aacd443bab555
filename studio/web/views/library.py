"""The home page, the bin, and what can be done to a whole pack."""

import time
from collections import Counter
from contextlib import suppress

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from sqlalchemy.orm import Session
from wtforms import StringField

from studio.errors import NotFound, StorageFailure, StudioError
from studio.library import packs
from studio.library.unnamed import unnamed_faces
from studio.pack.ratings import Limit, checked_rating
from studio.pack.text import counted, tidy
from studio.rooms.drivers import DRIVERS
from studio.rooms.listing import unfinished
from studio.rooms.redaction import rooms_showing
from studio.web.access import Access, allow
from studio.web.bodies import heavy
from studio.web.editor_state import editor_page, writing
from studio.web.services import services
from studio.workflows.discarding import discard_packs

bp = allow(Access.OWNER)(Blueprint("library", __name__))

_SPANS = (("year", 365 * 86400), ("month", 30 * 86400), ("day", 86400), ("hour", 3600), ("minute", 60))


class NewPackForm(FlaskForm):  # type: ignore[misc]
    name = StringField("Name your pack")


@bp.app_template_filter()
def ago(moment: float) -> str:
    seconds = time.time() - moment
    spans = (f"{counted(int(seconds // length), unit)} ago" for unit, length in _SPANS if seconds >= length)
    return next(spans, "just now")


@bp.get("/")
def home() -> str:
    return _home_page()


def _home_page(problem: str | None = None) -> str:
    to_resume = unfinished(services().rooms, most=4)
    with services().db.read() as session:
        shelf = packs.list_packs(session)
        playable = [pack for pack in shelf if pack.readiness.playable]
        # Bundled packs are listed last, with the default one first among them.
        featured = min(playable, key=lambda pack: not pack.row.bundled, default=None)
        just_binned = None
        if slug := request.args.get("binned"):
            with suppress(NotFound):
                just_binned = packs.find_binned(session, slug)
        return render_template(
            "library/home.html",
            form=NewPackForm(),
            problem=problem,
            own=[pack for pack in shelf if not pack.row.bundled],
            bundled=[pack for pack in shelf if pack.row.bundled],
            unnamed=unnamed_faces(session),
            featured=featured,
            featured_card=featured and packs.cover_card(session, featured.row.id),
            games=DRIVERS,
            unfinished=to_resume,
            binned=packs.binned_count(session),
            just_binned=just_binned,
        )


@bp.post("/packs")
def create() -> ResponseReturnValue:
    name = (NewPackForm().name.data or "").strip() or "My pack"
    try:
        with services().db.write() as session:
            pack = packs.create_pack(session, name)
    except StudioError as error:
        return _home_page(str(error)), 507 if isinstance(error, StorageFailure) else 400
    return redirect(f"{url_for('editor.home', slug=pack.slug)}/faces", 303)


@bp.get("/packs/<slug>/copy")
def copy_page(slug: str) -> str:
    return editor_page("library/copy.html", slug)


@bp.post("/packs/<slug>/duplicate")
@heavy()
def duplicate(slug: str) -> ResponseReturnValue:
    """The form's `name`, `rating` and `unrated` are optional."""
    rating = checked_rating(request.form.get("rating", ""))
    limit = Limit(rating, "unrated" in request.form) if rating else None
    with writing(slug) as (session, pack_id):
        copy = packs.duplicate_pack(session, pack_id, tidy(request.form.get("name", "")) or None, limit)
        gone = packs.readiness_of(session, pack_id).cards - packs.readiness_of(session, copy.id).cards
    without = f", without {counted(gone, 'card')}" if gone else ""
    flash(f"This is your copy{without}. The pack that it came from stays as it is.")
    return redirect(url_for("about.page", slug=copy.slug), 303)


@bp.post("/packs/<slug>/delete")
def delete(slug: str) -> ResponseReturnValue:
    with services().db.write() as session:
        if not _is_binned(session, slug):
            packs.bin_pack(session, packs.find_pack(session, slug).id)
    return redirect(url_for(".home", binned=slug), 303)


@bp.get("/bin")
def bin_page() -> str:
    with services().db.read() as session:
        binned = packs.list_packs(session, binned=True)
        open_matches = Counter(rooms_showing(session, [pack.row.id for pack in binned]).values())
    latest_first = sorted(binned, key=lambda pack: -(pack.row.binned_at or 0))
    return render_template("library/bin.html", packs=latest_first, open_matches=open_matches)


@bp.post("/bin/<slug>/restore")
def restore(slug: str) -> ResponseReturnValue:
    with services().db.write() as session:
        if was_binned := _is_binned(session, slug):
            packs.restore_pack(session, packs.find_binned(session, slug).id)
        pack = packs.find_pack(session, slug)
    if was_binned:
        flash(f"“{pack.name}” is back.")
    return redirect(url_for(".home", _anchor=f"pack-{pack.slug}"), 303)


def _is_binned(session: Session, slug: str) -> bool:
    """Delete and Restore ask first, so that either is safe to repeat."""
    with suppress(NotFound):
        return bool(packs.find_binned(session, slug))
    return False


@bp.post("/bin/<slug>/discard")
@heavy()
def discard(slug: str) -> ResponseReturnValue:
    with services().db.read() as session:
        pack = packs.find_binned(session, slug)
    # A slug can pass to a later pack; the id says which one the page showed.
    if request.form.get("shown", pack.id) != pack.id:
        raise NotFound("That pack is no longer in the bin.")
    return _discard([pack.id], f"“{pack.name}”")


@bp.post("/bin/empty")
@heavy()
def empty() -> ResponseReturnValue:
    """The page names the packs that it showed, so one that was binned since stays."""
    with services().db.read() as session:
        pack_ids = packs.discardable(session)
    if "shown" in request.form:
        pack_ids = [each for each in pack_ids if each in request.form.getlist("shown")]
    return _discard(pack_ids, counted(len(pack_ids), "pack"))


def _discard(pack_ids: list[str], what: str) -> ResponseReturnValue:
    done = discard_packs(services().store, services().rooms.feed, pack_ids)
    said = [f"Deleted {what} for ever." if pack_ids else "Those packs had already left the bin."]
    if done.rooms:
        said.append(f"Closed {done.rooms} open {'match' if done.rooms == 1 else 'matches'}.")
    if done.backups:
        said.append(
            f"The photos are still in {counted(len(done.backups), 'backup')}: {', '.join(done.backups)}."
        )
    flash(" ".join(said))
    return redirect(url_for(".bin_page"), 303)
