import io

import pytest
from openpyxl import Workbook

from scripts.sample_files import document_with, old_workbook, spreadsheet_with
from studio.errors import StudioError
from studio.pack.cardlists import Line, read_card_list, read_pasted
from tests.support.pack_files import kept


def paragraph(text, look=""):
    return f"<w:p><w:pPr>{look}</w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"


def sheet(*cells, repeated=1):
    row = "".join(
        f'<table:table-cell office:value-type="string" table:number-columns-repeated="{min(repeated, 999)}">'
        f"<text:p>{cell}</text:p></table:table-cell>"
        for cell in cells
    )
    row = f'<table:table-row table:number-rows-repeated="{repeated}">{row}</table:table-row>'
    return spreadsheet_with(f'<table:table table:name="A">{row}</table:table>'.encode())


def test_a_word_document_gives_its_paragraphs_without_headings_or_deleted_text():
    body = (
        paragraph("Party", '<w:pStyle w:val="Heading1"/>')
        + paragraph("Here are mine:")
        + paragraph("Naps &amp; hums", "<w:numPr/>")
        + "<w:p><w:pPr><w:numPr/></w:pPr><w:r><w:t>Owns a </w:t></w:r>"
        "<w:del><w:r><w:t>goat</w:t></w:r></w:del>"
        "<w:ins><w:r><w:t>boat</w:t></w:r></w:ins></w:p>"
    )
    assert kept(document_with(body.encode())) == ["Naps & hums", "Owns a boat"]


def test_a_table_in_a_document_is_read_as_a_table():
    rows = [("Name", "Card"), ("Ann", "Naps at work"), ("Bo", "Hums in lifts")]
    word = "".join(f"<w:tr><w:tc>{paragraph(a)}</w:tc><w:tc>{paragraph(b)}</w:tc></w:tr>" for a, b in rows)
    rich = "".join(rf"\trowd {a}\cell {b}\cell\row " for a, b in rows)
    for data in (document_with(f"<w:tbl>{word}</w:tbl>".encode()), rf"{{\rtf1 {rich}}}".encode()):
        assert read_card_list(data).lines == (Line("Naps at work", "Ann"), Line("Hums in lifts", "Bo"))


def test_rich_text_keeps_accents_and_emoji_and_loses_bullets():
    data = (
        rb"{\rtf1\ansi\ansicpg1252{\listtext\tab\'95\tab}Says caf\'e9\par \b Naps\b0  \u-10179?\u-8702?\par}"
    )
    assert kept(data) == ["Says café", "Naps 😂"]


def test_a_link_in_rich_text_gives_its_words_alone():
    link = rb'{\field{\*\fldinst{HYPERLINK "https://example.com"}}{\fldrslt boat}}'
    assert kept(rb"{\rtf1{\fonttbl\f0\fcharset204 A;}Owns a " + link + rb"\par\f0 \'e4\'e0}") == [
        "Owns a boat",
        "да",
    ]


def test_an_xls_workbook_opens_on_its_cards():
    found = read_card_list(old_workbook())
    assert found.columns[found.column] == "Ideas: Card"
    assert found.lines[:2] == (Line("Irons their socks", "Zoë"), Line("Says “café” with the accent", "Bo"))


def test_an_ods_workbook_is_read():
    assert kept(sheet("7", "Naps at work")) == ["Naps at work"]


def test_a_workbook_opens_on_its_fullest_sheet():
    book = Workbook()
    sheets = {
        "Example": ["Card", "An example of a card"],
        "Guests": [f"Guest Number{letter}" for letter in "abcdefgh"],
        "Notes": ["Please write " + "many more words " * 12],
        "Ours": ["Naps at work", "Hums in lifts", "Owns a boat"],
    }
    for name, cells in sheets.items():
        added = book.create_sheet(name)
        for cell in cells:
            added.append([cell])
    book.save(buffer := io.BytesIO())
    assert kept(buffer.getvalue()) == sheets["Ours"]


@pytest.mark.parametrize(
    "text",
    [
        '["Naps at work", null, "Hums"]',
        '{"name": "Club", "faces": [1, 2, 3], "cards": [{"id": "a", "text": "Naps at work"}, "Hums"]}',
        '[{"n": 1, "funny": "Naps at work"}, {"n": 2, "funny": "Hums"}]',
        '// Ours\n[\n  "Naps at work",\n  "Hums",\n]',
        "```\n#separator:tab\nNaps at work\ta\nHums\tb\n```",
        '[["Name", "Card"], ["Ann", "Naps at work"], ["Bo", "Hums"]]',
        '```json\n[\n  "Naps at work",\n  "Hums"\n]\n```',
        "#separator:tab\n#html:true\n#guid column:1\n#deck column:2\nx\tClub\t<b>Naps</b>&nbsp;at<br>work\t"
        "A far longer text on the back\ny\tClub\t{{c1::Hums::verb}}[sound:a.mp3]\tAnd another long one\n",
        '#separator:Semicolon\n#columns:Front;Back\n"Naps at work";a\nHums;b\n',
    ],
)
def test_json_lists_and_anki_notes_give_their_cards(text):
    assert kept(text.encode()) == [line.text for line in read_pasted(text).lines] == ["Naps at work", "Hums"]


@pytest.mark.parametrize(
    "text",
    [
        "Sure! Here are two.\n\n1. **Naps at work**\n2. *Naps* __at__ `home`\n\nWant more? Just ask.\nEnjoy!",
        "Klar, hier sind zwei Karten:\n\n- Naps at work\n- Naps at home\n\nViel Spaß beim Spielen!",
        "Here you go\n---\n**Office**\n**1. Naps at work**\n\n**Home:**\n2. ***Naps at home***",
        "Here are two cards:\nNaps at work\nNaps at home\nLet me know if you want more",
    ],
)
def test_emphasis_and_chatter_around_a_list_are_dropped_and_named(text):
    found = read_pasted(text)
    assert [line.text for line in found.lines] == ["Naps at work", "Naps at home"]
    assert text.split("\n")[0] in " ".join(found.notes)


@pytest.mark.parametrize(
    "texts",
    [
        ["Says f**k and s**t", "Thinks 2*3*4 is 9", "Names files like_this_one", "Has never ___ or ___"],
        ["Sure, they said", "Naps", "Let me know, they say, and never reply"],
    ],
)
def test_cards_that_only_look_like_markup_or_chatter_stay(texts):
    assert kept("\n".join(texts)) == texts


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (old_workbook()[:700], "is damaged, has a password"),
        (sheet("Naps", repeated=50_000), "too large a workbook"),
        (document_with(b"<w:p>"), "damaged Word document"),
        (document_with(b"<w:p/>" * 400_001), "too long a document"),
        (document_with(b"<w:p>" * 5_000 + b"</w:p>" * 5_000), "damaged Word document"),
        (b"{\\rtf1" + b"\\b" * 500_001, "too long a document"),
        (b"{\\rtf1{\\fonttbl" + b"\\f1\\fcharset0 " * 9_000 + b"}}", "damaged rich text"),
        (b'[["a"' + b",0" * 6_000_000, "over 6,000,000 values"),
        (b'{"a":' * 50_000, "damaged or was cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_document_that_cannot_be_read_names_the_cause(data, cause):
    with pytest.raises(StudioError, match=cause):
        read_card_list(data, "cards")


def test_a_workbook_is_not_called_damaged_when_its_reader_does_not_load(tmp_path, monkeypatch):
    (tmp_path / "python_calamine.py").write_text("raise ImportError('DLL load failed')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(StudioError, match=r"python-calamine.*\(ImportError: DLL load failed\)") as raised:
        read_card_list(old_workbook(), "cards")
    assert "damaged" not in str(raised.value)
