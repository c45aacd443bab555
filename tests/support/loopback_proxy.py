"""A SOCKS5 proxy that leads only to this computer, for browsers that have no resolver rules of their own."""

import select
import socket
import socketserver
import struct
import threading
from contextlib import contextmanager, suppress

_IPV4, _NAME, _IPV6 = 1, 3, 4
_GRANTED, _REFUSED = (bytes([5, status, 0, _IPV4, 0, 0, 0, 0, 0, 0]) for status in (0, 2))


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        with suppress(OSError):
            host, port = self._destination()
            # party.test stands for the local network, as it does in Chromium.
            if host not in {"127.0.0.1", "localhost", "party.test"}:
                self.request.sendall(_REFUSED)
                return
            with socket.create_connection(("127.0.0.1", port)) as studio:
                self.request.sendall(_GRANTED)
                self._copy_until_closed(self.request, studio)

    def _read(self, count):
        data = self.request.recv(count, socket.MSG_WAITALL)
        if len(data) < count:
            raise ConnectionResetError
        return data

    def _destination(self):
        _, ways_to_sign_in = self._read(2)
        self._read(ways_to_sign_in)
        self.request.sendall(b"\5\0")
        kind = self._read(4)[3]
        address = self._read({_IPV4: 4, _IPV6: 16}.get(kind) or self._read(1)[0])
        (port,) = struct.unpack("!H", self._read(2))
        return address.decode() if kind == _NAME else ".".join(map(str, address)), port

    @staticmethod
    def _copy_until_closed(one, other):
        while True:
            for source in select.select([one, other], [], [])[0]:
                if not (data := source.recv(1 << 16)):
                    return
                (other if source is one else one).sendall(data)


class _Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128


@contextmanager
def loopback_proxy():
    """Gives its port."""
    with _Proxy(("127.0.0.1", 0), _Relay) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield proxy.server_address[1]
        finally:
            proxy.shutdown()
