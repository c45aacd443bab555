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
from studio.web.addresses import Address

_RECHECK_SECONDS = 5


def own_addresses() -> list[Address]:
    """This machine's addresses that another device might use, the likeliest first."""
    adapters = psutil.net_if_stats()
    found = []
    for name, entries in psutil.net_if_addrs().items():
        hardware = next((each.address for each in entries if each.family == psutil.AF_LINK), "")
        for each in entries:
            if each.family == socket.AF_INET and name in adapters and adapters[name].isup:
                address = ip_address(each.address)
                if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                    found.append(Address(each.address, name, getattr(each, "netmask", None), hardware))
    return sorted(found, key=lambda each: each.rank)


def _likeliest(addresses: list[Address]) -> str | None:
    return next((each.ip for each in addresses if each.is_nearby), None)


def nearby_address() -> str | None:
    """This machine's likeliest address on the local network. Never a VPN's or a virtual machine's."""
    return _likeliest(own_addresses())


@lru_cache(maxsize=1)
def _addresses_during(period: float) -> list[Address]:
    return own_addresses()


def _recent_addresses() -> list[Address]:
    """Every view of a room holds its invite, and listing the adapters is slow on Windows."""
    return _addresses_during(time.monotonic() // _RECHECK_SECONDS)


def _recent_address() -> str | None:
    return _likeliest(_recent_addresses())


class NoNetwork(StudioError):
    def __init__(self) -> None:
        super().__init__("This computer is not on a network. Join the same Wi-Fi as your friends first.")
        self.details = {"no_network": True}


@dataclass(slots=True)
class Network:
    public_url: str | None = None
    port: int = 0
    shared: bool = False
    listen: Callable[[bool], None] | None = None
    """Opens or closes the running server to the local network."""
    find_address: Callable[[], str | None] = _recent_address
    list_addresses: Callable[[], list[Address]] = _recent_addresses
    _chosen: str | None = field(default=None, init=False)
    _reached: str | None = field(default=None, init=False)
    _switching: threading.Lock = field(default_factory=threading.Lock, init=False)

    def share(self, shared: bool) -> None:
        if shared and not self.address:
            raise NoNetwork
        with self._switching:
            if self.listen and shared != self.shared:
                self.listen(shared)
            self.shared = shared
            if not shared:
                self._reached = None

    def choose(self, address: str) -> None:
        """Invites carry this address for as long as the computer has it."""
        if address not in (own := [each.ip for each in self.list_addresses()]):
            others = f"It has {', '.join(own)}." if own else "It is not on a network."
            raise StudioError(f"{address} is not an address of this computer. {others}")
        self._chosen = address

    @property
    def address(self) -> str | None:
        if self._chosen and any(each.ip == self._chosen for each in self.list_addresses()):
            return self._chosen
        return self.find_address()

    def note_visit(self, host: str, peer: str) -> None:
        """The host's own browser proves nothing by opening an invite: no firewall stands in its way."""
        if self.shared and host not in (self._reached, peer) and host == self.address:
            self._reached = host

    @property
    def reached(self) -> bool:
        """Whether another device has come in by the address that invites now carry."""
        return self._reached is not None and self._reached == self.address

    @property
    def local_url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def invite_url(self) -> str | None:
        """The start of a link that works on someone else's device, if there is one."""
        if self.public_url:
            return self.public_url
        address = self.address if self.shared else None
        return f"http://{address}:{self.port}" if address else None
