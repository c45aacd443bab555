"""What every request and socket passes first. It notices other devices, and keeps polls off the threads."""

from contextlib import nullcontext

from studio.web import polls
from studio.web.access import names_loopback
from studio.web.asgi import Asgi, Message, Receive, Send
from studio.web.awake import StayAwake
from studio.web.network import Network


class Entrance:
    def __init__(self, gateway: Asgi, sockets: Asgi, network: Network) -> None:
        self.polls = polls.Polls(sockets)
        self.awake = StayAwake()
        self._gateway = gateway
        self._network = network

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        # By the name that was asked for, since behind a tunnel every peer is this computer.
        host = next((value for name, value in scope["headers"] if name == b"host"), b"").decode("latin-1")
        peer = (scope.get("client") or [""])[0]
        if visitor := not names_loopback(host):
            self._network.note_visit(host.partition(":")[0], peer)
        with self.awake.visit() if visitor else nullcontext():
            if scope.get("method") in ("POST", "DELETE") and polls.PATH.fullmatch(scope["path"]):
                await self.polls.answer(peer, scope, receive, send)
            else:
                await self._gateway(scope, receive, send)
