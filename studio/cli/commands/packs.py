"""Listing, checking, exporting and importing packs."""

import os
import sys
from pathlib import Path

import click

from studio.cli.common import open_library, print_json, wants_json
from studio.cli.pack_argument import resolve_mended, show_progress
from studio.errors import NotFound, StudioError
from studio.invocation import to_type
from studio.library.packs import list_packs
from studio.library.transfer import AlreadyHere, Choice, ImportReport, import_file, unpacking
from studio.library.twins import twin_of
from studio.pack.archive import write_archive, write_folder
from studio.pack.open_files import seems_open
from studio.pack.readiness import Readiness, require_playable
from studio.pack.text import counted
from studio.pack.values import Pack
from studio.pack.wording import credit, listed
from studio.storage.files import explaining_disk_errors, replacing
from studio.storage.store import Store
from studio.workers import Workers

_OUTCOMES = {
    "added": "Imported “{name}”: {counts}.",
    "kept both": "Imported “{name}” as a second pack: {counts}.",
    "updated": "Updated “{name}”: {counts}.",
    "unchanged": "“{name}” is the same as the file already: {counts}.",
}


def _facts(ready: Readiness) -> dict[str, object]:
    return {"faces": ready.faces, "cards": ready.cards, "playable": ready.playable}


def _counts(ready: Readiness) -> str:
    return f"{counted(ready.faces, 'face')} and {counted(ready.cards, 'card')}"


@click.command("list")
def list_command() -> None:
    """List the packs in the library."""
    with open_library() as store, store.db.read() as session:
        packs = list_packs(session)
    if wants_json():
        print_json(
            [{"slug": pack.row.slug, "name": pack.row.name, **_facts(pack.readiness)} for pack in packs]
        )
        return
    if not packs:
        click.echo(f"The library is empty. Make a pack with `{to_type('new NAME')}`.")
        return
    width = max(len("Slug"), *(len(pack.row.slug) for pack in packs))
    click.echo(f"{'Slug':<{width}}  Faces  Cards  Name")
    for pack in packs:
        ready = pack.readiness
        note = "" if ready.playable else f"  (needs {ready.missing})"
        click.echo(f"{pack.row.slug:<{width}}  {ready.faces:>5}  {ready.cards:>5}  {pack.label}{note}")


@click.command()
@click.argument("slug_or_path", metavar="PACK")
def check(slug_or_path: str) -> None:
    """Say whether a pack can be played, or what it lacks. Damaged pictures are mended where they can be.

    PACK is a slug, or a pack file or folder. The exit code is 0 when it is playable.
    """
    with open_library() as store:
        pack, damage = resolve_mended(store, slug_or_path, keep_tiles=False)
    ready = Readiness.of(pack)
    if wants_json():
        damaged = [face.name for face in damage.no_tile]
        trouble = {"playable": False, "damaged": damaged} if damaged else {}
        print_json({"name": pack.name, **_facts(ready), "missing": ready.missing, **trouble})
    damage.require_tiles()
    ready.require(pack.name)
    if not wants_json():
        click.echo(f"“{pack.name}” is ready to play: {_counts(ready)}.")


@click.command()
@click.argument("slug_or_path", metavar="PACK")
@click.option("-o", "--output", metavar="PATH", help="Where to write. The default is PACK.snappack.")
def export(slug_or_path: str, output: str | None) -> None:
    """Write a pack to a .snappack file.

    A PATH that ends in a slash gets a folder, one that ends in .xlsx a workbook to edit and bring back,
    and one that ends in .csv the cards' texts alone.
    """
    if not output:
        output = f"{Path(slug_or_path).stem}.snappack"
        if os.path.lexists(output):
            raise StudioError(f"{output} already exists. To replace it, give it after -o.")
    with open_library() as store:
        pack, damage = resolve_mended(store, slug_or_path)
        if not _is_card_list(output):
            damage.require_tiles()
        written = _write(store, pack, output)
    if _is_card_list(output) and seems_open(Path(output).expanduser()):
        advice = "That window still shows the old cards, and saving there would replace this export."
        click.echo(f"{output} seems to be open in Excel or the like. {advice}", err=True)
    if wants_json():
        print_json({"path": output, "name": pack.name, **_facts(Readiness.of(pack))})
    else:
        click.echo(f"Wrote {written} to {output}")


def _is_card_list(output: str) -> bool:
    return output.lower().endswith((".csv", ".xlsx"))


def _write(store: Store, pack: Pack, output: str) -> str:
    path = Path(output).expanduser()
    cards_alone = _is_card_list(output)
    if output.endswith(("/", os.sep)):
        write_folder(pack, store.images.read, path)
        return _counts(Readiness.of(pack))
    if path.is_dir():
        raise StudioError(f"{output} is a folder. End it with a slash to export into it, or name a file.")
    if not cards_alone:
        require_playable(pack)
    with explaining_disk_errors(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        if output.lower().endswith(".xlsx"):
            from studio.pack.workbooks.writing import write_workbook

            file.write(write_workbook(pack))
            return _counts(Readiness.of(pack))
        if cards_alone:
            # Imported here, since the card readers beside it are slow to load.
            from studio.pack.cardlists import write_csv

            file.write(write_csv(card.text for card in pack.cards))
            return counted(len(pack.cards), "card")
        write_archive(pack, store.images.read, file)
        return _counts(Readiness.of(pack))


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--update", is_flag=True, help="If the pack is already here, make it match the file.")
@click.option("--keep-both", is_flag=True, help="If the pack is already here, add the file as a second one.")
def import_command(file: Path, update: bool, keep_both: bool) -> None:
    """Add a .snappack, a zip or a pack's folder to the library, and print its slug."""
    if update and keep_both:
        raise click.UsageError("Give --update or --keep-both, not both.")
    if not os.path.lexists(file):
        raise NotFound(f"There is no file called “{file}”.")
    choice: Choice | None = "update" if update else "keep both" if keep_both else None
    with open_library() as store, Workers() as workers:
        try:
            report = import_file(store, workers, file, choice, show_progress)
        except AlreadyHere as twin:
            asks = sys.stdin is not None and sys.stdin.isatty()
            choice = _ask(twin, _differences(store, workers, file)) if asks else "keep both"
            report = import_file(store, workers, file, choice, show_progress)
            if not asks:
                click.echo(f"{twin} Kept both; --update would have updated it instead.", err=True)
    _tell(report)


def _differences(store: Store, workers: Workers, file: Path) -> str:
    with unpacking(store, workers, file, show_progress) as unpacked, store.db.read() as session:
        twin = twin_of(session, unpacked.pack)
    own = listed([effect.title for effect in twin.effects if effect.yours])
    return f"{twin.summary} {twin.warning.removesuffix('.')}: {own}." if own else twin.summary


def _ask(twin: AlreadyHere, differences: str) -> Choice:
    options = click.Choice(["u", "k"], case_sensitive=False)
    answer = click.prompt(
        f"{twin} {differences}\nUpdate it (u) or keep both (k)?", "k", type=options, err=True
    )
    return "update" if answer == "u" else "keep both"


def _tell(report: ImportReport) -> None:
    if wants_json():
        print_json(report.to_json())
        return
    click.echo(_OUTCOMES[report.outcome].format(name=report.name, counts=_counts(report.readiness)))
    if made := credit(report.author, report.version):
        click.echo(f"It is {made}.")
    if report.licence:
        click.echo(f"Licence: {report.licence}")
    for note in report.notes:
        click.echo(note)
    if not report.readiness.playable:
        click.echo(f"It needs {report.readiness.missing} before it can be played.")
    click.echo(report.slug)


COMMANDS = [list_command, check, export, import_command]
