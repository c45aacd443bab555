import sys

import pytest

from scripts.bench.oversized import refusals


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory cap")
def test_input_past_each_limit_is_refused_under_a_memory_cap(tmp_path):
    assert {name: message for name, words, message, _ in refusals(tmp_path) if words not in message} == {}
