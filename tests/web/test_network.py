"""Which of this machine's addresses goes into an invite."""

import socket
from types import SimpleNamespace

import pytest

from studio.web import network


@pytest.mark.parametrize(
    "adapters",
    [
        {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "10.0.0.7"},
        {"bridge100": "192.168.64.1", "utun3": "192.168.9.4", "en0": "10.0.0.7"},
        {"Ethernet 2": "192.168.56.1", "Ethernet": "169.254.3.4", "Wi-Fi": "10.0.0.7"},
    ],
    ids=["Linux", "macOS", "Windows"],
)
def test_the_real_network_is_preferred_to_virtual_ones(monkeypatch, adapters):
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=at)] for name, at in adapters.items()}
    stats = dict.fromkeys(adapters, SimpleNamespace(isup=True))
    monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(network.psutil, "net_if_stats", lambda: stats)
    assert network.nearby_address() == "10.0.0.7"
