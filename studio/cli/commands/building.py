"""Making a pack from photos and card lists, and adding to one."""

import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

import click
from sqlalchemy import select

from studio.cli.common import open_library, print_json, wants_json
from studio.cli.workbook_updates import Outcome, Wishes, rows_in, summed, update_from, workbook_options
from studio.errors import NotFound, StudioError
from studio.invocation import to_type
from studio.library.cards import add_cards
from studio.library.packs import create_pack, find_pack, readiness_of
from studio.library.photo_files import files_at
from studio.pack.text import counted, repeat_key, tidy
from studio.pack.wording import listed, quoted
from studio.storage.rows import CardRow, PackRow
from studio.storage.store import Store
from studio.workers import Workers

# Where standard error is a log, progress takes a line for every so many files.
_LOGGED_EVERY = 20
_NAMED_LINES = 20
_ONE_DOWNLOAD_AWAY = {
    "yunet": f"A better face finder is one small download away: {to_type('models get yunet')}",
    "sface": f"To group the photos by person: {to_type('models get sface')}, "
    f"then {to_type('people PACK --group')}",
}
_PATH = click.Path(path_type=Path, readable=False)


@dataclass
class _Batch:
    faces: int = 0
    cards: int = 0
    refused: list[dict[str, str]] = field(default_factory=list)
    workbooks: list[Outcome] = field(default_factory=list)

    def refuse(self, file: Path, cause: str) -> None:
        self.refused.append({"file": tidy(str(file)), "cause": cause})
        _tell(f"{file}: {cause}")


def _intake_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option(
            "--one-each", is_flag=True, help="One face for each person, however many photos show them."
        ),
        click.option("--keep-repeats", is_flag=True, help="Add a photo even if the pack has it already."),
        click.option("--cards", multiple=True, type=_PATH, metavar="FILE", help="A card list or a chat."),
        click.option("--photos", multiple=True, type=_PATH, help="Photos, folders or zips."),
        # `--photos *.jpg` reaches us as one option and many arguments.
        click.argument("more_photos", nargs=-1, type=_PATH, metavar=""),
    ):
        command = option(command)
    return command


@click.command()
@click.argument("name")
@_intake_options
def new(name: str, keep_repeats: bool, one_each: bool = False, **given: Any) -> None:
    """Make a pack from photos and a card list, and print its slug."""
    photos, cards = _checked_paths(**given)
    with open_library() as store:
        with store.db.write() as session:
            pack = create_pack(session, name)
        _fill(store, pack, photos, cards, keep_repeats, one_each, Wishes())


@click.command()
@click.argument("slug", metavar="PACK")
@_intake_options
@workbook_options
def add(slug: str, keep_repeats: bool, one_each: bool = False, **given: Any) -> None:
    """Add photos or cards to a pack, or bring back its workbook."""
    wishes = Wishes(**{each.name: given.pop(each.name, each.default) for each in fields(Wishes)})
    photos, cards = _checked_paths(**given)
    if wishes != Wishes() and not cards:
        raise click.UsageError("Name the workbook, with --cards FILE.")
    if wishes.dry_run and photos:
        raise click.UsageError("--dry-run tries a workbook alone. Leave out --photos.")
    if not photos and not cards:
        raise click.UsageError("Say what to add, with --photos PATH or --cards FILE.")
    with open_library() as store:
        with store.db.read() as session:
            pack = find_pack(session, slug)
        _fill(store, pack, photos, cards, keep_repeats, one_each, wishes)


def _checked_paths(
    photos: Sequence[Path], more_photos: Sequence[Path], cards: Sequence[Path]
) -> tuple[list[Path], list[Path]]:
    """A mistyped path stops the command before it has made anything."""
    if more_photos and not photos:
        stray = quoted(str(more_photos[0]))
        raise click.UsageError(f"Put --photos before {stray}, or quotes around a name that has spaces.")
    for path in (*photos, *more_photos, *cards):
        if not os.path.lexists(path):
            raise NotFound(f"There is no file or folder called “{path}”.")
    return [*photos, *more_photos], list(cards)


def _fill(
    store: Store,
    pack: PackRow,
    photos: list[Path],
    cards: list[Path],
    keep_repeats: bool,
    one_each: bool,
    wishes: Wishes,
) -> None:
    batch = _Batch()
    if photos:
        _add_photos(store, pack.id, photos, batch, besides=cards, anyway=keep_repeats, one_each=one_each)
    for path in cards:
        try:
            if outcome := update_from(store, pack.id, path, wishes):
                _note_workbook(path, outcome, batch)
            elif wishes.dry_run:
                raise StudioError(
                    f"This is no workbook with ids. `{to_type('cards FILE')}` shows what it would add."
                )
            else:
                _add_card_list(store, pack.id, path, batch)
        except StudioError as error:
            batch.refuse(path, str(error))
        except OSError as error:
            batch.refuse(path, f"This file cannot be opened: {error.strerror}.")
    with store.db.read() as session:
        readiness = readiness_of(session, pack.id)
    if wants_json():
        totals = {"faces": readiness.faces, "cards": readiness.cards, "playable": readiness.playable}
        added = {"faces": batch.faces, "cards": batch.cards}
        result = {"slug": pack.slug, "name": pack.name, **totals, "added": added, "refused": batch.refused}
        print_json(result | summed(batch.workbooks) if batch.workbooks or wishes.update else result)
    else:
        state = "is ready to play" if readiness.playable else f"needs {readiness.missing}"
        for outcome in batch.workbooks:
            heading = [*rows_in(outcome.plan), "Without --dry-run, the report would be:"] * wishes.dry_run
            click.echo("\n".join([*heading, *outcome.report.lines()]))
        if photos or len(batch.workbooks) < len(cards) or not cards:
            listed_cards = batch.cards - sum(each.report.added for each in batch.workbooks)
            click.echo(f"Added {counted(batch.faces, 'face')} and {counted(listed_cards, 'card')}.")
        click.echo(f"“{pack.name}” {state}.")
        click.echo(pack.slug)
    if batch.refused:
        sys.exit(1)


def _add_photos(
    store: Store,
    pack_id: str,
    paths: list[Path],
    batch: _Batch,
    *,
    besides: list[Path],
    anyway: bool,
    one_each: bool,
) -> None:
    # Imported here, so that the other commands start without OpenCV.
    from studio.library.intake import add_files
    from studio.library.people.adding import OneEach
    from studio.photos.models import missing_for
    from studio.workflows.face_reading import read_faces

    # The card list often lies in the folder of photos.
    lists = {path.absolute() for path in besides}
    found = (file for path in paths for file in files_at(path))
    files = [file for file in found if Path(file.place, file.name).absolute() not in lists]
    missing, before = (
        missing_for("sface" if one_each else "yunet", store.settings.models),
        _faces_in(store, pack_id),
    )
    with Workers() as workers:
        if one_each and not missing:
            read_faces(store, workers, pack_id)
        how = OneEach.EVERYONE if one_each else None
        outcomes = add_files(store, workers, pack_id, files, anyway=anyway, one_each=how)
        for done, (file, outcome) in enumerate(outcomes, start=1):
            path = Path(file.place, file.name)
            if outcome.error:
                batch.refuse(path, outcome.error)
            elif outcome.mended:
                _tell(f"{path}: Mended the picture of {counted(len(outcome.mended), 'face')}.")
            elif outcome.status == "repeat":
                _tell(f"{path}: Skipped, as the pack has this photo already. --keep-repeats adds it anyway.")
            _show_progress(done, len(files))
    batch.faces = max(0, _faces_in(store, pack_id) - before)
    for name in missing:
        _tell(_ONE_DOWNLOAD_AWAY[name])


def _faces_in(store: Store, pack_id: str) -> int:
    with store.db.read() as session:
        return readiness_of(session, pack_id).faces


def _note_workbook(path: Path, outcome: Outcome, batch: _Batch) -> None:
    report = outcome.report
    batch.workbooks.append(outcome)
    batch.cards += report.added
    for note in report.notes:
        _tell(f"{path}: {note}")
    asked = {entry.key for entry in outcome.unanswered}
    if spared := [entry.title for entry in report.missing if entry.key not in asked]:
        _tell(f"{path}: It lacks {listed(spared)}. Only --delete-missing deletes a row.")
    if outcome.unanswered:
        rows = listed([entry.title for entry in outcome.unanswered])
        advice = "Choose with --prefer workbook or --prefer studio."
        batch.refuse(path, f"Changed in the Studio since the export, and so left alone: {rows}. {advice}")
    _refuse_lines(path, [(each.title, each.cause) for each in report.left_out], batch)


def _add_card_list(store: Store, pack_id: str, path: Path, batch: _Batch) -> None:
    from studio.pack.cardlists import read_card_file
    from studio.pack.cardlists.private import is_private

    found = read_card_file(path, path.name)
    texts = [line.text for line in found.lines if tidy(line.text)]
    with store.db.write() as session:
        added = add_cards(session, pack_id, texts)
        present = set(session.scalars(select(CardRow.repeat_key).where(CardRow.pack_id == pack_id)))
    batch.cards += len(added.ids)
    for note in found.notes:
        _tell(f"{path}: {note}")
    messages = texts if found.kind == "chat" else []
    if private := [text for text in messages if is_private(text) and repeat_key(text) in present]:
        number = counted(len(private), "message")
        _tell(f"{path}: Took {number} that may be private, such as {quoted(private[0])}.")
    lost = [(text, cause) for text, cause in added.refused if repeat_key(text) not in present]
    if repeats := len(added.refused) - len(lost):
        _tell(f"{path}: Skipped {counted(repeats, 'repeat')}.")
    _refuse_lines(path, lost, batch)


def _refuse_lines(path: Path, lost: Sequence[tuple[str, str]], batch: _Batch) -> None:
    for text, cause in lost[:_NAMED_LINES]:
        batch.refuse(path, f"Left out {quoted(text)}: {cause}")
    if len(lost) > _NAMED_LINES:
        batch.refuse(path, f"Left out {len(lost) - _NAMED_LINES:,} more, the last because: {lost[-1][1]}")


def _tell(message: str) -> None:
    click.echo(tidy(message), err=True)


def _show_progress(done: int, total: int) -> None:
    line = f"Photos: {done:,} of {total:,}"
    if done < total and sys.stderr.isatty():
        click.echo(f"{line}\r", err=True, nl=False)
    elif done == total or done % _LOGGED_EVERY == 0:
        click.echo(line, err=True)


COMMANDS = [new, add]
