"""Loading the real face models: from any folder, and never failing in silence."""

import shutil
from dataclasses import replace

import cv2
import numpy as np
import pytest

from studio.photos.models import model_path
from studio.photos.pipeline import process_people
from studio.photos.sface import load_sface
from tests.support import models
from tests.support.pictures import portrait

pytestmark = pytest.mark.model


@pytest.fixture
def folder(settings, tmp_path):
    folder = tmp_path / "José 小林"
    models.install("sface", replace(settings, models=folder))
    if cv2.__version__.startswith("4.10.") and "int8bq" in model_path("sface", folder).name:
        pytest.skip("OpenCV 4.10 cannot load the quantised build of SFace")
    return folder


def test_opencv_is_never_given_a_path(folder, monkeypatch):
    def refusing_paths(function):
        def call(*arguments):
            assert not any(str(folder) in each for each in arguments if isinstance(each, str))
            return function(*arguments)

        return call

    for owner, name in [(cv2.FaceDetectorYN, "create"), (cv2.FaceRecognizerSF, "create")]:
        stand_in = type(owner.__name__, (), {name: staticmethod(refusing_paths(getattr(owner, name)))})
        monkeypatch.setattr(cv2, owner.__name__, stand_in)
    monkeypatch.setattr(cv2.dnn, "readNetFromONNX", refusing_paths(cv2.dnn.readNetFromONNX))
    photo = process_people(portrait(1), folder)
    assert photo.finder == "yunet" and photo.tiles[0].reading


def test_vectors_are_those_of_opencvs_own_recogniser(folder, tmp_path):
    theirs = cv2.FaceRecognizerSF.create(str(shutil.copy(model_path("sface", folder), tmp_path)), "")
    pixels = cv2.resize(cv2.imdecode(np.frombuffer(portrait(1), np.uint8), cv2.IMREAD_COLOR), (208, 208))
    for points in (
        [80, 90, 128, 92, 104, 118, 84, 140, 124, 142],
        [70, 110, 112, 78, 112, 116, 104, 146, 138, 120],
    ):
        marks = np.array([0, 0, 0, 0, *points, 1], np.float32)
        ours, expected = (
            load_sface(folder).vector(pixels, marks),
            theirs.feature(theirs.alignCrop(pixels, marks))[0],
        )
        assert ours @ expected / np.linalg.norm(ours) / np.linalg.norm(expected) > 0.999


@pytest.mark.parametrize("name", ["yunet", "sface"])
def test_a_damaged_model_is_not_used_and_the_terminal_is_told_once(name, folder, caplog):
    path = model_path(name, folder)
    path.write_bytes(path.read_bytes()[:-2000] + bytes(2000))
    for _ in range(2):
        (tile,) = process_people(portrait(1), folder).tiles
        assert tile.face_found and not tile.reading
    (said,) = caplog.messages
    assert "damaged" in said and said.endswith(f"studio models get {name}")
