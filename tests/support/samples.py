import os
from pathlib import Path

import pytest

SAMPLES = Path(os.environ.get("STUDIO_SAMPLES", Path(__file__).parents[3] / "shared" / "samples"))


@pytest.fixture(scope="session")
def samples():
    if not SAMPLES.is_dir():
        pytest.skip("the sample files are absent; STUDIO_SAMPLES names their folder")
    return SAMPLES
