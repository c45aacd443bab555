"""Every input gives a result or a one-line error. `Target.run` holds the assertions."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scripts.fuzz import TARGETS

TOKENS = [*"\n\t\",;|'[]{}<>:-0\\\u200e\ufeff", "\\ud800", "null", "1e999", "Card", "1/2/23, 10:35 - "]
pieces = st.binary(max_size=4) | st.sampled_from(TOKENS).map(str.encode)
edits = st.lists(st.tuples(st.integers(0, 2_000), st.sampled_from([0, 1, None, 20]), pieces), max_size=4)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=3),
    max_leaves=4,
)


@pytest.mark.parametrize("name", TARGETS)
def test_the_seeds_are_good_inputs(name):
    for seed in TARGETS[name].seeds:
        TARGETS[name].read(seed)


@pytest.mark.parametrize("name", TARGETS)
@settings(max_examples=100)
@given(seed=st.integers(0, 20), edits=edits)
def test_a_mangled_input_gives_a_result_or_a_clear_error(name, seed, edits):
    target = TARGETS[name]
    data = target.seeds[seed % len(target.seeds)]
    for position, length, piece in edits:
        at = position % (len(data) + 1)
        data = data[:at] + piece + data[at + (len(piece) if length is None else length) :]
    target.run(data)


@settings(max_examples=200)
@given(st.data(), values)
def test_any_value_at_any_key_of_a_pack_gives_a_result_or_a_clear_error(data, value):
    document = json.loads(TARGETS["pack-json"].seeds[0])
    row = data.draw(st.sampled_from([document, document["faces"][0], document["cards"][0]]))
    row[data.draw(st.sampled_from([*row, "id"]))] = value
    TARGETS["pack-json"].run(json.dumps(document).encode())
