"""Signing the owner in on another device, and opening the Studio to the local network."""

import hmac
import re
import sys
import time
from contextlib import suppress
from typing import Any

from flask import Blueprint, Response, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from itsdangerous import BadData, URLSafeTimedSerializer
from marshmallow import Schema, fields, validate
from wtforms import PasswordField

from studio.web.access import Access, allow, client_address, end_sign_in, is_owner, owner_key, start_sign_in
from studio.web.bodies import json_body
from studio.web.pictures import send_qr_code
from studio.web.rate_limit import Rate
from studio.web.services import services

bp = Blueprint("sign_in", __name__)

PASS_SECONDS = 600
_TRIES = Rate(burst=10, per_second=0.1, complaint="Too many tries. Wait a minute, then try again.")
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


class KeyForm(FlaskForm):  # type: ignore[misc]
    key = PasswordField("Owner key")


class SharingSchema(Schema):
    shared = fields.Boolean(required=True)
    address = fields.String(load_default=None, validate=validate.Length(max=45))


def _passes(secret_key: str) -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(secret_key, salt="dated owner pass")


def pass_path(secret_key: str, destination: str = "/") -> str:
    """A link that signs a browser in as the owner for the next few minutes."""
    return f"/sign-in/{_passes(secret_key).dumps([destination, time.time_ns()])}"


def _own_path(wanted: str | None) -> str:
    return wanted if wanted and _OWN_PATH.fullmatch(wanted) else "/"


def _letters(key: str) -> bytes:
    return re.sub("[^a-z2-7]", "", key.lower().replace("0", "o").replace("1", "l")).encode()


def _still_works(made: int) -> bool:
    """Whether the pass made at this moment has outlived every sign-out."""
    sign_outs = services().sign_outs
    # A sign-out in the future means that the clock was set back, and this pass came after it.
    return not sign_outs.has_ended(str(made)) and not made <= sign_outs.last_of_all() <= time.time_ns()


def _sign_in(destination: str | None, code: str | None = None) -> ResponseReturnValue:
    start_sign_in(code)
    return redirect(_own_path(destination))


@bp.route("/sign-in", methods=["GET", "POST"])
@allow(Access.PUBLIC)
def form() -> ResponseReturnValue:
    if is_owner():
        return redirect(_own_path(request.args.get("next")))
    key_form = KeyForm()
    if not key_form.validate_on_submit():
        return render_template("sign_in.html", form=key_form)
    services().limiter.spend(_TRIES, client_address())
    expected = owner_key(current_app.config["SECRET_KEY"])
    if hmac.compare_digest(_letters(key_form.key.data or ""), _letters(expected)):
        return _sign_in(request.args.get("next"))
    return render_template("sign_in.html", form=key_form, problem="That is not this Studio's key."), 403


@bp.get("/sign-in/<ticket>")
@allow(Access.PUBLIC)
def by_pass(ticket: str) -> ResponseReturnValue:
    with suppress(BadData):
        destination, made = _passes(current_app.config["SECRET_KEY"]).loads(ticket, max_age=PASS_SECONDS)
        if _still_works(made):
            return _sign_in(destination, str(made))
    problem = "That code has expired. Show a new one, or type the key."
    return render_template("sign_in.html", form=KeyForm(), problem=problem), 403


@bp.post("/sign-out")
@allow(Access.PUBLIC)
def sign_out() -> ResponseReturnValue:
    end_sign_in()
    return redirect(url_for(".form"))


@bp.post("/sign-out/all")
@allow(Access.OWNER)
def sign_out_all() -> ResponseReturnValue:
    services().sign_outs.end_all()
    end_sign_in()
    flash("Every device is signed out, and earlier codes no longer work.")
    return redirect(url_for(".phone" if is_owner() else ".form"))


@bp.get("/phone")
@allow(Access.OWNER)
def phone() -> str:
    destination = _own_path(request.args.get("next"))
    return render_template(
        "phone.html", network=services().network, destination=destination, minutes=PASS_SECONDS // 60
    )


@bp.get("/phone/code.svg")
@allow(Access.OWNER)
def phone_code() -> Response:
    return send_qr_code(pass_path(current_app.config["SECRET_KEY"], _own_path(request.args.get("next"))))


@bp.get("/api/sharing")
@allow(Access.OWNER)
def sharing() -> dict[str, Any]:
    network = services().network
    return {
        "shared": network.shared,
        "invite_url": network.invite_url,
        "address": network.address,
        "addresses": [
            {"ip": each.ip, "adapter": each.adapter, "kind": each.kind.value}
            for each in network.list_addresses()
        ],
        "reached": network.reached,
        "system": sys.platform,
    }


@bp.post("/api/sharing")
@allow(Access.OWNER)
def share() -> dict[str, Any]:
    network, body = services().network, json_body(SharingSchema())
    if body["address"] is not None:
        network.choose(body["address"])
    network.share(body["shared"])
    services().rooms.feed.wake_all()
    return sharing()
