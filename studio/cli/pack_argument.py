"""PACK on the command line: a slug, or a pack file or folder."""

import os
import re
import sys
from pathlib import Path

import click

from studio.errors import NotFound
from studio.invocation import to_type
from studio.library.mending import Damage, mend_pictures
from studio.library.transfer import stored_pack, unpacking
from studio.pack.values import Pack
from studio.storage.store import Store
from studio.workers import Workers

_SLUG = re.compile("[a-z0-9-]*")


def resolve_pack(store: Store, slug_or_path: str, *, keep_tiles: bool = True) -> Pack:
    """A slug wins over a file of the same name. A file's tiles are stored, but no pack joins the library."""
    return _in_library(store, slug_or_path) or _from_file(store, slug_or_path, keep_tiles)


def resolve_mended(store: Store, slug_or_path: str, *, keep_tiles: bool = True) -> tuple[Pack, Damage]:
    """As `resolve_pack`, once the pictures of a pack in the library have been checked and mended."""
    if (pack := _in_library(store, slug_or_path)) is None:
        return _from_file(store, slug_or_path, keep_tiles), Damage()
    with Workers() as workers:
        damage = mend_pictures(store, workers, pack.id)
    for remark in damage.remarks():
        click.echo(remark, err=True)
    return stored_pack(store, slug_or_path), damage


def _in_library(store: Store, slug_or_path: str) -> Pack | None:
    if _SLUG.fullmatch(slug_or_path):
        try:
            return stored_pack(store, slug_or_path)
        except NotFound:
            if not os.path.lexists(slug_or_path):
                raise
    return None


def _from_file(store: Store, slug_or_path: str, keep_tiles: bool) -> Pack:
    if not os.path.lexists(slug_or_path):
        raise NotFound(
            f"There is no pack or file called “{slug_or_path}”. `{to_type('list')}` shows the slugs."
        )
    with Workers() as workers, unpacking(store, workers, Path(slug_or_path), show_progress) as unpacked:
        if keep_tiles:
            unpacked.store_tiles(store.images)
        return unpacked.pack


def show_progress(done: int, total: int) -> None:
    """One line on a terminal, rewritten in place and cleared at the end."""
    if sys.stderr.isatty():
        line = f"Reading pictures: {done:,} of {total:,}"
        click.echo(f"{line if done < total else ' ' * len(line)}\r", err=True, nl=False)
