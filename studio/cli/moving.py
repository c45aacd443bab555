"""Stopping the server to move its library, and carrying on at the same address."""

from contextlib import suppress
from functools import partial

import click

from studio.storage.serving_note import note_port, turn_to_serve
from studio.storage.store import Store
from studio.web.server import StudioServer
from studio.web.services import Services


def serve_until_move(server: StudioServer, services: Services) -> bool:
    """Serve. True if it stopped for the last step of a move, and not for good."""
    move = services.library_move
    move.stop_server = server.stop_when_quiet
    try:
        server.serve_forever()
    except BaseException:
        move.close()
        raise
    if not move.is_due():
        move.close()
        return False
    if not server.has_drained():
        move.fail("The Studio was too busy to stop. Try again in a moment.")
    return True


def move_and_carry_on(stopped: Services) -> None:
    """`stopped` has been closed, but for its store. Returns when the Studio is stopped for good."""
    move = stopped.library_move
    with suppress(KeyboardInterrupt):
        while True:
            stopped.store.close()
            move.finish()
            click.echo(move.state().get("error") or f"Your library has moved to {move.settings.data}")
            with Store(move.settings) as store, turn_to_serve(store) as may_serve:
                if not may_serve:
                    click.echo("Content Studio has been started again in another window.")
                    return
                with Services(store) as services:
                    services.carry_on_from(stopped)
                    port = services.network.port
                    if not serve_until_move(
                        StudioServer(services, port, partial(note_port, store, port)), services
                    ):
                        return
            stopped = services
