import pytest

from tests.support.models import folder_with


@pytest.fixture(scope="session")
def no_models(tmp_path_factory):
    return tmp_path_factory.mktemp("no-models")


@pytest.fixture(scope="session", params=["haar", pytest.param("yunet", marks=pytest.mark.model)])
def either_finder(request, no_models):
    """A models folder, once without YuNet and once with it."""
    return no_models if request.param == "haar" else folder_with("yunet")


@pytest.fixture(scope="session")
def portraits(samples):
    return sorted((samples / "portraits").glob("*.jpg"))
