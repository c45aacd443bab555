"""What an edited workbook would change, however it was rearranged or saved."""

import io
import zipfile
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from openpyxl import load_workbook

from studio.errors import StudioError
from studio.pack.values import Card
from studio.pack.workbooks import record
from studio.pack.workbooks.comparing import plan_file
from studio.pack.workbooks.writing import write_workbook
from tests.support.library import distinct_pack, tiled_pack
from tests.support.packs import make_pack
from tests.support.workbooks import AWKWARD_CARDS, Spreadsheet, awkward_pack

SAVED = Path(__file__).with_name("saved")
YACHT = "This person owns a yacht."
PACK = awkward_pack()
EXPORT = write_workbook(PACK)


@pytest.fixture
def book():
    return Spreadsheet(EXPORT)


@pytest.fixture
def plan(tmp_path):
    def plan(file, pack=PACK, name="cards.xlsx", fitted=None, **options):
        (tmp_path / name).write_bytes(file if isinstance(file, bytes) else file.saved())
        return plan_file(tmp_path / name, name, pack, fitted or {}, **options)

    return plan


def gist(plan):
    """The changes by id, the new texts, and the missing ids."""
    assert plan.left_out == []
    changed = {entry.id: entry.cells for entry in plan.changed}
    return changed, sorted(entry.title for entry in plan.new), [entry.id for entry in plan.missing]


def with_card(pack, card_id, **values):
    cards = (replace(card, **values) if card.id == card_id else card for card in pack.cards)
    return replace(pack, cards=tuple(cards))


def without_card(pack, card_id):
    return replace(pack, cards=tuple(card for card in pack.cards if card.id != card_id))


class TestTheExport:
    def test_it_has_cards_and_faces_with_their_ids(self, book):
        card, face = PACK.cards[0], PACK.faces[1]
        assert book.rows()[:2] == [
            ["ID", "Text", "Rating", "Suits", "Unless"],
            ["c0", card.text, "", ", ".join(card.suits), ""],
        ]
        assert book.rows("Faces")[2] == ["f1", "Ben", "", ", ".join(face.tags), ", ".join(face.traits)]
        assert [sheet.sheet_state for sheet in book.book] == ["visible", "visible", "hidden"]

    def test_every_cell_is_text_even_when_edited(self):
        book = load_workbook(io.BytesIO(write_workbook(replace(PACK, name="=1+1"))))
        cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.value]
        assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}
        assert {cell.value[0] for cell in cells if cell.quotePrefix} == set("=+-@")
        assert not [cell for cell in cells if cell.value[0] in "=+-@" and not cell.quotePrefix]
        assert {book["Cards"].column_dimensions[letter].number_format for letter in "ABCDE"} == {"@"}

    @pytest.mark.parametrize("pack", [PACK, make_pack(0, 0), with_card(PACK, "c0", suits=("a,b", "c; d"))])
    def test_it_comes_back_unchanged(self, plan, pack):
        found = plan(write_workbook(pack), pack)
        assert (gist(found), found.notes) == (({}, [], []), [])
        assert found.unchanged == len(pack.cards) + len(pack.faces)


@pytest.mark.parametrize("name", ["libreoffice.xlsx", "libreoffice.ods"])
def test_it_survives_libreoffice(plan, name):
    found = plan((SAVED / name).read_bytes(), name=name)
    changed = {
        "c0": {"text": YACHT},
        "c1": {"rating": "cheeky"},
        "c4": {"text": "This person lies to the toaster!"},
        "f1": {"bio": "Keeps bees."},
    }
    assert gist(found) == (changed, ["1/2", "=2+2 is how this person flirts"], ["c2"])
    assert ([entry.id for entry in found.changed if entry.rewrite], found.questions) == (["c0"], [])
    with zipfile.ZipFile(SAVED / name) as archive:
        contents = b"".join(map(archive.read, archive.namelist()))
    assert not any(formula in contents for formula in (b"</f>", b"table:formula"))


REARRANGEMENTS = {
    "as it is": lambda rows: rows,
    "sorted": lambda rows: [rows[0], *sorted(rows[1:], key=lambda row: row[1])],
    "shuffled with its headings": lambda rows: Random(1).sample(rows, len(rows)),
    "empty rows": lambda rows: [each for row in rows for each in ([], [" "], row)],
    "a title": lambda rows: [["Our cards"], ["", "Ask Bo before changing these"], [], *rows],
    "columns reversed": lambda rows: [row[::-1] for row in rows],
    "a column of remarks": lambda rows: [["Notes" if row is rows[0] else "ok", *row] for row in rows],
    "fit words deleted": lambda rows: [row[:3] for row in rows],
    "headings retyped": lambda rows: [["id ", "Card", "RATING:", "suits", "unless"], *rows[1:]],
    "headings repeated": lambda rows: [*rows[:9], rows[0], *rows[9:]],
    "a row twice": lambda rows: [*rows, rows[1], rows[5]],
    "words reordered": lambda rows: [[*row[:3], "; ".join(row[3].title().split(", ")[::-1])] for row in rows],
}


@pytest.mark.parametrize("how", REARRANGEMENTS)
def test_rearranging_changes_nothing(plan, book, how):
    book.set("c0", Text=YACHT, Rating="Adult")
    book.remove("c3")
    book.add("", "Sings in lifts", "", "", "")
    book.write(REARRANGEMENTS[how](book.rows()))
    assert gist(plan(book)) == ({"c0": {"text": YACHT, "rating": "adult"}}, ["Sings in lifts"], ["c3"])


class TestSheets:
    def test_they_may_be_renamed_moved_and_copied(self, plan, book):
        book.book.copy_worksheet(book.book["Cards"])
        book.set("c0", Text=YACHT)
        book.set("f1", "Faces", Name="Benny")
        book.book.move_sheet("Cards", 3)
        book.book["Faces"].title, book.book[record.SHEET].title = "Leute", "Blatt3"
        found = plan(book)
        assert gist(found) == ({"c0": {"text": YACHT}, "f1": {"name": "Benny"}}, [], [])
        assert found.notes == ["Read one sheet of each kind, and passed over “Cards Copy”."]

    @pytest.mark.parametrize("name", ["Cards", "Faces"])
    def test_the_rows_of_a_deleted_one_are_not_missing(self, plan, book, name):
        del book.book[name]
        assert gist(plan(book)) == ({}, [], [])

    def test_two_columns_of_one_name_are_refused(self, plan, book):
        book.write([[*row, row[1]] for row in book.rows()])
        with pytest.raises(StudioError, match="“Cards” has 2 columns called Text"):
            plan(book)

    def test_lost_headings_are_refused(self, plan, book):
        book.write(book.rows()[1:])
        with pytest.raises(StudioError, match="no heading row"):
            plan(book)

    def test_a_newer_record_is_refused(self, plan, monkeypatch):
        with monkeypatch.context() as patch:
            patch.setattr(record, "VERSION", record.VERSION + 1)
            newer = write_workbook(PACK)
        with pytest.raises(StudioError, match="newer version"):
            plan(newer)


class TestIds:
    def test_a_copied_row_is_new_wherever_it_is_and_brings_no_stale_words(self, plan, book):
        heading, first, *rest = book.rows()
        book.write([heading, ["c0", YACHT, *first[2:]], ["c0", "Naps", "", "lazy"], first, *rest])
        found = plan(book)
        assert gist(found) == ({}, ["Naps", YACHT], [])
        assert [entry.cells["suits"] for entry in found.new] == ["", "lazy"]

    def test_those_that_became_numbers_and_dates_are_still_known(self, plan, book):
        for row_id, spoilt in {"007": 7, "12e3": 12000, "1234567890123456": 1.23456789012346e15}.items():
            book.set(row_id, ID=spoilt, Text=f"Once {row_id}")
        book.set("1-2", ID="2026-01-02", Rating="adult")
        book.set("2024-01-05", ID=45296, Text=f"{AWKWARD_CARDS['2024-01-05']}s")
        book.set("TRUE", ID=True, Text="Naps")
        changed, new, missing = gist(plan(book))
        assert (changed.keys(), new, missing) == (set(list(AWKWARD_CARDS)[:5]) | {"1234567890123456"}, [], [])

    def test_without_their_column_rows_are_matched_by_text(self, plan, book):
        book.set("c0", Text=YACHT)
        book.set("c1", Text="This person apologizes to the toaster.")
        book.set("c2", Rating="adult")
        book.write([row[1:] for row in book.rows()])
        found = plan(book)
        changed, new, missing = gist(found)
        assert (list(changed), new, missing) == (["c1", "c2"], [YACHT], ["c0"])
        assert "no ID column" in found.notes[0]

    def test_a_new_row_never_overwrites_a_deleted_one_that_it_resembles(self, plan, book):
        book.remove("c0")
        book.add("", "This person argues with the roaster.")
        assert gist(plan(book)) == ({}, ["This person argues with the roaster."], ["c0"])

    def test_sorting_only_some_columns_is_refused(self, plan, book):
        heading, *rows = book.rows()
        book.write([heading, *([a[0], *b[1:]] for a, b in zip(rows, reversed(rows), strict=True))])
        with pytest.raises(StudioError, match="In 30 rows of Cards, the ID is beside another row’s text"):
            plan(book)


class TestEditsOnBothSides:
    def test_only_a_row_that_both_changed_is_a_question(self, plan, book):
        pack = with_card(with_card(with_card(PACK, "c0", text="Naps"), "c1", text="Hums"), "c2", text=YACHT)
        book.set("c0", Rating="adult")
        book.set("c2", Text=YACHT)
        book.set("c3", Rating="adult")
        found = plan(book, pack)
        assert gist(found) == ({"c0": {"rating": "adult"}, "c3": {"rating": "adult"}}, [], [])
        assert [(entry.id, entry.changed_here) for entry in found.questions] == [("c0", ["text"])]
        assert found.notes == ["Kept the Studio’s newer version of 1 card."]

    def test_a_card_deleted_here_stays_so_unless_its_row_was_edited(self, plan, book):
        book.set("c1", Text=YACHT)
        found = plan(book, without_card(without_card(PACK, "c0"), "c1"))
        assert [(entry.id, entry.question, entry.cells["suits"]) for entry in found.new] == [("c1", True, "")]

    def test_a_card_added_here_is_not_missing_and_one_changed_here_is_flagged(self, plan, book):
        book.remove("c0", "c1")
        pack = with_card(replace(PACK, cards=(*PACK.cards, Card("later", "Naps"))), "c1", rating="adult")
        assert [(each.id, each.question) for each in plan(book, pack).missing] == [
            ("c0", False),
            ("c1", True),
        ]

    def test_a_damaged_line_of_the_record_makes_its_row_a_question(self, plan, book):
        line = book.book[record.SHEET]["A2"]
        line.value = line.value.replace("/", "/9", 1)
        book.set("c0", Text=YACHT)
        book.set("c1", Text="Naps")
        assert [(entry.id, entry.question) for entry in plan(book).changed] == [("c0", True), ("c1", False)]


class TestRewrites:
    def test_words_go_unless_they_were_changed_for_the_new_text(self, plan):
        pack = with_card(with_card(PACK, "c0", unless=("cheap",)), "c1", unless=("cheap",))
        book = Spreadsheet(write_workbook(pack))
        book.set("c0", Text=YACHT)
        book.set("c1", Text="Naps", Suits="lazy")
        book.set("c2", Text=pack.cards[2].text.replace("person", "perosn"))
        assert [entry.stale_words for entry in plan(book, pack).changed] == [
            ["suits", "unless"],
            ["unless"],
            [],
        ]

    def test_a_text_is_compared_with_the_one_that_its_fits_were_made_for(self, plan, book):
        book.set("c0", Text=f"{PACK.cards[0].text}!")
        assert not plan(book).changed[0].rewrite
        assert plan(book, fitted={"c0": YACHT}).changed[0].rewrite


def test_a_fit_word_that_no_face_has_is_pointed_out(plan, book):
    book.set("c0", Suits="welthy, wealthy, hat, monocle")
    book.set("f1", "Faces", Tags="monocle")
    assert plan(book).notes == ["No face has “welthy”, so check the spelling under Suits and Unless."]


class TestRowsThatCannotBeUsed:
    @pytest.mark.parametrize(
        ("cells", "cause"),
        [
            ({"Text": "x" * 201}, "200 characters at most"),
            ({"Text": None}, "cannot be empty"),
            ({"Text": "=1+2"}, "cannot be empty"),
            ({"Text": YACHT, "Rating": "adlt"}, "but not “adlt”"),
            ({"Suits": "x" * 41}, "40 characters at most"),
            ({"Text": PACK.cards[5].text.upper()}, "Another card says the same"),
        ],
    )
    def test_each_is_left_out_whole_and_is_not_missing(self, plan, book, cells, cause):
        book.set("c0", **cells)
        book.set("c1", Rating="adult")
        found = plan(book)
        assert ([entry.id for entry in found.changed], found.missing) == (["c1"], [])
        assert [cause in each.cause for each in found.left_out] == [True]

    def test_two_cards_may_swap_texts_but_none_takes_a_text_that_stays(self, plan, book):
        texts = [card.text for card in PACK.cards]
        for to, source in ((0, 1), (1, 0), (2, 3), (3, 4)):
            book.set(f"c{to}", Text=texts[source])
        found = plan(book)
        assert ([entry.id for entry in found.changed], len(found.left_out)) == (["c0", "c1"], 2)

    def test_a_new_face_needs_a_photo(self, plan, book):
        book.add("", "Zed", sheet="Faces")
        assert "needs a photo" in plan(book).left_out[0].cause


class TestAnotherPack:
    def test_a_copy_is_updated_and_gains_no_card_that_it_left_out(self, plan, book):
        book.set("c0", Text=YACHT)
        found = plan(book, replace(PACK, id="copy", cards=PACK.cards[:5]))
        assert gist(found) == ({"c0": {"text": YACHT}}, [], [])
        assert "another pack, “Club”. One is a copy" in found.notes[0]

    @pytest.mark.parametrize("trust_ids", [False, True])
    def test_one_that_merely_has_the_same_ids_is_only_added_to(self, plan, trust_ids):
        other = with_card(distinct_pack("Other"), "c7", text=PACK.cards[0].text)
        changed, new, missing = gist(plan(EXPORT, other, trust_ids=trust_ids))
        assert (changed, len(new), missing) == ({}, len(PACK.cards) - 1, [])


class TestWithoutTheRecord:
    @pytest.mark.parametrize("delimiter", ",;\t")
    def test_csv_updates_by_id_and_says_what_it_cannot_know(self, plan, book, delimiter):
        book.set("c0", Text=YACHT)
        found = plan(book.as_csv(delimiter), name="cards.csv")
        assert gist(found) == ({"c0": {"text": YACHT}}, [], [])
        assert "does not say what its rows started as" in found.notes[0]

    def test_short_ids_alone_make_no_workbook_of_a_list(self, plan):
        table = b"id,text\nc0,Naps\nc1,Hums\n"
        assert plan(table, tiled_pack(), "list.csv") is None
        assert list(gist(plan(table, tiled_pack(), "list.csv", trust_ids=True))[0]) == ["c0", "c1"]

    @pytest.mark.parametrize(
        "data", [b"Naps\nHums\n", b"Text,Text,ID\na,b,1\n", b"Card,Rating\nNaps,family\n", b""]
    )
    def test_an_ordinary_list_is_left_to_the_ordinary_reader(self, plan, data):
        assert plan(data, name="list.csv") is None
