import json

import pytest

from scripts.sample_files import zipped
from studio.pack.cardlists import Line, read_card_list, read_pasted
from tests.support.pack_files import kept

ANDROID, IPHONE = "2/4/23, 10:35 - ", "[04.02.23, 22:35:01] "


def test_the_sample_chats_give_their_messages_oldest_first(samples):
    target = json.loads((samples / "chats/target.json").read_text(encoding="utf-8"))
    expected = list(dict.fromkeys(each["message"] for each in reversed(target)))
    assert [kept(path.read_bytes()) for path in (samples / "chats").glob("*.txt")] == [expected] * 2


@pytest.mark.parametrize(
    "stamp",
    [
        "2/4/23, 10:35\u202fPM - ",
        "04.02.23 um 22:35 - ",
        "2023-02-04, 10:35 p.\xa0m. - ",
        "4.2.2023 klo 22.35 - ",
        "04/02/2023 à 22:35 - ",
        "2023. 2. 4. 오후 10:35 - ",
        "2023년 2월 4일 오후 10:35 - ",
        "2023/2/4 下午10:35 - ",
        "٤\u200f/٢\u200f/٢٠٢٣، ١٠:٣٥ م - ",
        "4 Feb 2023, 22:35 - ",
        "Feb 4, 2023, 10:35 PM - ",
        "22:35, 4/2/2023 - ",
        "04/02/2023, 22:35:01: ",
        "[2/4/23, 10:35:01\u202fPM] ",
        "[04-02-2023 22:35:01] ",
        "[10:35 pm, 04/02/2023] ",
        "[04/02, 22:35] ",
    ],
)
def test_any_date_style_is_read(stamp):
    found = read_pasted(f"{stamp}~\u202fAnn: Has one rule:\n\nno rules\n{stamp}\u202a+44 7700\u202c: Naps")
    assert (found.kind, found.lines) == (
        "chat",
        (Line("Has one rule: no rules", "Ann"), Line("Naps", "+44 7700")),
    )


@pytest.mark.parametrize(
    "message",
    [
        ANDROID + "Ann added Bo",
        ANDROID + "Ann hat den Betreff zu „Plan: B“ geändert",
        ANDROID + "Ann changed the group description: be nice",
        ANDROID + "Bo: <Medien ausgeschlossen>",
        ANDROID + "Bo: <メディアなし>",
        ANDROID + "Bo: IMG-20230204-WA0001.jpg (archivo adjunto)",
        ANDROID + "Bo: This message was deleted",
        ANDROID + "Bo: Ce message a été supprimé.",
        ANDROID + "Bo: null",
        ANDROID + "Bo: location: https://maps.example.com/?q=1,2",
        ANDROID + "Bo: POLL:\nPizza?\nOPTION: Yes (2 votes)",
        IPHONE + "Club: \u200eAnn heeft de groep gemaakt",
        f"\u200e{IPHONE}Bo: \u200e<attached: 0001-PHOTO.jpg>",
        f"\u200e{IPHONE}Bo: Menu.pdf • \u200e3 pages \u200edocument omitted",
    ],
)
def test_what_nobody_wrote_is_left_out_and_counted(message):
    found = read_pasted(f"{ANDROID}Ann: Naps\n{message}")
    assert found.lines == (Line("Naps", "Ann"),)
    assert found.notes == ("Left out 1 photo, link or system message.",)


@pytest.mark.parametrize(
    ("message", "text"),
    [
        (ANDROID + "Bo: Naps <This message was edited>", "Naps"),
        (IPHONE + "Bo: Naps \u200e<Diese Nachricht wurde bearbeitet.>", "Naps"),
        (ANDROID + "Bo: IMG-1.jpg (file attached)\nNaps", "Naps"),
        (f"\u200e{IPHONE}Bo: Naps \u200eimage omitted", "Naps"),
        (ANDROID + 'Bo "Tank" Li: <3 naps >', "<3 naps >"),
        (ANDROID + "Bo: Shops at amazon.com (every day)", "Shops at amazon.com (every day)"),
        (ANDROID + "Bo: Has changed the subject: twice", "Has changed the subject: twice"),
    ],
)
def test_edited_messages_and_captions_are_kept(message, text):
    assert kept(message) == [text]


def test_a_zipped_export_is_read_without_its_media():
    data = zipped(
        {"a.jpg": "", "menu.txt": "Soup", "_chat.txt": f"{IPHONE}Ann: Naps", "__MACOSX/._chat.txt": ""}
    )
    found = read_card_list(data, "WhatsApp Chat - Club.zip")
    assert found.lines == (Line("Naps", "Ann"),)
    assert "“a.jpg”, “menu.txt”" in found.notes[0]


def test_a_copy_that_starts_mid_message_loses_nothing():
    assert kept(f"Irons jeans\n{IPHONE}Ann: Naps\n{IPHONE}Bo: Snores") == ["Irons jeans", "Naps", "Snores"]
