import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.errors import StudioError
from studio.pack.text import checked, checked_words, counted, repeat_key, slugify, tidy
from studio.pack.wording import listed, quoted


def test_tidying_makes_one_line_and_keeps_joined_emoji():
    assert tidy("\ufeff Cafe\u0301\r\n\tau\xa0 \u200elait\x00 ") == "Café au lait"
    assert tidy("  plain   words ") == "plain words" and tidy("a\x1cb\x7f") == "ab"
    assert tidy("👩\u200d🚀") == "👩\u200d🚀"


@given(st.text())
def test_tidying_twice_changes_nothing(text):
    assert tidy(tidy(text)) == tidy(text)


@given(st.text("ae\u0301\u0316\u0323\u0344\u0f73\u1100\u1161\u11a8é", min_size=1, max_size=12))
def test_long_text_is_normalised_as_short_text_is(piece):
    assert tidy(piece * 300) == unicodedata.normalize("NFC", piece * 300)


def test_a_pile_of_accents_never_reaches_the_slow_sort(monkeypatch):
    normalize = unicodedata.normalize

    def only_short_or_sorted(form, text):
        classes = list(map(unicodedata.combining, text))
        assert len(text) < 1000 or classes == sorted(classes)
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", only_short_or_sorted)
    with pytest.raises(StudioError, match="this one has 40,001"):
        checked("x" + "\u0301\u0316" * 20_000, "A card", 200)


def test_length_is_counted_after_tidying():
    assert checked(" e\u0301e\u0301 ", "A card", 2) == "éé"
    assert checked(" ", "A bio", 2, required=False) == ""
    with pytest.raises(StudioError, match=r"A card can have 2 characters at most.* has 3"):
        checked("abc", "A card", 2)
    with pytest.raises(StudioError, match="A card cannot be empty"):
        checked("\u200b", "A card", 2)


def test_repeats_differ_only_in_case_spacing_quotes_and_closing_punctuation():
    assert repeat_key("It’s  a BOAT!") == repeat_key("it's a boat.")
    assert repeat_key("a boat") != repeat_key("a goat")
    assert repeat_key("?") != repeat_key("!")


def test_tags_are_lowered_and_kept_once_in_order():
    assert checked_words(["Hat", " ", "beard", "hat "]) == ("hat", "beard")
    with pytest.raises(StudioError, match="200 at most"):
        checked_words(map(str, range(201)))


@pytest.mark.parametrize(
    ("text", "slug"),
    [("Zoë’s Café!", "zoes-cafe"), ("../..", "x"), ("山田", "x"), ("a" * 47 + " b", "a" * 47)],
)
def test_slugs_are_short_and_safe(text, slug):
    assert slugify(text, "x") == slug


def test_messages_count_and_quote_briefly():
    assert (counted(1, "card"), counted(1200, "card")) == ("1 card", "1,200 cards")
    assert quoted("a\nb") == "“a b”"
    assert len(quoted("x" * 999)) == 62
    assert listed(list("abcdefg")).endswith("“e” and 2 more")
