"""A test match from the command line."""

import click

from studio.cli.commands.serve import no_open_option, port_option, run_server
from studio.cli.common import open_library
from studio.cli.pack_argument import resolve_mended
from studio.library.contents import load_pack
from studio.pack.schema import dump_manifest
from studio.pack.values import Pack
from studio.storage.rows import PackRow
from studio.storage.store import Store


@click.command()
@click.argument("pack")
@port_option
@no_open_option
def play(pack: str, port: int | None, no_open: bool) -> None:
    """Open a test match of PACK, a slug or a pack file, against the computer."""
    from studio.rooms.drivers import DEFAULT_GAME, DRIVERS
    from studio.web.views.second_start import open_trial

    with open_library() as store:
        value, damage = resolve_mended(store, pack)
        DRIVERS[DEFAULT_GAME].check_pack(value)
        if complaint := damage.complaint():
            click.echo(complaint, err=True)
        wanted = _described(store, value)
        run_server(
            store,
            port,
            no_open=no_open,
            first_page=lambda services: open_trial(services.rooms, wanted["pack_id"], wanted.get("manifest")),
            page_of_running=lambda running: running.ask("POST", "/api/second-start/match", wanted)["path"],
        )


def _described(store: Store, pack: Pack) -> dict[str, str]:
    with store.db.read() as session:
        if session.get(PackRow, pack.id) is not None and load_pack(session, pack.id) == pack:
            return {"pack_id": pack.id}
    return {"pack_id": pack.id, "manifest": dump_manifest(pack, [face.image for face in pack.faces]).decode()}


COMMANDS = [play]
