"""Starting the Studio."""

import logging
import signal
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import click
import segno

from studio.cli.common import open_library
from studio.cli.running_studio import RunningStudio, Unreachable
from studio.errors import StudioError
from studio.storage.serving_note import note_port, turn_to_serve
from studio.storage.store import Store

if TYPE_CHECKING:
    from studio.web.network import Network
    from studio.web.services import Services

_PATIENCE_SECONDS = 30

port_option = click.option("--port", type=click.IntRange(0, 65535), help="The port; 0 picks any free one.")
no_open_option = click.option("--no-open", is_flag=True, help="Do not open the browser.")


@click.command()
@port_option
@click.option("--share", is_flag=True, help="Let devices on the local network join.")
@click.option("--address", metavar="IP", help="Share, with this address of the computer in invites.")
@click.option("--public-url", metavar="URL", help="The address of a reverse proxy or tunnel in front.")
@click.option(
    "--log-requests/--no-log-requests", default=None, help="Log each request. On with --public-url."
)
@no_open_option
def serve(
    port: int | None,
    share: bool,
    public_url: str | None,
    log_requests: bool | None,
    no_open: bool,
    address: str | None = None,
) -> None:
    """Start the Studio and open it in the browser. If it is running already, open that one."""
    from studio.web import request_log

    if address and public_url:
        raise StudioError("Invites carry one address. Give --address or --public-url, not both.")
    if log_requests or (log_requests is None and public_url):
        request_log.log_requests()
    with open_library(public_url) as store:
        run_server(store, port, share=share or bool(address), address=address, no_open=no_open)


def run_server(
    store: Store,
    port: int | None,
    *,
    share: bool = False,
    address: str | None = None,
    no_open: bool,
    first_page: Callable[["Services"], str] = lambda _: "/",
    page_of_running: Callable[[RunningStudio], str] = lambda _: "/",
) -> None:
    """Serve the library, or open the Studio that does. One that is starting or stopping is waited for."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        with turn_to_serve(store) as may_serve:
            stopped_to_move = _serve(store, port, share, address, no_open, first_page) if may_serve else None
        if stopped_to_move:
            from studio.cli.moving import move_and_carry_on

            move_and_carry_on(stopped_to_move)
        if may_serve:
            return
        try:
            running = RunningStudio(store)
            break
        except Unreachable:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.2)
    path = page_of_running(running)
    click.echo(f"Content Studio is already running at {running.address}{path}")
    if port or share or store.settings.public_url:
        click.echo("It keeps the options that it was started with. To change them, stop it first.")
    if not no_open:
        webbrowser.open(_link(store, running.address, path, signs_in=running.is_public))


def _link(store: Store, address: str, path: str, *, signs_in: bool) -> str:
    from studio.web.views.sign_in import pass_path

    return address + (pass_path(store.secret_key(), path) if signs_in else path)


def _show_invite(network: "Network") -> None:
    if network.invite_url:
        click.echo(f"Nearby devices can reach {network.invite_url}")
        segno.make_qr(network.invite_url).terminal(compact=True, border=2)
    else:
        click.echo("This computer is not on a network yet, so no other device can join.")
    if network.public_url:
        return
    if network.invite_url:
        click.echo("If a phone cannot: same Wi-Fi? Not a guest network? Firewall open? VPN off?")
    if others := [each for each in network.list_addresses() if each.ip != network.address]:
        click.echo("To invite with another address, pick it beside any invite, or start with:")
        for each in others:
            click.echo(f"  --address {each.ip:<15}  {each.kind.value} ({each.adapter})")


def _serve(
    store: Store,
    port: int | None,
    share: bool,
    chosen: str | None,
    no_open: bool,
    first_page: Callable[["Services"], str],
) -> "Services | None":
    """Gives its services if it stopped to move the library."""
    # Imported here, so that the other commands start without the web stack.
    from studio.cli.moving import serve_until_move
    from studio.web.access import owner_key
    from studio.web.server import StudioServer, collect_garbage_less
    from studio.web.services import Services

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)

    def greet() -> None:
        network, secret = services.network, store.secret_key()
        path = first_page(services)
        address = network.public_url or network.local_url
        note_port(store, network.port)
        click.echo(f"Content Studio is running at {address}{path}")
        click.echo(f"Your library is in {store.folder}")
        click.echo(f"Owner key, for signing in on another device: {owner_key(secret)}")
        if share:
            _show_invite(network)
        click.echo("Keep this window open. Press Ctrl+C to stop.")
        if not no_open:
            opened = _link(store, address, path, signs_in=bool(network.public_url))
            threading.Thread(target=webbrowser.open, args=[opened], daemon=True).start()

    # Being told to stop is like Ctrl+C: child processes and the database are closed in order.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Services(store, shared=share) as services, suppress(KeyboardInterrupt):
        if chosen:
            services.network.choose(chosen)
        server = StudioServer(services, port, greet)
        collect_garbage_less()
        return services if serve_until_move(server, services) else None
    return None


COMMANDS = [serve]
