from dataclasses import astuple, replace

from studio.library.changes import compare
from studio.pack.values import Card, Face, Pack

DOT, GUS = Face("dot", "Dot", "a", tags=("hat", "scarf"), fully_tagged=True), Face("gus", "Gus", "b")
JOKE = Card("joke", "Owns a boat", suits=("smug",), marks={"gus": True})
PACK = Pack("club", "Club", faces=(DOT, GUS), cards=(JOKE,))


def told(changes):
    return [astuple(difference) for altered in changes.altered for difference in altered.differences]


def test_an_equal_pack_has_no_changes():
    assert len(compare(PACK, PACK)) == 0


def test_each_changed_field_is_named_with_what_went_and_what_came():
    dot = replace(DOT, name="Dottie", image="c", tags=("scarf", "glasses"), fully_tagged=False)
    joke = replace(JOKE, text="Owns two boats", unless=("shy",), marks={"dot": False})
    changes = compare(PACK, replace(PACK, name="Crew", faces=(dot, GUS), cards=(joke,)))
    assert [astuple(each) for each in changes.details] == [("Name", "Club", "Crew")]
    assert told(changes.faces) == [
        ("Picture", "", "a new one"),
        ("Name", "Dot", "Dottie"),
        ("Tags", "hat", "glasses"),
        ("Fully tagged", "yes", "no"),
    ]
    assert told(changes.cards) == [
        ("Text", "Owns a boat", "Owns two boats"),
        ("Unless", "", "shy"),
        ("Fits Gus", "yes", ""),
        ("Fits Dottie", "", "no"),
    ]
    assert len(changes) == 3


def test_a_removed_face_is_one_change_though_its_marks_go_too():
    changes = compare(PACK, replace(PACK, faces=(DOT,), cards=(replace(JOKE, marks={}),)))
    assert (changes.faces.removed, len(changes)) == ((GUS,), 1)


def test_additions_and_a_new_order_count():
    new = Card("new", "Claps when the toast lands")
    changes = compare(PACK, replace(PACK, faces=(GUS, DOT), cards=(new, JOKE)))
    assert (changes.faces.reordered, changes.cards.reordered, changes.cards.added) == (True, False, (new,))
    assert len(changes) == 2
