"""A client for a real server on loopback. Any `host` but the default makes it a guest."""

import http.client
import json
import re
import socket
from dataclasses import dataclass
from typing import Any, Self
from urllib.parse import urlencode

from websockets.sync.client import ClientConnection, connect
from websockets.typing import Origin


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self) -> Any:
        return json.loads(self.body)


class Remote:
    def __init__(self, port: int, host: str = "127.0.0.1", timeout: float = 60) -> None:
        self.port = port
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=timeout)
        self.headers = {"Host": f"{host}:{port}"}
        page = self.get("/no-such-page")
        self.headers["Cookie"] = page.headers["Set-Cookie"].partition(";")[0]
        self.headers["X-CSRFToken"] = re.findall(r'name="csrf-token" content="([^"]+)"', page.body.decode())[
            0
        ]

    def send(
        self, method: str, path: str, body: bytes | str | None = None, content_type: str = "application/json"
    ) -> Reply:
        self.connection.request(method, path, body, {**self.headers, "Content-Type": content_type})
        response = self.connection.getresponse()
        return Reply(response.status, response.headers, response.read())

    def get(self, path: str) -> Reply:
        return self.send("GET", path)

    def post(self, path: str, body: object = None) -> Reply:
        return self.send("POST", path, json.dumps(body or {}).encode())

    def open_room(self, mode: str, pack: str, **form: object) -> str:
        """Give the room's path."""
        body = urlencode({"mode": mode, "pack": pack, **form}, doseq=True)
        return self.send("POST", "/rooms", body, "application/x-www-form-urlencoded").headers["Location"]

    def socket(self, room: str, origin: str | None = None, query: str = "") -> ClientConnection:
        host = self.headers["Host"]
        return connect(
            f"ws://{host}{room}/socket{query}",
            sock=socket.create_connection(("127.0.0.1", self.port)),
            origin=Origin(origin or f"http://{host}"),
            additional_headers={"Cookie": self.headers["Cookie"]},
            open_timeout=self.connection.timeout,
            # With its queue full it would stop answering pings, and the server would hang up.
            max_queue=None,
        ).__enter__()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.connection.close()
