"""Keeping the listening socket open on Windows.

There, asyncio closes it for good after one failed accept, as when a phone leaves the Wi-Fi while connecting.
See https://github.com/python/cpython/issues/93821. The selector loop is no way out: it takes 512 sockets.
"""

import asyncio
import logging
import socket
from typing import Any

log = logging.getLogger(__name__)

# So that a lasting failure, such as having no sockets left, does not spin.
_PAUSE_SECONDS = 0.02


def keep_accepting(loop: asyncio.AbstractEventLoop) -> None:
    """Make a proactor loop try a failed accept again. Other loops do that by themselves."""
    if (proactor := getattr(loop, "_proactor", None)) is None:
        return
    accept_once = proactor.accept

    async def accept(listener: socket.socket) -> object:
        while True:
            try:
                return await accept_once(listener)
            except OSError as error:
                if listener.fileno() == -1:
                    raise
                log.debug("A connection failed as it was accepted: %s", error)
            await asyncio.sleep(_PAUSE_SECONDS)

    proactor.accept = lambda listener: loop.create_task(accept(listener))
    loop.set_exception_handler(_report_unless_accepting)


def _report_unless_accepting(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """The proactor follows each accept with a task of its own, which would print the same failure."""
    task = context.get("future")
    follows_accept = isinstance(task, asyncio.Task) and "accept_coro" in repr(task)
    if not (follows_accept and isinstance(context.get("exception"), OSError)):
        loop.default_exception_handler(context)
