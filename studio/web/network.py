"""Where other devices can reach this Studio."""

import socket
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from ipaddress import ip_address

import psutil

from studio.errors import StudioError

_RECHECK_SECONDS = 5
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "tap", "wg", "tailscale", "zt")


def nearby_address() -> str | None:
    """This machine's likeliest address on the local network. Virtual adapters come last."""
    adapters = psutil.net_if_stats()
    found = []
    for name, addresses in psutil.net_if_addrs().items():
        for each in addresses:
            if each.family == socket.AF_INET and name in adapters and adapters[name].isup:
                address = ip_address(each.address)
                if not address.is_loopback and not address.is_link_local:
                    virtual = name.lower().startswith(_VIRTUAL) or "virtual" in name.lower()
                    # Whatever its name, a network of virtual machines has this one as its router.
                    router = each.address.endswith(".1")
                    home = each.address.startswith("192.168.")
                    found.append((virtual, router, not home, not address.is_private, each.address))
    return min(found)[-1] if found else None


@lru_cache(maxsize=1)
def _address_during(period: float) -> str | None:
    return nearby_address()


def _recent_address() -> str | None:
    """Every view of a room holds its invite, and listing the adapters is slow on Windows."""
    return _address_during(time.monotonic() // _RECHECK_SECONDS)


@dataclass(slots=True)
class Network:
    public_url: str | None = None
    port: int = 0
    shared: bool = False
    listen: Callable[[bool], None] | None = None
    """Opens or closes the running server to the local network."""
    find_address: Callable[[], str | None] = _recent_address
    _switching: threading.Lock = field(default_factory=threading.Lock, init=False)

    def share(self, shared: bool) -> None:
        if shared and not self.find_address():
            raise StudioError("This computer is not on a network. Join the same Wi-Fi as your friends first.")
        with self._switching:
            if self.listen and shared != self.shared:
                self.listen(shared)
            self.shared = shared

    @property
    def local_url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def invite_url(self) -> str | None:
        """The start of a link that works on someone else's device, if there is one."""
        if self.public_url:
            return self.public_url
        address = self.find_address() if self.shared else None
        return f"http://{address}:{self.port}" if address else None
