"""Whether the face models are in use, why not, and trying again."""

from flask import Blueprint

from studio.storage.rows.base import Json
from studio.web.access import Access, allow
from studio.web.bodies import heavy
from studio.web.services import services

bp = allow(Access.OWNER)(Blueprint("face_models", __name__, url_prefix="/api/face-models"))


@bp.get("")
@heavy()
def state() -> Json:
    return services().face_models.state()


@bp.post("")
@heavy()
def retry() -> Json:
    services().face_models.retry()
    return services().face_models.state()
