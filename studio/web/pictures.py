"""Sending stored pictures and QR codes."""

import io

import segno
from flask import Response

from studio.errors import NotFound
from studio.web.services import services


def send_picture(digest: str, keep_seconds: int = 86_400) -> Response:
    """A tile or working copy. Its name is its contents, so a browser may keep it."""
    data = services().images.read(digest)
    response = Response(data, mimetype="image/webp" if data.startswith(b"RIFF") else "image/jpeg")
    response.headers["Cache-Control"] = f"private, max-age={keep_seconds}"
    return response


def send_qr_code(path: str) -> Response:
    """A QR code that opens `path` on another device."""
    base = services().network.invite_url
    if base is None:
        raise NotFound("Other devices cannot reach this Studio yet. Let nearby devices join first.")
    svg = io.BytesIO()
    segno.make_qr(base + path, error="m").save(svg, kind="svg", dark="#2a1f2d", light="#fff", omitsize=True)
    return Response(svg.getvalue(), mimetype="image/svg+xml")
