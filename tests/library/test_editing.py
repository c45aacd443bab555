from dataclasses import replace
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studio.errors import Conflict, NotFound, StudioError
from studio.library import editing as editing_module
from studio.library.contents import card_columns, face_columns, replace_contents, rows_of
from studio.library.editing import EditedElsewhere, History, editing, redo, touched_since, undo
from studio.library.packs import describe_pack, find_pack
from studio.library.transfer import stored_pack
from studio.pack.values import Card, Face, new_id
from studio.storage.rows import CardRow, FaceRow
from studio.storage.store import Store
from tests.support.library import act, history_of, shelve, tiled_pack
from tests.support.packs import make_pack


def nth(edit, table, number):
    rows = rows_of(edit.session, table, edit.pack.id)
    return rows[number % len(rows)]


def add_face(edit, number):
    face = Face(new_id(), f"New {number}", f"{number:064x}", tags=("hat",))
    edit.add(FaceRow(id=face.id, position=edit.next_position(FaceRow), **face_columns(face)))


def add_card(edit, number):
    card = Card(new_id(), f"Joke {new_id()}", suits=("smug",))
    edit.add(CardRow(id=card.id, position=edit.next_position(CardRow), **card_columns(card)))


def rename_face(edit, number):
    face = nth(edit, FaceRow, number)
    edit.change(face, {"name": f"{face.name}!"})


def change_a_face_twice(edit, number):
    rename_face(edit, number)
    edit.change(nth(edit, FaceRow, number), {"tags": [new_id()], "fully_tagged": False, "photo": "0" * 64})


def mark_card(edit, number):
    card, face = nth(edit, CardRow, number), nth(edit, FaceRow, number)
    edit.change(card, {"marks": card.marks | {face.id: not card.marks.get(face.id)}})


def delete_face(edit, number):
    edit.remove(nth(edit, FaceRow, number))


def delete_card(edit, number):
    edit.remove(nth(edit, CardRow, number))


def change_then_delete(edit, number):
    rename_face(edit, number)
    delete_face(edit, number)


def add_then_change(edit, number):
    add_face(edit, number)
    rename_face(edit, -1)


def move_face(edit, number):
    edit.change(nth(edit, FaceRow, 0), {"position": edit.next_position(FaceRow)})


def describe(edit, number):
    edit.change(edit.pack, {"name": new_id(), "description": str(number), "content_note": "Rude"})


def replace_everything(edit, number):
    other = make_pack(14 + number % 5, 15 + number % 9, seed=number + 1)
    replace_contents(edit, replace(other, name=new_id(), faces=other.faces[::-1]))


EDITS = [
    *(add_face, add_card, rename_face, change_a_face_twice, mark_card, delete_face, delete_card),
    *(change_then_delete, add_then_change, move_face, describe, replace_everything),
]


def make(store, slug, change, number=3):
    with store.db.write() as session, editing(session, find_pack(session, slug).id, change.__name__) as edit:
        change(edit, number)


def row_of(store, slug):
    with store.db.read() as session:
        return find_pack(session, slug)


@pytest.fixture
def slug(store):
    return shelve(store, tiled_pack())


@pytest.mark.parametrize("change", EDITS)
def test_every_kind_of_edit_is_undone_and_redone_across_restarts(store, slug, change):
    before = stored_pack(store, slug)
    make(store, slug, change)
    after = stored_pack(store, slug)
    assert after != before
    store.close()
    with Store(store.settings) as restarted:
        assert history_of(restarted, slug) == History(change.__name__, None)
        assert act(restarted, slug, undo) == change.__name__
        assert stored_pack(restarted, slug) == before
    with Store(store.settings) as restarted:
        assert history_of(restarted, slug) == History(None, change.__name__)
        act(restarted, slug, redo)
        assert stored_pack(restarted, slug) == after


_NUMBERS = count()


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.sampled_from([*EDITS, undo, undo, redo]), st.integers(0, 30)), min_size=4, max_size=12
    )
)
def test_any_walk_through_the_history_shows_the_pack_as_it_was_and_ends_at_the_first(store, steps):
    slug = shelve(store, tiled_pack(f"Pack {next(_NUMBERS)}"))
    versions, at = [stored_pack(store, slug)], 0
    for step, number in steps:
        if step not in (undo, redo):
            make(store, slug, step, number)
            versions, at = [*versions[: at + 1], stored_pack(store, slug)], at + 1
        elif 0 <= (target := at + (1 if step is redo else -1)) < len(versions):
            act(store, slug, step)
            at = target
            assert stored_pack(store, slug) == versions[at]
        else:
            with pytest.raises(StudioError, match="nothing to"):
                act(store, slug, step)
    for _ in range(at):
        act(store, slug, undo)
    assert stored_pack(store, slug) == versions[0]
    assert history_of(store, slug).undo is None


def test_undoing_a_deleted_face_brings_back_its_marks(store, slug):
    make(store, slug, mark_card)
    make(store, slug, delete_face)
    assert stored_pack(store, slug).cards[3].marks == {}
    act(store, slug, undo)
    assert stored_pack(store, slug).cards[3].marks == {"f3": True}


def test_an_edit_that_changes_nothing_leaves_no_step_and_keeps_redo(store, slug):
    make(store, slug, add_card)
    act(store, slug, undo)
    act(store, slug, describe_pack, {"name": " Test  Pack "})
    assert history_of(store, slug) == History(None, "add_card")
    assert row_of(store, slug).revision == 2


def test_an_edit_that_fails_half_way_changes_nothing(store, slug):
    def delete_one_and_a_stranger(edit, number):
        delete_face(edit, number)
        edit.get(FaceRow, "stranger")

    with pytest.raises(NotFound, match="no longer in the pack"):
        make(store, slug, delete_one_and_a_stranger)
    assert stored_pack(store, slug) == tiled_pack()
    assert history_of(store, slug) == History(None, None)


def test_a_second_tab_never_overwrites_the_first_unseen(store, slug):
    was = {"name": "Test Pack"}
    act(store, slug, describe_pack, {"name": "First"}, was)
    with pytest.raises(EditedElsewhere) as refused:
        act(store, slug, describe_pack, {"name": "Second"}, was)
    assert refused.value.details == {"field": "name", "theirs": "First"}
    # Neither a save that is sent twice nor an edit of another field is a conflict.
    act(store, slug, describe_pack, {"name": "First"}, was)
    act(store, slug, describe_pack, {"description": "Ours"}, {"description": ""})
    assert (row_of(store, slug).name, row_of(store, slug).description) == ("First", "Ours")


def test_a_tab_that_is_behind_cannot_undo_what_it_has_not_seen(store, slug):
    make(store, slug, add_card)
    seen = row_of(store, slug).revision
    make(store, slug, add_face)
    with pytest.raises(Conflict, match="changed somewhere else"):
        act(store, slug, undo, seen)
    assert act(store, slug, undo, seen + 1) == "add_face"


def test_each_pack_has_its_own_history(store, slug):
    other = shelve(store, tiled_pack("Other"))
    make(store, slug, delete_face)
    make(store, other, delete_card)
    act(store, slug, undo)
    assert stored_pack(store, slug) == tiled_pack()
    assert history_of(store, other) == History("delete_card", None)


def test_only_the_oldest_steps_are_forgotten(store, slug, monkeypatch):
    monkeypatch.setattr(editing_module, "UNDO_STEPS", 3)
    for _ in range(5):
        make(store, slug, add_card)
    while history_of(store, slug).undo:
        act(store, slug, undo)
    assert len(stored_pack(store, slug).cards) == 22


def test_an_open_editor_learns_which_rows_changed_or_that_it_must_read_all(store, slug):
    make(store, slug, rename_face, 0)
    make(store, slug, delete_card, 1)
    row = row_of(store, slug)
    assert touched_since(row, 0) == {("face", "f0"), ("card", "c1")}
    assert touched_since(row, 1) == {("card", "c1")}
    assert touched_since(row, 2) == set()
    assert touched_since(row, 3) is None
    for _ in range(20):
        make(store, slug, rename_face)
    assert touched_since(row_of(store, slug), 0) is None
