"""What the commands share: the library, `--data`, and `--json`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from studio.errors import StorageFailure
from studio.invocation import to_type
from studio.library.bundled import install_bundled
from studio.settings import Settings
from studio.storage.backup_records import known_backups
from studio.storage.database import Damaged
from studio.storage.store import DATABASE_FILE, Store
from studio.storage.stranded import find_stranded
from studio.storage.synced_notices import offer_for
from studio.storage.unfinished_backups import sweep_killed_backups
from studio.workflows.erased_files import finish_erasures


def _remember_data(context: click.Context, _option: click.Parameter, folder: Path | None) -> None:
    if folder:
        context.meta["data"] = folder


def data_option() -> click.Option:
    """Every command takes it, before or after the command's name."""
    return click.Option(
        ["--data"],
        type=click.Path(file_okay=False, path_type=Path),
        expose_value=False,
        callback=_remember_data,
        help="The folder that holds the library.",
    )


def current_settings(public_url: str | None = None) -> Settings:
    return Settings.load(click.get_current_context().meta.get("data"), public_url)


def wants_json() -> bool:
    return bool(click.get_current_context().meta.get("json"))


def json_option() -> click.Option:
    """Every command takes it too; read it with `wants_json`."""

    def remember(context: click.Context, _option: click.Parameter, chosen: bool) -> None:
        context.meta["json"] = chosen or context.meta.get("json")

    return click.Option(
        ["--json"], is_flag=True, expose_value=False, callback=remember, help="Print the result as JSON."
    )


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))


@contextmanager
def _saying_how_to_restore(library: Path) -> Iterator[None]:
    """With a damaged database, there may be no home page to restore from."""
    try:
        yield
    except Damaged as error:
        if latest := next(iter(known_backups(library)), None):
            advice = f"The latest is {latest}: {latest.how_to_restore}."
        else:
            advice = f"If you have one, run `{to_type('restore FILE')}`."
        raise Damaged(f"{error} {advice} To start afresh, move {DATABASE_FILE} out of {library}.") from error


@contextmanager
def open_library(public_url: str | None = None, *, warn_of_stranded: bool = True) -> Iterator[Store]:
    settings = current_settings(public_url)
    with _saying_how_to_restore(settings.data), Store(settings) as store:
        for warning in install_bundled(store):
            click.echo(warning, err=True)
        sweep_killed_backups(store)
        try:
            finish_erasures(store)
        except StorageFailure as error:
            click.echo(error, err=True)
        if warn_of_stranded and (stranded := find_stranded(store)):
            click.echo(stranded, err=True)
        if (offer := offer_for(settings)) and not offer.declined:
            advice = offer.obstacle or "The Studio’s home page can move it to a folder that is not synced."
            risk = "which uploads your photos and can damage the database"
            click.echo(
                f"The library in {offer.folder} is synced by {offer.service}, {risk}. {advice}", err=True
            )
        yield store
