"""The home page, the bin, and what can be done to a whole pack."""

import time
from collections import Counter
from contextlib import suppress

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import StringField

from studio.errors import NotFound, StorageFailure, StudioError
from studio.library import packs
from studio.library.party.pictures import discarding
from studio.pack.text import counted
from studio.rooms.listing import rooms_to_resume
from studio.web.access import Access, allow
from studio.web.bodies import heavy
from studio.web.editor_state import writing
from studio.web.services import services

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
            name_counts=Counter(pack.row.name for pack in shelf),
            featured=featured,
            featured_card=featured and packs.cover_card(session, featured.row.id),
            rooms=rooms_to_resume(session),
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


@bp.post("/packs/<slug>/duplicate")
@heavy()
def duplicate(slug: str) -> ResponseReturnValue:
    with writing(slug) as (session, pack_id):
        copy = packs.duplicate_pack(session, pack_id)
    flash("This is your copy. The pack that it came from stays as it is.")
    return redirect(url_for("about.page", slug=copy.slug), 303)


@bp.post("/packs/<slug>/delete")
def delete(slug: str) -> ResponseReturnValue:
    with writing(slug) as (session, pack_id):
        packs.bin_pack(session, pack_id)
    return redirect(url_for(".home", binned=slug), 303)


@bp.get("/bin")
def bin_page() -> str:
    with services().db.read() as session:
        binned = packs.list_packs(session, binned=True)
    return render_template(
        "library/bin.html", packs=sorted(binned, key=lambda pack: -(pack.row.binned_at or 0))
    )


@bp.post("/bin/<slug>/restore")
def restore(slug: str) -> ResponseReturnValue:
    with services().db.write() as session:
        pack = packs.restore_pack(session, packs.find_binned(session, slug).id)
    flash(f"“{pack.name}” is back.")
    return redirect(url_for(".home", _anchor=f"pack-{pack.slug}"), 303)


@bp.post("/bin/<slug>/discard")
@heavy()
def discard(slug: str) -> ResponseReturnValue:
    with discarding(services().store) as session:
        pack = packs.find_binned(session, slug)
        message = f"Deleted “{pack.name}” for ever."
        packs.discard_pack(session, pack.id)
    flash(message)
    return redirect(url_for(".bin_page"), 303)


@bp.post("/bin/empty")
@heavy()
def empty() -> ResponseReturnValue:
    with discarding(services().store) as session:
        number = packs.empty_bin(session)
    flash(f"Deleted {counted(number, 'pack')} for ever.")
    return redirect(url_for(".bin_page"), 303)
