"""Starting the Studio."""

import gc
import logging
import signal
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import click
import segno

from studio.cli.common import open_library
from studio.storage.store import Store

if TYPE_CHECKING:
    from studio.web.services import Services

port_option = click.option("--port", type=click.IntRange(0, 65535), help="The port; 0 picks any free one.")
no_open_option = click.option("--no-open", is_flag=True, help="Do not open the browser.")


@click.command()
@port_option
@click.option("--share", is_flag=True, help="Let devices on the local network join.")
@click.option("--public-url", metavar="URL", help="The address of a reverse proxy or tunnel in front.")
@click.option(
    "--log-requests/--no-log-requests", default=None, help="Log each request. On with --public-url."
)
@no_open_option
def serve(
    port: int | None, share: bool, public_url: str | None, log_requests: bool | None, no_open: bool
) -> None:
    """Start the Studio and open it in the browser."""
    from studio.web import request_log

    if log_requests or (log_requests is None and public_url):
        request_log.log_requests()
    with open_library(public_url) as store:
        run_server(store, port, share=share, no_open=no_open)


def run_server(
    store: Store,
    port: int | None,
    *,
    share: bool = False,
    no_open: bool,
    first_page: Callable[["Services"], str] = lambda _: "/",
) -> None:
    # Imported here, so that the other commands start without the web stack.
    from studio.web.access import owner_key
    from studio.web.server import StudioServer
    from studio.web.services import Services
    from studio.web.views.sign_in import pass_path

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)

    def greet() -> None:
        network, secret = services.network, store.secret_key()
        path = first_page(services)
        address = (network.public_url or network.local_url) + path
        click.echo(f"Content Studio is running at {address}")
        click.echo(f"Your library is in {store.folder}")
        click.echo(f"Owner key, for signing in on another device: {owner_key(secret)}")
        if share and network.invite_url:
            click.echo(f"Nearby devices can reach {network.invite_url}")
            segno.make_qr(network.invite_url).terminal(compact=True, border=2)
        elif share:
            click.echo("This computer is not on a network yet, so no other device can join.")
        click.echo("Keep this window open. Press Ctrl+C to stop.")
        if not no_open:
            opened = network.public_url + pass_path(secret, path) if network.public_url else address
            threading.Thread(target=webbrowser.open, args=[opened], daemon=True).start()

    # Being told to stop is like Ctrl+C: child processes and the database are closed in order.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Services(store, shared=share) as services, suppress(KeyboardInterrupt):
        server = StudioServer(services, port, greet)
        # A full collection stalls every room, so make it smaller and some thirty times rarer.
        gc.freeze()
        gc.set_threshold(2_000, 5, 200)
        server.serve_forever()


COMMANDS = [serve]
