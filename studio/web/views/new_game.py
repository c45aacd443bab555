"""Setting a game up and opening its room."""

from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from sqlalchemy.orm import Session
from wtforms import BooleanField, IntegerField, SelectField, SelectMultipleField, StringField
from wtforms.validators import NumberRange, Optional

from studio.errors import StudioError
from studio.games.base import Level
from studio.library.packs import find_pack
from studio.library.unnamed import unnamed_faces
from studio.rooms.drivers import DEFAULT_GAME, DRIVERS
from studio.rooms.drivers.base import Sharing
from studio.rooms.opening import Plan, open_room
from studio.rooms.room import SOLO_NAME, Mode
from studio.rooms.seating import MAX_MEMBERS, MAX_PLAYER_NAME_CHARS, numbered_name
from studio.storage.rows.base import Json
from studio.web.access import Access, allow
from studio.web.game_menu import default_pack, limit_notes, packs_for
from studio.web.services import services

bp = allow(Access.OWNER)(Blueprint("new_game", __name__))


def _games() -> list[Any]:
    # WTForms wants plain values, and its type stubs ask for pairs.
    return list(DRIVERS)


class NewGameForm(FlaskForm):  # type: ignore[misc]
    """Every field has a default, so that one button is a whole form."""

    game = SelectField("Game", choices=_games, default=DEFAULT_GAME)
    mode = SelectField("Mode", choices=list(Mode), default=Mode.COMPUTER)
    level = SelectField("Level", choices=list(Level), default=Level.NORMAL)
    pack = StringField("Pack")
    people = SelectMultipleField("Names", validate_choice=False)
    computers = IntegerField("Computers", [Optional(), NumberRange(0, MAX_MEMBERS)])
    switches = SelectMultipleField("Settings", validate_choice=False)
    # A browser sends nothing for a switch that is off, so this says that the switches were on the page.
    configured = BooleanField()
    # Every page sends this. A program that does not gets a match that has begun.
    ask_first = BooleanField()


@bp.get("/play")
def set_up() -> str:
    game = request.args.get("game", "")
    game = game if game in DRIVERS else DEFAULT_GAME
    driver = DRIVERS[game]
    modes = [mode for mode in Mode if mode is not Mode.LOCAL or driver.sharing.allowed(online=False)]
    with services().db.read() as session:
        packs, notes = packs_for(session, game), limit_notes(session)
        unnamed = unnamed_faces(session)
    return render_template(
        "rooms/set_up.html",
        name=game,
        game=driver,
        games=DRIVERS,
        Sharing=Sharing,
        mode=request.args["mode"] if request.args.get("mode") in modes else Mode.COMPUTER,
        packs=packs,
        limit_notes=notes,
        unnamed=unnamed,
        chosen=request.args.get("pack") or default_pack(game, packs),
        levels=list(Level),
        most_name_chars=MAX_PLAYER_NAME_CHARS,
    )


@bp.post("/rooms")
def create() -> ResponseReturnValue:
    form = NewGameForm()
    if not form.validate():
        field = form[next(iter(form.errors))]
        raise StudioError(f"{field.label.text}: {field.errors[0]}")
    with services().db.read() as session:
        pack_id = _pack_id(session, form)
    mode = Mode(form.mode.data)
    plan = Plan(
        form.game.data,
        mode,
        pack_id,
        _settings(form),
        _people(form, mode),
        _computers(form, mode),
        form.ask_first.data,
    )
    return redirect(url_for("rooms.page", room_id=open_room(services().rooms, plan)), 303)


def _pack_id(session: Session, form: NewGameForm) -> str | None:
    slug = form.pack.data or default_pack(form.game.data, packs_for(session, form.game.data))
    return find_pack(session, slug).id if slug else None


def _settings(form: NewGameForm) -> Json:
    chosen: Json = {}
    for setting in DRIVERS[form.game.data].settings:
        if setting.choices:
            chosen[setting.name] = request.form.get(f"setting-{setting.name}", setting.default)
        elif form.configured.data:
            chosen[setting.name] = setting.name in (form.switches.data or [])
    return chosen


def _people(form: NewGameForm, mode: Mode) -> list[str]:
    if mode is Mode.COMPUTER:
        return [SOLO_NAME]
    names = [name.strip() for name in form.people.data or ["", ""]]
    for index, name in enumerate(names):
        names[index] = name or numbered_name(names, index + 1)
    return names


def _computers(form: NewGameForm, mode: Mode) -> list[Level]:
    number = form.computers.data
    if number is None:
        number = DRIVERS[form.game.data].usual_computers if mode is Mode.COMPUTER else 0
    return [Level(form.level.data)] * int(number)
