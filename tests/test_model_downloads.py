"""Running the tests must not download a large model unasked."""

import pytest

from tests.support import models


@pytest.fixture
def asked(monkeypatch, tmp_path):
    names = []
    monkeypatch.setenv("STUDIO_MODELS", str(tmp_path))
    monkeypatch.setattr(models, "download", lambda name, _: names.append(name))
    return names


def test_a_missing_siglip_skips_its_tests_and_says_how_to_get_it(asked, monkeypatch):
    monkeypatch.delenv("CI", raising=False)
    with pytest.raises(pytest.skip.Exception, match=r"\d{3} MB.*STUDIO_MODELS.*studio models get siglip"):
        models.folder_with("siglip")
    assert asked == []


def test_ci_downloads_it(asked, monkeypatch):
    monkeypatch.setenv("CI", "true")
    models.folder_with("siglip")
    assert asked == ["siglip"]
