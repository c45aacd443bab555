"""A card or a face that becomes another loses what was known of it, and undo brings all of that back."""

from dataclasses import replace

import pytest
from sqlalchemy import select

from studio.library.cards import add_cards, change_card, rate_cards
from studio.library.contents import replace_contents
from studio.library.editing import EditedElsewhere, editing, redo, undo
from studio.library.forgetting import forget_cards, forget_faces
from studio.library.packs import duplicate_pack
from studio.library.replacing_text import Replacement, replace_texts
from studio.library.reversing import reverse_step
from studio.library.rewording import settle_cards
from studio.library.transfer import stored_pack
from studio.pack.text import repeat_key
from studio.pack.values import Card
from studio.playable import playable_pack
from studio.rooms.learning import forget, played
from studio.storage.rows import CardRow, EditRow, FaceRow, LessonRow
from tests.support.library import act, shelve, tiled_pack

TIRED, YACHT = "This person is always tired.", "This person owns a yacht."
LESSONS = {repeat_key(TIRED): {"f0": (2, 0.5), "f1": (0, 1)}, "do they hum": {"f0": (1, 0)}}


class Shelf:
    def __init__(self, store):
        pack = tiled_pack()
        man = replace(pack.faces[0], tags=("man", "tie"), traits=("lazy",), fully_tagged=True)
        card = Card("t", TIRED, ("tired", "lazy"), ("sporty",), {"f0": True, "f1": False})
        self.first = replace(pack, faces=(man, *pack.faces[1:]), cards=(card, Card("bare", "They hum.")))
        self.store, self.slug = store, shelve(store, self.first)
        for key, faces in LESSONS.items():
            for face, counts in faces.items():
                self.teach(key, face, *counts)

    def teach(self, key, face_id, yes, no):
        with self.store.db.write() as session:
            about = {"pack_id": self.first.id, "question_key": key, "face_id": face_id}
            session.add(LessonRow(**about, question=key, yes=yes, no=no))

    def do(self, operation, *args, **options):
        return act(self.store, self.slug, lambda *first: operation(*first, *args, **options))

    def edit(self, operation):
        with self.store.db.write() as session, editing(session, self.first.id, "edit") as edit:
            operation(edit)

    def types(self, *texts, card="t"):
        """Gives whether the card is then in doubt."""
        for text in texts:
            self.do(change_card, card, {"text": text})
        return self.do(lambda session, pack_id: session.get(CardRow, (pack_id, card)).in_doubt)

    @property
    def pack(self):
        return stored_pack(self.store, self.slug)

    @property
    def lessons(self):
        return self.do(played)


@pytest.fixture
def shelf(store):
    return Shelf(store)


def forget_the_card(edit):
    forget_cards(edit, edit.rows(CardRow, ["t"]))


def forget_the_face(edit):
    forget_faces(edit, edit.rows(FaceRow, ["f0"]))


def test_a_forgotten_card_has_no_fits_or_lessons(shelf):
    shelf.edit(forget_the_card)
    assert shelf.pack.cards[0] == Card("t", TIRED)
    assert shelf.lessons == {"do they hum": {"f0": (1, 0)}}


def test_a_forgotten_face_has_no_words_marks_or_lessons(shelf):
    shelf.edit(forget_the_face)
    assert shelf.pack.faces[0] == replace(shelf.first.faces[0], tags=(), traits=(), fully_tagged=False)
    assert shelf.pack.cards[0].marks == {"f1": False}
    assert shelf.lessons == {repeat_key(TIRED): {"f1": (0, 1)}}


@pytest.mark.parametrize("operation", [forget_the_card, forget_the_face])
def test_one_undo_brings_everything_back_and_redo_clears_it_again(shelf, operation):
    shelf.edit(operation)
    cleared = shelf.pack, shelf.lessons
    shelf.do(undo)
    assert (shelf.pack, shelf.lessons) == (shelf.first, LESSONS)
    shelf.do(redo)
    assert (shelf.pack, shelf.lessons) == cleared


def test_taking_it_back_keeps_later_edits_and_later_lessons(shelf):
    shelf.edit(forget_the_face)
    key = shelf.do(lambda session, _: session.scalar(select(EditRow.key)))
    shelf.do(rate_cards, ["t"], "adult")
    shelf.teach("do they hum", "f0", 0, 3)
    shelf.do(reverse_step, key)
    assert shelf.pack.cards[0] == replace(shelf.first.cards[0], rating="adult")
    assert shelf.lessons == LESSONS | {"do they hum": {"f0": (1, 3)}}
    shelf.do(undo)
    assert shelf.lessons["do they hum"] == {"f0": (0, 3)}


def test_redo_after_the_lessons_were_cleared_leaves_no_negative_count(shelf):
    shelf.edit(forget_the_face)
    shelf.do(undo)
    shelf.do(forget)
    shelf.do(redo)
    assert shelf.lessons == {}


def test_a_reset_drops_the_lessons_of_whoever_took_over_a_face(shelf):
    shelf.edit(forget_the_face)
    shelf.edit(lambda edit: edit.change(edit.get(FaceRow, "f0"), {"image": "1" * 64}))
    shelf.teach("do they sail", "f0", 1, 0)
    shelf.types(YACHT)
    shelf.edit(lambda edit: replace_contents(edit, shelf.first))
    assert (shelf.pack, shelf.types()) == (shelf.first, False)
    assert "do they sail" not in shelf.lessons


def test_a_typo_fix_asks_nothing_and_keeps_fits_and_lessons(shelf):
    assert not shelf.types(typo := "This person is allways tired")
    assert shelf.pack.cards[0] == replace(shelf.first.cards[0], text=typo)
    assert shelf.lessons[repeat_key(typo)] == LESSONS[repeat_key(TIRED)]
    shelf.do(undo)
    assert shelf.lessons == LESSONS


def test_a_rewrite_in_small_saves_is_still_a_rewrite(shelf):
    assert not shelf.types("This person is always tirred.")
    assert shelf.types("This person is always firred.", "This person is always fired.")


def test_half_typed_text_on_the_way_to_a_typo_fix_leaves_no_question(shelf):
    assert shelf.types("This person is")
    assert not shelf.types("This person is always tired!")
    assert shelf.lessons == LESSONS


def test_a_card_with_nothing_to_lose_is_not_asked_about(shelf):
    assert not shelf.types(YACHT, card="bare")


def test_the_same_joke_keeps_everything_and_is_the_new_starting_point(shelf):
    shelf.types(YACHT)
    assert shelf.do(settle_cards, ["t", "bare", "gone"], same_joke=True) == 1
    assert shelf.pack.cards[0] == replace(shelf.first.cards[0], text=YACHT)
    assert shelf.lessons[repeat_key(YACHT)] == LESSONS[repeat_key(TIRED)]
    assert shelf.do(settle_cards, ["t"], same_joke=False) == 0
    assert not shelf.types("This person owns a yahct.")
    assert shelf.types(TIRED)


def test_a_new_joke_loses_everything_until_undone(shelf):
    shelf.types("This person is allways tired", "This person owns", YACHT)
    shelf.do(settle_cards, ["t"], same_joke=False)
    assert (shelf.pack.cards[0], list(shelf.lessons)) == (Card("t", YACHT), ["do they hum"])
    shelf.do(undo)
    assert (shelf.types(), shelf.lessons) == (True, LESSONS)


def test_a_new_card_with_the_old_text_keeps_the_lessons(shelf):
    shelf.types(YACHT)
    shelf.do(add_cards, [TIRED])
    shelf.do(settle_cards, ["t"], same_joke=False)
    assert shelf.lessons == LESSONS


def test_a_rewrite_from_an_old_text_is_still_a_conflict(shelf):
    with pytest.raises(EditedElsewhere):
        shelf.do(change_card, "t", {"text": YACHT}, {"text": "Something older"})
    assert shelf.pack == shelf.first


def test_an_unanswered_rewrite_plays_exports_and_copies_with_no_fits(shelf):
    shelf.types(YACHT)
    copy = shelf.do(lambda session, pack_id: duplicate_pack(session, pack_id).slug)
    for pack in (shelf.pack, shelf.do(playable_pack).pack, stored_pack(shelf.store, copy)):
        assert pack.cards[0] == Card("t", YACHT)
    act(shelf.store, copy, lambda *where: settle_cards(*where, ["t"], same_joke=True))
    assert stored_pack(shelf.store, copy).cards[0] == replace(shelf.first.cards[0], text=YACHT)


@pytest.mark.parametrize(
    ("before", "since", "left"),
    [
        ("family", None, ""),
        ("adult", None, "adult"),
        ("adult", "family", "family"),
        ("family", "cheeky", "cheeky"),
    ],
)
def test_a_new_joke_loses_an_old_family_rating_and_keeps_what_was_set_since(shelf, before, since, left):
    shelf.do(rate_cards, ["t"], before)
    shelf.types("This person owns", YACHT)
    shelf.do(change_card, "t", {"suits": ["tired", "rich"], "rating": since or before})
    shelf.do(settle_cards, ["t"], same_joke=False)
    assert shelf.pack.cards[0] == Card("t", YACHT, ("rich",), rating=left)


def test_a_new_joke_that_was_taken_back_is_cleared_again_in_full(shelf):
    shelf.types(YACHT)
    shelf.do(settle_cards, ["t"], same_joke=False)
    key = shelf.do(lambda session, _: session.scalar(select(EditRow.key).order_by(EditRow.number.desc())))
    shelf.do(rate_cards, ["bare"], "adult")
    shelf.do(reverse_step, key)
    assert shelf.do(settle_cards, ["t"], same_joke=False) == 1
    assert shelf.pack.cards[0] == Card("t", YACHT)


def test_find_and_replace_into_a_new_joke_clears_a_family_rating(shelf):
    shelf.do(rate_cards, ["t"], "family")
    shelf.do(replace_texts, [Replacement("t", TIRED, YACHT)], same_jokes=False)
    assert shelf.pack.cards[0] == Card("t", YACHT)
