"""One case for each part of the rule. scripts/bench/rewording.py scores it on other pairs."""

import pytest

from studio.pack.rewording import is_rewrite

TYPOS = [
    ("they hum in lifts", "They hum in lifts!"),
    ('They say "ciao"', "They say “ciao”"),
    ("They dont vote", "They do not vote"),
    ("They beleive in ghosts", "They believe in ghosts"),
    ("They iron there jeans", "They iron their jeans"),
    ("They hum in in lifts", "They hum in lifts"),
    ("They fear neighbours", "They fear neighbors"),
    ("They have pet rock", "They have a pet rock"),
    ("They hum inlifts", "They hum in lifts"),
    ("They keep 2 ferret", "They keep two ferrets"),
    ("They eat crepes", "They eat crêpes"),
]
REWRITES = [
    ("They look tired", "They look fired"),
    ("They do vote", "They do not vote"),
    ("They could vote", "They couldn’t vote"),
    ("They are tidy", "They are untidy"),
    ("They keep 2 ferrets", "They keep 20 ferrets"),
    ("They owe 2.50", "They owe 250"),
    ("They fancy Jon", "They fancy Jo"),
    ("They hum", "They hum in lifts"),
    ("They chase geese", "Geese chase them"),
    ("🙂", "🙁"),
    ("?", "!"),
    ("彼は歌う", "彼は笑う"),
]


@pytest.mark.parametrize(("old", "new"), TYPOS + REWRITES)
def test_a_typo_fix_is_told_from_a_rewrite_either_way_round(old, new):
    assert is_rewrite(old, new) is is_rewrite(new, old) is ((old, new) in REWRITES)
    assert not is_rewrite(new, new)


@pytest.mark.parametrize("odd", ["", "\ud800", "\0", "²", "a" * 200, "ǅ ß İ", "́"])
def test_odd_text_is_a_rewrite_of_a_sentence(odd):
    assert is_rewrite("They hum in lifts", odd)
