"""A workbook's way out of the Studio and back, through the pages' routes and the commands."""

import io
from dataclasses import replace

import pytest
from openpyxl import Workbook
from sqlalchemy import select

from studio.library.cards import change_card
from studio.library.editing import History, redo, undo
from studio.library.packs import find_pack
from studio.library.transfer import stored_pack
from studio.pack import limits
from studio.pack.cardlists import reader
from studio.pack.text import repeat_key
from studio.storage.rows import CardRow, LessonRow
from tests.support.library import act, everything_in, history_of, shelve, tiled_pack
from tests.support.workbooks import Spreadsheet

YACHT = "This person owns a yacht."


@pytest.fixture
def pack(store):
    pack = tiled_pack("Club", faces=17)
    pack = replace(pack, cards=tuple(replace(card, marks={"f0": True}) for card in pack.cards))
    shelve(store, pack)
    with store.db.write() as session:
        for card in pack.cards[:3]:
            about = {"question_key": repeat_key(card.text), "question": card.text, "face_id": "f1"}
            session.add(LessonRow(pack_id=pack.id, **about, yes=2, no=0))
    return pack


@pytest.fixture
def book(owner, pack):
    return Spreadsheet(owner.get("/packs/club/cards.xlsx").data)


def preview(owner, book):
    return owner.upload("/api/packs/club/workbook", book.saved(), "cards.xlsx").json["workbook"]


def confirm(owner, shown, **answers):
    return owner.post(f"/api/packs/club/workbook/{shown['ticket']}", answers)


def cards_of(store):
    return {card.id: card for card in stored_pack(store, "club").cards}


def taught(store):
    with store.db.read() as session:
        return set(session.scalars(select(LessonRow.question)))


class TestOnThePage:
    def test_a_preview_changes_nothing_and_backing_out_leaves_nothing(self, owner, store, pack, book):
        before = everything_in(store)
        book.set("c0", Text=YACHT)
        shown = preview(owner, book)
        [row] = shown["changed"]
        assert row["cells"] == [{"what": "Text", "here": pack.cards[0].text, "workbook": YACHT}]
        assert row["clears"] == f"{', '.join(pack.cards[0].suits)}; 1 pick"
        owner.delete(f"/api/imports/{shown['ticket']}")
        assert everything_in(store) == before

    def test_an_update_is_one_step_and_deletes_only_what_was_ticked(self, owner, store, pack, book):
        lessons = taught(store)
        book.set("c0", Text=YACHT)
        book.set("f1", "Faces", Name="Benny", Tags="Hat, tie")
        book.add("", "Naps", "family", "lazy", "sporty")
        book.remove("c4", "c5")
        book.remove("f16", sheet="Faces")
        reply = confirm(owner, preview(owner, book), delete=["card:c4", "face:f16", "card:c9"]).json
        assert reply["lines"] == [
            "Updated 1 card and 1 face.",
            "Added 1 card.",
            "Deleted 1 card and 1 face.",
            "Cleared the old fits of 1 rewritten card.",
            "Kept 1 row that the workbook lacks.",
        ]
        after = stored_pack(store, "club")
        assert [card.id for card in after.cards[:-1]] == [card.id for card in pack.cards if card.id != "c4"]
        last = after.cards[-1]
        assert (last.text, last.rating, last.suits, last.unless) == ("Naps", "family", ("lazy",), ("sporty",))
        assert (len(after.faces), after.faces[1].name, after.faces[1].tags) == (16, "Benny", ("hat", "tie"))
        act(store, "club", undo)
        assert (stored_pack(store, "club"), taught(store)) == (pack, lessons)
        assert history_of(store, "club") == History(None, "update from a workbook")
        act(store, "club", redo)
        assert stored_pack(store, "club") == after

    def test_only_another_joke_loses_its_fits_and_lessons(self, owner, store, pack, book):
        typo = pack.cards[2].text.replace("person", "perosn")
        book.set("c0", Text=YACHT, Suits="wealthy")
        book.set("c1", Text="Says sorry to bread")
        book.set("c2", Text=typo)
        confirm(owner, preview(owner, book), same_joke=["card:c1"])
        cards = cards_of(store)
        assert (cards["c0"].suits, cards["c0"].marks) == (("wealthy",), {})
        assert cards["c1"] == replace(pack.cards[1], text="Says sorry to bread")
        assert cards["c2"] == replace(pack.cards[2], text=typo)
        assert taught(store) == {"Says sorry to bread", typo}
        with store.db.read() as session:
            assert not any(session.scalars(select(CardRow.in_doubt)))

    def test_the_same_workbook_again_changes_nothing(self, owner, store, book):
        book.set("c0", Text=YACHT)
        book.add("", "Naps")
        shown = preview(owner, book)
        assert [confirm(owner, shown).status_code for _ in range(2)] == [200, 404]
        after = stored_pack(store, "club")
        again = confirm(owner, preview(owner, book)).json
        assert (again["lines"], stored_pack(store, "club")) == (["Nothing was changed."], after)

    def test_a_question_goes_the_studios_way_unless_answered(self, owner, store, book):
        for card_id in ("c0", "c1"):
            act(store, "club", change_card, card_id, {"rating": "adult"})
            book.set(card_id, Suits="vain")
        confirm(owner, preview(owner, book), use_workbook=["card:c1"])
        cards = cards_of(store)
        assert [(cards[each].suits == ("vain",), cards[each].rating) for each in ("c0", "c1")] == [
            (False, "adult"),
            (True, "adult"),
        ]

    def test_an_edit_after_the_preview_stops_the_update(self, owner, store, book):
        book.set("c0", Text=YACHT)
        shown = preview(owner, book)
        act(store, "club", change_card, "c0", {"text": "Naps"})
        assert confirm(owner, shown).status_code == 409
        assert cards_of(store)["c0"].text == "Naps"

    def test_a_preview_is_for_its_own_pack_alone(self, owner, store, pack, book):
        book.set("c0", Text=YACHT)
        other = shelve(store, replace(pack, id="twin"))
        assert (
            owner.post(f"/api/packs/{other}/workbook/{preview(owner, book)['ticket']}", {}).status_code == 404
        )

    def test_a_full_pack_takes_as_many_new_cards_as_it_loses(self, owner, store, book, monkeypatch):
        monkeypatch.setattr(limits, "MAX_CARDS", 20)
        book.remove("c0")
        book.add("", "Naps")
        book.add("", "Hums")
        report = confirm(owner, preview(owner, book), delete=["card:c0"]).json["report"]
        assert ([each["title"] for each in report["left_out"]], len(cards_of(store))) == (["Hums"], 20)

    @pytest.mark.parametrize("pasted", [False, True])
    def test_the_ordinary_import_takes_this_path(self, owner, store, book, pasted):
        book.set("c0", Text=YACHT)
        data, query = (book.as_csv("\t"), {"pasted": 1}) if pasted else (book.saved(), {})
        shown = owner.upload("/api/packs/club/cards/preview", data, **query).json["workbook"]
        confirm(owner, shown)
        assert (len(cards_of(store)), cards_of(store)["c0"].text) == (20, YACHT)

    def test_other_files_and_other_places_say_where_to_go(self, owner, guest, book):
        assert "drop it on the Cards tab" in owner.upload("/api/packs/club/workbook", b"Naps").json["error"]
        assert "drop it on the Cards tab" in owner.upload("/api/imports", book.saved()).json["error"]
        assert guest.get("/packs/club/cards.xlsx").status_code == 302


class TestCommands:
    @pytest.fixture
    def book(self, cli, pack, tmp_path):
        assert cli("export", "club", "-o", tmp_path / "cards.xlsx", "--json").json["cards"] == 20
        book = Spreadsheet((tmp_path / "cards.xlsx").read_bytes())
        book.set("c0", Text=YACHT)
        return book

    @pytest.fixture
    def bring_back(self, cli, book, tmp_path):
        def bring_back(*options, command=("add", "club"), **typing):
            (tmp_path / "cards.xlsx").write_bytes(book.saved())
            return cli(*command, "--cards", tmp_path / "cards.xlsx", *options, **typing)

        return bring_back

    @pytest.mark.parametrize("options", [["--update"], []])
    def test_known_ids_update_and_others_are_added(self, bring_back, book, store, options):
        book.add("mine", "Naps")
        book.remove("c1")
        result = bring_back(*options, "--json")
        assert (result.code, result.json["cards"], result.json["cleared"]) == (0, 21, 1)
        assert result.json["updated"] == result.json["added"] == {"faces": 0, "cards": 1}
        assert [each["id"] for each in result.json["missing"]] == ["c1"]
        assert (cards_of(store)["c0"].text, cards_of(store)["c0"].suits) == (YACHT, ())

    def test_a_dry_run_tells_all_and_changes_nothing(self, bring_back, book, store, pack):
        book.remove("c1")
        before = everything_in(store)
        result = bring_back("--dry-run", "--delete-missing")
        assert f"Text becomes “{YACHT}”" in result.out and "Deleted 1 card." in result.out
        assert everything_in(store) == before
        bring_back("--delete-missing", "--same-jokes")
        assert (len(cards_of(store)), cards_of(store)["c0"].suits) == (19, pack.cards[0].suits)

    @pytest.mark.parametrize(
        ("options", "typed", "code", "workbook_wins"),
        [
            ([], None, 1, False),
            (["--prefer", "studio"], None, 0, False),
            (["--prefer", "workbook"], None, 0, True),
            ([], "w\nw\n", 0, True),
            ([], "\n\n", 0, False),
        ],
    )
    def test_questions(self, bring_back, book, store, options, typed, code, workbook_wins):
        act(store, "club", change_card, "c0", {"text": "Naps"})
        act(store, "club", change_card, "c1", {"rating": "adult"})
        book.remove("c1")
        result = bring_back("--update", "--delete-missing", *options, typed=typed)
        assert (result.code, "--prefer" in result.err) == (code, code == 1)
        cards = cards_of(store)
        assert (cards["c0"].text, "c1" in cards) == ((YACHT, False) if workbook_wins else ("Naps", True))

    def test_a_new_pack_takes_its_cards_with_their_words(self, bring_back, store, pack):
        slug = bring_back(command=("new", "Second")).last_line
        assert [card.suits for card in stored_pack(store, slug).cards] == [card.suits for card in pack.cards]
        with store.db.read() as session:
            assert find_pack(session, "club").revision == 0

    def test_update_adds_a_plain_list(self, cli, pack, tmp_path):
        (tmp_path / "list.txt").write_text("Naps\nHums\n")
        result = cli("add", "club", "--cards", tmp_path / "list.txt", "--update", "--json").json
        assert (result["added"]["cards"], result["updated"]["cards"]) == (2, 0)


def test_words_typed_for_an_unanswered_rewrite_replace_its_old_fits(owner, store, pack):
    act(store, "club", change_card, "c0", {"text": YACHT})
    book = Spreadsheet(owner.get("/packs/club/cards.xlsx").data)
    assert book.rows()[1][1:4] == [YACHT, "", ""]
    book.set("c0", Suits="rich")
    confirm(owner, preview(owner, book))
    assert (cards_of(store)["c0"].suits, cards_of(store)["c0"].marks) == (("rich",), {})


def questions_in(shown):
    return [(entry["key"], entry["question"]) for entry in shown["changed"]]


def test_the_same_rows_are_edited_again_and_again_without_a_question(owner, store, book):
    book.set("c1", Suits="rich")
    for text in (YACHT, "Hums in lifts", "Bakes at night"):
        book.set("c0", Text=text)
        book.set("f0", "Faces", Bio=text)
        shown = preview(owner, book)
        assert not any(entry["question"] for entry in shown["changed"])
        confirm(owner, shown)
        assert (cards_of(store)["c0"].text, cards_of(store)["c0"].suits) == (text, ())
    assert [preview(owner, book)[key] for key in ("changed", "notes")] == [[], []]

    act(store, "club", change_card, "c0", {"text": "Naps"})
    assert preview(owner, book)["changed"] == []
    book.set("c0", Text="Snores")
    assert questions_in(preview(owner, book)) == [("card:c0", True)]


@pytest.mark.parametrize("way", ["undo", "reverse"])
def test_an_update_that_was_taken_back_can_be_made_again(owner, store, book, way):
    book.set("c0", Text=YACHT)
    step = confirm(owner, preview(owner, book)).json["step"]
    if way == "reverse":
        act(store, "club", change_card, "c5", {"rating": "adult"})
    assert owner.post(f"/api/packs/club/{way}", {"id": step} if way == "reverse" else {}).status_code == 200
    assert questions_in(preview(owner, book)) == [("card:c0", False)]


def test_a_friends_copy_of_the_same_workbook_still_asks(owner, book):
    theirs = Spreadsheet(book.saved())
    book.set("c0", Text=YACHT)
    book.set("c1", Text="Hums in lifts")
    confirm(owner, preview(owner, book))
    theirs.set("c0", Text="Bakes at night")
    assert questions_in(preview(owner, theirs)) == [("card:c0", True)]


def test_an_ordinary_spreadsheet_is_parsed_once_and_read_as_a_list(owner, pack, monkeypatch):
    plain, file, parsed = Workbook(), io.BytesIO(), []
    for text in ("Joke", YACHT, "Hums in lifts"):
        plain.active.append([text])
    plain.save(file)
    read_sheets = reader.read_sheets
    monkeypatch.setattr(reader, "read_sheets", lambda *file: parsed.append(1) or read_sheets(*file))
    reply = owner.upload("/api/packs/club/cards/preview", file.getvalue(), "jokes.xlsx").json
    assert ([line[0] for line in reply["lines"]], parsed) == ([YACHT, "Hums in lifts"], [1])


def test_a_card_that_the_workbook_added_is_touched_up_in_place(owner, store, pack, book):
    book.add("", "This person owns a yaht and a half.", "", "smug", "")
    confirm(owner, preview(owner, book))
    for text, rating in (
        ("This person owns a yacht and a half.", "adult"),
        ("This person owns a yacht and a half!", "cheeky"),
    ):
        book.write([*book.rows()[:-1], ["", text, rating, "smug", ""]])
        confirm(owner, preview(owner, book))
        added = list(cards_of(store).values())[len(pack.cards) :]
        assert [(card.text, card.rating, card.suits) for card in added] == [(text, rating, ("smug",))]


def test_a_workbook_without_its_cards_says_so(owner, book):
    del book.book["Cards"]
    assert preview(owner, book)["notes"] == [
        "It has no Cards sheet that can be read, so the cards are left alone."
    ]


def test_an_older_workbook_does_not_undo_what_a_fresh_one_did_to_its_new_card(owner, store, book):
    book.add("", YACHT, "", "", "")
    confirm(owner, preview(owner, book))
    fresh = Spreadsheet(owner.get("/packs/club/cards.xlsx").data)
    fresh.set(list(cards_of(store))[-1], Rating="adult")
    confirm(owner, preview(owner, fresh))
    assert [preview(owner, book)[key] for key in ("changed", "new", "missing")] == [[], [], []]
