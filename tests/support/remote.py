"""A client for a real server on loopback. Any `host` but the default makes it a guest."""

import http.client
import json
import re
import socket
from dataclasses import dataclass
from urllib.parse import urlencode

from websockets.sync.client import connect


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Remote:
    def __init__(self, port, host="127.0.0.1"):
        self.port = port
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self.headers = {"Host": f"{host}:{port}"}
        page = self.get("/no-such-page")
        self.headers["Cookie"] = page.headers["Set-Cookie"].partition(";")[0]
        self.headers["X-CSRFToken"] = re.search(r'name="csrf-token" content="([^"]+)"', page.body.decode())[1]

    def send(self, method, path, body=None, content_type="application/json"):
        self.connection.request(method, path, body, {**self.headers, "Content-Type": content_type})
        response = self.connection.getresponse()
        return Reply(response.status, response.headers, response.read())

    def get(self, path):
        return self.send("GET", path)

    def post(self, path, body=None):
        return self.send("POST", path, json.dumps(body or {}).encode())

    def open_room(self, mode, pack, **form):
        """Give the room's path."""
        body = urlencode({"mode": mode, "pack": pack, **form}, doseq=True)
        return self.send("POST", "/rooms", body, "application/x-www-form-urlencoded").headers["Location"]

    def socket(self, room, origin=None, query=""):
        host = self.headers["Host"]
        return connect(
            f"ws://{host}{room}/socket{query}",
            sock=socket.create_connection(("127.0.0.1", self.port)),
            origin=origin or f"http://{host}",
            additional_headers={"Cookie": self.headers["Cookie"]},
        ).__enter__()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.close()
