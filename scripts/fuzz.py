"""Coverage-guided fuzzing of everything that reads what people send.

    uv run --with atheris python -m scripts.fuzz [TARGET ...] [--seconds 60]

Any input must give a result or a one-line `StudioError`. To add a target, write a function of bytes that
calls the reader and asserts what must hold of its result, and give it a row in `TARGETS`. The tests run
every row too, on seeded mutations.
"""

import argparse
import io
import json
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from scripts import fuzz_moves
from scripts.sample_chats import WRITERS
from scripts.sample_files import document_with, old_workbook, spreadsheet_with, workbook_with, zipped
from studio.errors import StudioError
from studio.opponent.evidence import Evidence
from studio.opponent.judge import Judge
from studio.pack.archive import read_pack
from studio.pack.cardlists import CardList, Line, read_card_list, read_pasted, review, write_csv
from studio.pack.cardlists.preview import preview_json
from studio.pack.cardlists.reader import read_all_sheets
from studio.pack.cardlists.tables import Sheet
from studio.pack.photo_zip import photos_in_zip
from studio.pack.schema import dump_manifest, load_manifest
from studio.pack.text import repeat_key, tidy
from studio.pack.values import Card, Face, Pack
from studio.pack.workbooks.comparing import plan_sheets
from studio.pack.workbooks.layout import LAYOUTS
from studio.pack.workbooks.plan import Plan
from studio.pack.workbooks.record import record_rows

ROOT = Path(__file__).resolve().parent.parent
HANG_SECONDS = 10
MEMORY_MB = 1_024
# Coverage hooks must be in place before the readers are imported, so each target gets a new interpreter.
_CHILD = """
import atheris, sys
with atheris.instrument_imports(include=["studio"]):
    from scripts.fuzz import TARGETS
atheris.Setup(sys.argv, TARGETS[sys.argv.pop(1)].run)
atheris.Fuzz()
"""


@dataclass(frozen=True, slots=True)
class Target:
    read: Callable[[bytes], None]
    seeds: tuple[bytes, ...]
    """Good inputs, which mutations start from."""

    def run(self, data: bytes) -> None:
        try:
            self.read(data)
        except StudioError as error:
            message = str(error)
            assert len(message.splitlines()) == 1 and len(message.encode()) < 2_000, message


def pack_json(data: bytes) -> None:
    pack = load_manifest(data).pack
    assert load_manifest(dump_manifest(pack, [face.image for face in pack.faces])).pack == pack


def pack_archive(data: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input.zip")
        path.write_bytes(data)
        with suppress(StudioError):
            for photo in photos_in_zip(path):
                photo.read()
        read_pack(path, bytes.hex)


def _check_cards(found: CardList) -> None:
    texts = [line.text for line in found.lines]
    assert all(text and text == tidy(text) for text in texts)
    assert [candidate.text for candidate in review(found.lines, ["Owns a boat"])] == texts
    assert [line.text for line in read_card_list(write_csv(texts)).lines] == texts


def card_list(data: bytes) -> None:
    _check_cards(read_card_list(data, "cards.csv"))
    _check_cards(read_pasted(data.decode(errors="surrogateescape"), column=0))


def workbook_sheet(data: bytes) -> None:
    """Fuzzes a sheet's XML inside a sound zip, since a mutated zip seldom passes its checksums."""
    _check_cards(read_card_list(workbook_with(data)))


def edited_workbook(data: bytes) -> None:
    """The input is the Cards sheet, beside a sound record and without one. Then it is a file of its own."""
    rows = [line.split("\t") for line in data.decode(errors="replace").split("\n")]
    _check_plan(plan_sheets([Sheet("Cards", rows), Sheet("", list(record_rows(_EXPORTED)))], (), _EDITED, {}))
    _check_plan(plan_sheets([Sheet("", rows)], (), _EDITED, {}))
    _check_plan(plan_sheets(*read_all_sheets(io.BytesIO(data), "cards.csv"), _EDITED, {}, trust_ids=True))


def _check_plan(plan: Plan | None) -> None:
    """Whichever way its questions go, every value is within its limits and no two cards are alike."""
    if plan is None:
        return
    keys = [entry.key for entry in (*plan.changed, *plan.new, *plan.missing) if entry.id]
    assert len(keys) == len(set(keys))
    for questions_too in (False, True):
        texts = {card.id: card.text for card in _EDITED.cards}
        for number, entry in enumerate((*plan.changed, *plan.new)):
            values = LAYOUTS[entry.kind].values(entry.cells)
            if "text" in values and (questions_too or not entry.question):
                texts[entry.id or f"new {number}"] = values["text"]
        assert len({repeat_key(text) for text in texts.values()}) == len(texts)


def chat(data: bytes) -> None:
    """Also previews it, which ranks and rewrites each message."""
    found = read_card_list(data)
    _check_cards(found)
    assert all(line.reactions >= 0 and line.author != "" for line in found.lines)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "chat")
        path.write_bytes(data)
        assert len(json.loads(preview_json(path, "", None, []))["lines"]) == len(found.lines)


def chat_zip(data: bytes) -> None:
    """Form feeds part the files of a sound zip, and the first line of each is its name."""
    files = (part.partition(b"\n") for part in data.split(b"\f"))
    named = {f"a/{name[:200].decode(errors='replace').replace(chr(0), '')}": body for name, _, body in files}
    _check_cards(read_card_list(zipped(named), column=len(data) % 2))


def word_document(data: bytes) -> None:
    _check_cards(read_card_list(document_with(data)))


def rich_text(data: bytes) -> None:
    _check_cards(read_card_list(b"{\\rtf1" + data))


def other_workbook(data: bytes) -> None:
    """XML goes inside a sound .ods file, and anything else is read as it is."""
    _check_cards(read_card_list(spreadsheet_with(data) if data.startswith(b"<") else data))


def typed_question(data: bytes) -> None:
    """The first line is the question. The next two, if any, are a face's name and its own tag."""
    text, name, tag, *_ = [*data.decode(errors="surrogateescape").split("\n"), "Zoë", "rubber duck"]
    faces = (
        Face("a", tidy(name), "", "Keeps bees.", ("cap", tidy(tag)), ("smug",), fully_tagged=True),
        Face("b", "Rusty", "", tags=("sedan", "red paint") if len(data) % 2 else ()),
    )
    judge = Judge(faces, Evidence((Card("c", "Owns a boat and naps on it.", ("wealthy",)),)))
    for judgment in (judge.question(text), judge.card(Card("d", tidy(text)))):
        assert judgment.verdicts.keys() == {"a", "b"}
        assert all(0 < verdict.chance < 1 and verdict.chance != 0.5 for verdict in judgment.verdicts.values())
        assert judgment.understood or not judgment.can_tell


_MANIFEST = json.dumps(
    {
        "format": 1,
        "name": "Club",
        "faces": [{"id": "z", "name": "Zoë", "image": "faces/z.jpg", "tags": ["hat"], "fully_tagged": True}],
        "cards": [{"text": "Owns a boat", "suits": "smug, vain", "marks": {"z": True}}, "Naps"],
    }
).encode()
_PACK = {"club/pack.json": _MANIFEST, "club/faces/z.jpg": b"tile", "__MACOSX/._club": b""}
_CHAT = (
    "2/4/23, 10:35 PM - Ann: Owns a boat\nand naps <This message was edited>\n"
    "\u200e[04.02.23, 22:35:40] Bo: \u200eimage omitted\n"
).encode()
_CARD_LISTS = (
    _CHAT,
    zipped({"_chat.txt": _CHAT}),
    "# Party\n1. Owns a boat\n• Naps, snores\n---\n".encode("utf-16"),
    'sep=;\nTitle;;\nAuthor;Card;Votes\nZoë;"Says ""hi""\ntwice";3\n'.encode("cp1252"),
    b"Who,Question\nAnn,'=Owns a boat, barely\n",
    b"| Who | Card |\n| --- | --- |\n| Ann | Naps |\n",
    b"Sure! Here are two:\n\n**Work**\n1. **Owns a _boat_**\n2. `Naps`\n\nLet me know!\n",
    b'{"cards": [{"text": "Naps", "by": "Ann", "votes": 2}, "Hums"], "rows": [["a", 1.5]]}',
    b'#separator:Tab\n#html:true\n#guid column:1\n#columns:Id\tFront\nx\t"{{c1::Naps::hint}}<br>&amp;"\n',
)
_SAID = (
    Line("Bo would be late to his own funeral, and he's *proud* of it 😂", "Zoë", 3),
    Line("Mine:\n1. Naps & hums\n2. Owns a <boat>", "Bo"),
    Line("Missed voice call", "Zoë"),
)
_CHATS = {name: write(_SAID).encode() for name, write in WRITERS.items()}
_UNKNOWN_CHATS = (
    b"[14:00] <ann> Naps\n[14:01] <bo> Hums\n[14:02] <ann> ok\n",
    b"Ann\n14:00\nNaps\nAnn\n14:01\nHums\n",
)
_CHAT_ZIPS = (
    b"b_1/message_1.json\n%b\fb_1/message_2.json\n%b\fc/message_1.json\n%b"
    % ((_CHATS["messenger-json"],) * 3),
    b'users.json\n[{"id": "U0", "name": "zo"}]\fgeneral/2024-03-12.json\n' + _CHATS["slack-json"],
    b"b/messages.html\n%b\fc/messages2.html\n%b" % ((_CHATS["telegram-html"],) * 2),
    b"Ann.txt\n%b\fBo.txt\n%b" % ((_CHATS["imessage"],) * 2),
)
_DOCUMENT = (
    b'<w:p><w:pPr><w:pStyle w:val="Title"/><w:numPr/></w:pPr><w:r><w:t>Naps</w:t><w:br/></w:r></w:p>'
    b"<w:tbl><w:tr><w:tc><w:p><w:r><w:t>Hums</w:t></w:r></w:p></w:tc></w:tr></w:tbl>"
)
_RICH_TEXT = (
    rb"\ansi\ansicpg1252{\fonttbl\f0\fcharset128 A;}\f0 caf\'e9\par \uc1\u-10179?\u-8702?\cell\row"
    rb'{\field{\*\fldinst{HYPERLINK "a"}}{\fldrslt{b}}}{\pict\bin2 ab}}'
)
_TABLES = (
    b'<table:table table:name="A"><table:table-row table:number-rows-repeated="2">'
    b'<table:table-cell office:value-type="string"><text:p>Naps</text:p></table:table-cell>'
    b"</table:table-row></table:table>"
)
_SHEET = (
    b'<row r="1"><c r="A1" t="inlineStr"><is><t>Card_x000D_</t></is></c><c r="B1"><v>1.5</v></c></row>'
    b'<row r="3"><c r="A3" t="str"><f>A1</f><v>Naps</v></c><c t="d"><v>2024-01-05</v></c></row>'
)
_EXPORTED = Pack(
    "club",
    "Club",
    faces=(Face("z", "Zoë", "", tags=("hat",)),),
    cards=tuple(Card(f"0{n}", text, ("smug",)) for n, text in enumerate(("Naps", "Hums", "Rows", "Sings"))),
)
_EDITED = replace(_EXPORTED, cards=(*_EXPORTED.cards[:2], Card("02", "Sails"), Card("new", "Knits")))
_EDITED_SHEETS = (
    b"ID\tText\tRating\tSuits\tUnless\n00\tHums\tfamily\tsmug\n01\tNaps\n02\tSkis\n03\tKnit\n\tSails\n",
    b"Naps\t0\nCard\tid\nHums\t01\nHums a lot\t01\n",
    b"id\tName\tTags\nz\tZo\that, tie\n\tBo\n",
)
_QUESTIONS = (
    b"Isn't she wearing a red top, or neither glases nor a 'tache (like a goatee)?",
    b"Does their first name start with A, B or C, end in a vowel and have more than 4 letters?",
    b"Is it Dot or Stan, with a name between A and M?\nDot\njuggling",
    b"Would they never nap on a boat?",
)

TARGETS = {
    "pack-json": Target(pack_json, (_MANIFEST,)),
    "pack-archive": Target(pack_archive, (zipped(_PACK), zipped(_PACK, zipfile.ZIP_STORED))),
    "card-list": Target(card_list, _CARD_LISTS),
    "workbook-sheet": Target(workbook_sheet, (_SHEET,)),
    "edited-workbook": Target(edited_workbook, _EDITED_SHEETS),
    "chat-json": Target(chat, tuple(data for data in _CHATS.values() if data[:2] in (b'{"', b"{\n", b"[\n"))),
    "chat-html": Target(chat, tuple(data for data in _CHATS.values() if data.startswith(b"<"))),
    "chat-text": Target(
        chat, (*(data for data in _CHATS.values() if data[:1] not in b"{<"), *_UNKNOWN_CHATS)
    ),
    "chat-zip": Target(chat_zip, _CHAT_ZIPS),
    "word-document": Target(word_document, (_DOCUMENT,)),
    "rich-text": Target(rich_text, (_RICH_TEXT,)),
    "other-workbook": Target(other_workbook, (old_workbook(), _TABLES)),
    "typed-question": Target(typed_question, _QUESTIONS),
    "moves": Target(fuzz_moves.moves, fuzz_moves.SEEDS),
}


def fuzz(name: str, seconds: int, folder: Path) -> bool:
    """Whether the target survived. Its corpus, and any input that broke it, stay in `folder`."""
    corpus = folder / name
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(TARGETS[name].seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    options = [f"-max_total_time={seconds}", f"-timeout={HANG_SECONDS}", f"-rss_limit_mb={MEMORY_MB}"]
    options += [f"-artifact_prefix={corpus}-", "-verbosity=0", "-print_final_stats=1"]
    return (
        subprocess.run([sys.executable, "-c", _CHILD, name, str(corpus), *options], cwd=ROOT).returncode == 0
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"default: {' '.join(TARGETS)}")
    parser.add_argument("--seconds", type=int, default=60, help="for each target")
    parser.add_argument("--folder", type=Path, help="keeps the corpus between runs; default: a new one")
    arguments = parser.parse_args()
    if unknown := set(arguments.targets) - TARGETS.keys():
        parser.error(f"there is no target {min(unknown)}; choose from {', '.join(TARGETS)}")
    folder = (arguments.folder or Path(tempfile.mkdtemp(prefix="studio-fuzz-"))).resolve()
    failed = [name for name in arguments.targets or TARGETS if not fuzz(name, arguments.seconds, folder)]
    print(f"Failed: {', '.join(failed)}. The inputs are in {folder}." if failed else "No faults found.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
