import json

import pytest

from studio.storage.json_text import json_text


@pytest.mark.parametrize("value", ["Zoë 🎉", "half \ud83c", "nul \0", {1: 2}, 2**70, (1.5, None, True)])
def test_it_writes_what_the_standard_library_would(value):
    assert json.loads(json_text([value]).encode()) == json.loads(json.dumps([value]))
