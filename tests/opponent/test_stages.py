"""Each stage of the reader, alone."""

import warnings
from importlib import import_module

import pytest

from studio.opponent.reading.board import Board
from studio.opponent.reading.grouping import group
from studio.opponent.reading.lexicon import Role, written_thing
from studio.opponent.reading.logic import combine
from studio.opponent.reading.meaning import AllOf, AnyOf, Has, Not, Seen, Thing
from studio.opponent.reading.tagging import in_tags
from studio.opponent.reading.terms import Term, read_terms
from studio.opponent.reading.words import singular, stem
from tests.support.cast import PEOPLE

BOARD = Board(PEOPLE)


def test_every_form_of_a_word_has_one_lemma_and_a_plural_with_its_own_sense_keeps_it():
    assert [stem(word) for word in ("wore", "knives", "hated", "hats")] == ["wear", "knife", "hate", "hat"]
    assert [singular(word) for word in ("scarves", "hooded", "glasses")] == ["scarf", "hooded", "glasses"]


def test_terms_are_the_longest_phrases_after_typos_are_mended():
    terms, typos = read_terms("holding a crimson cofee cup zeppelin", BOARD)
    roles = [Role.PLACE, Role.FILLER, Role.QUALITY, Role.FEATURE, Role.UNKNOWN]
    assert ([term.role for term in terms], terms[2].word, typos) == (roles, "red", ("cofee",))


@pytest.mark.parametrize(
    ("question", "things", "unread"),
    [
        ("holding something red", "item [red] @hand", ""),
        ("holding a book or a phone", "book @hand, phone @hand", ""),
        ("holding a weapon or something sharp", "weapon @hand, item [sharp] @hand", ""),
        ("is their hat red or blue", "hat [red], hat [blue]", ""),
        ("a red or blue hat", "hat [red], hat [blue]", ""),
        ("wearing red and blond hair", "clothes [red], hair [blond]", ""),
        ("a blonde woman in a hat", "woman, hat, hair [blond]", ""),
        ("a flower in their hair", "flowers @hair", ""),
        ("does their hat have a star", "hat, star @hat", ""),
        ("stripes on their scarf", "scarf [striped]", ""),
        ("a red hat or cap", "hat [red], cap [red]", ""),
        ("a red hat or a cap", "hat [red], cap", ""),
        ("red hair or glasses", "hair [red], glasses", ""),
        ("a dark suit and tie", "suit [dark], tie", ""),
        ("is their hat or scarf red", "hat [red], scarf [red]", ""),
        ("a red or blue hat or cap", "hat [red], hat [blue], cap [blue]", "or"),
        ("a hat, even a small one", "hat, hat [small]", ""),
        ("a beard that is not grey", "beard, beard [grey]", ""),
        ("italian food", "food", "italian"),
        ("on a blue background", "background [blue]", ""),
        ("glasses on their eyes, not on their head", "glasses @eyes, glasses @head", ""),
        ("a moustache, with or without a beard", "moustache", ""),
        ("gone grey on top", "hair [grey]", ""),
        ("a beanie hat", "beanie", ""),
        ("a pizza hat", "hat", "pizza"),
        ("a wobbly hat", "hat", "wobbly"),
        ("is he black", "", "black"),
    ],
)
def test_grouping_gives_each_noun_its_qualities_and_place(question, things, unread):
    terms, left_over = group(read_terms(question, BOARD)[0], BOARD.lexicon)
    assert [term.meaning for term in terms if term.meaning] == [
        written_thing(t) for t in things.split(", ") if t
    ]
    assert left_over == tuple(unread.split())


def test_logic_gives_not_its_scope():
    hat, cap = (Term(Role.FEATURE, word, meaning=Thing(word)) for word in ("hat", "cap"))
    no, either = Term(Role.NO, "no"), Term(Role.OR, "or")
    assert combine([no, hat, either, cap]) == Not(AnyOf((hat.meaning, cap.meaning)))
    assert combine([hat, Term(Role.NOT, "unless"), cap]) == AllOf((hat.meaning, Not(cap.meaning)))
    assert combine([no]) is None


@pytest.mark.parametrize(
    ("thing", "tags"),
    [
        ("hair [ginger]", Has("red hair")),
        ("ponytail [blond]", AllOf((Has("ponytail"), Has("blond hair")))),
        ("item @head", Has("headwear")),
        ("alcohol", AnyOf((Has("beer"), Has("cocktail"), Has("wine")))),
        ("hoop earrings", AllOf((Has("earrings"), Seen("with hoop earrings")))),
        ("senator", Seen("who is a senator")),
    ],
)
def test_tags_say_no_more_of_a_thing_than_they_know(thing, tags):
    assert in_tags(written_thing(thing), BOARD) == tags


def test_the_released_stages_still_read_a_question():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)
        parser, gist = (import_module(f"studio.opponent.reading.{name}") for name in ("parser", "gist"))
        assert BOARD.kind(BOARD.lexicon.entry(["guitar"])) == (Has("guitar"), False)
    parsed = parser.parse("specs and no wobbly hat", BOARD)
    assert (parsed.meaning, parsed.unknown) == (AllOf((Has("glasses"), Not(Has("hat")))), ("wobbly",))
    assert gist.gist("a hairy chin", "people") == (Has("beard"), ())
