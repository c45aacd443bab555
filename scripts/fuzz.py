"""Coverage-guided fuzzing of everything that reads what people send.

    uv run --with atheris python -m scripts.fuzz [TARGET ...] [--seconds 60]

Any input must give a result or a one-line `StudioError`. To add a target, write a function of bytes that
calls the reader and asserts what must hold of its result, and give it a row in `TARGETS`. The tests run
every row too, on seeded mutations.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from scripts import fuzz_moves
from scripts.sample_files import workbook_with, zipped
from studio.errors import StudioError
from studio.opponent.evidence import Evidence
from studio.opponent.judge import Judge
from studio.pack.archive import read_pack
from studio.pack.cardlists import CardList, read_card_list, read_pasted, review, write_csv
from studio.pack.photo_zip import photos_in_zip
from studio.pack.schema import dump_manifest, load_manifest
from studio.pack.text import tidy
from studio.pack.values import Card, Face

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
)
_SHEET = (
    b'<row r="1"><c r="A1" t="inlineStr"><is><t>Card_x000D_</t></is></c><c r="B1"><v>1.5</v></c></row>'
    b'<row r="3"><c r="A3" t="str"><f>A1</f><v>Naps</v></c><c t="d"><v>2024-01-05</v></c></row>'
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
