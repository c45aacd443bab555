"""What the faces page is told of the face models. They are toys here, which OpenCV cannot load."""

import pytest

from studio.photos import sface, yunet
from studio.photos.models import model_path
from tests.support.studio import eventually
from tests.support.tag_suggestions import WEIGHTS

API = "/api/face-models"


@pytest.fixture
def loadable(monkeypatch):
    for module in (yunet, sface):
        monkeypatch.setattr(module.LOADER, "_make", lambda _: object())


def settled(owner):
    def state_at_rest():
        state = owner.get(API).json
        return not (state["yunet"]["fetching"] or state["sface"]["fetching"]) and state

    return eventually(state_at_rest, "the downloads to end")


def test_a_failed_first_download_is_explained_for_each_model_and_retried(owner, services, toy_hub, loadable):
    assert owner.get(API).json["yunet"] == {"ready": False, "fetching": False, "trouble": None}
    toy_hub.status = 403
    services.face_models.fetch_missing()
    assert all("answered 403" in model["trouble"] for model in settled(owner).values())
    toy_hub.status, toy_hub.asked = 200, []
    toy_hub.flowing.clear()
    assert owner.post(API).json["sface"]["fetching"] and owner.post(API).json["sface"]["fetching"]
    toy_hub.flowing.set()
    assert all(model["ready"] and not model["trouble"] for model in settled(owner).values())
    assert len(toy_hub.asked) == 2 and "/resolve/main/" not in toy_hub.asked[0]


def test_a_damaged_file_is_named_and_retry_repairs_it(owner, settings, toy_hub, loadable):
    settings.models.mkdir()
    model_path("yunet", settings.models).write_bytes(WEIGHTS)
    model_path("sface", settings.models).write_bytes(WEIGHTS[1:])
    state = owner.get(API).json
    assert state["yunet"]["ready"] and state["sface"]["trouble"] == "Its file is damaged."
    owner.post(API)
    assert settled(owner)["sface"]["ready"] and len(toy_hub.asked) == 1


def test_a_whole_file_that_opencv_refuses_is_not_called_ready(owner, toy_hub):
    owner.post(API)
    model = settled(owner)["yunet"]
    assert not model["ready"] and "could not load it" in model["trouble"]


def test_a_guest_can_neither_ask_nor_start_a_download(guest, toy_hub):
    assert guest.get(API).status_code == guest.post(API).status_code == 403
