"""Which of this machine's addresses goes into an invite."""

import socket
from ipaddress import IPv4Interface
from types import SimpleNamespace

import psutil
import pytest

from studio.cli.commands import serve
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


# Each line is an adapter's name, its address and prefix, and its hardware address if it has one.
WINDOWS_WIFI = "Wi-Fi | 10.0.0.7/24 | 3C-21-9C-11-22-33"
MAC_WIFI = "en0 | 10.0.0.7/24 | f4:d4:88:11:22:33"
LINUX_WIFI = "wlp0s20f3 | 10.0.0.7/24 | 3c:21:9c:11:22:33"
NEVER = {
    WINDOWS_WIFI: [
        "NordLynx | 10.5.0.2/16",
        "CloudflareWARP | 172.16.0.2/32",
        "Tailscale | 100.101.7.9/32",
        "ProtonVPN | 10.2.0.2/32",
        "Mullvad | 10.64.3.9/32",
        "home | 192.168.178.201/24",
        "Office | 192.168.1.240/32",
        "OpenVPN Data Channel Offload | 10.8.0.6/24",
        "Local Area Connection | 192.168.255.6/24 | 00-FF-4A-11-22-33",
        "Ethernet 3 | 192.168.40.12/24 | 00-05-9A-3C-7A-00",
        "Ethernet 4 | 10.200.1.8/24 | 02-50-41-00-00-01",
        "Ethernet 5 | 10.212.134.200/24 | 00-09-0F-AA-00-01",
        "Hamachi | 25.14.3.9/8 | 7A-79-19-0E-03-09",
        "Radmin VPN | 26.4.5.6/8 | 02-50-8B-11-22-33",
        "ZeroTier One [8056c2e21c000001] | 192.168.191.20/24 | 02-1A-2B-11-22-33",
        "Meta | 198.18.0.1/30",
        "vEthernet (WSL (Hyper-V firewall)) | 172.27.64.1/20 | 00-15-5D-11-22-33",
        "vEthernet (Default Switch) | 192.168.176.1/20 | 00-15-5D-11-22-34",
        "VirtualBox Host-Only Network | 192.168.56.1/24 | 0A-00-27-00-00-0B",
        "以太网 2 | 192.168.99.1/24 | 0A-00-27-00-00-0C",
        "VMware Network Adapter VMnet8 | 192.168.142.1/24 | 00-50-56-C0-00-08",
    ],
    MAC_WIFI: [
        "utun4 | 100.88.1.2/32",
        "utun6 | 192.168.3.2/24",
        "ipsec0 | 10.6.0.9/8",
        "ppp0 | 192.168.42.10/24",
        "feth4089 | 192.168.196.5/24 | 66:65:74:11:22:33",
        "bridge100 | 192.168.64.1/24 | f6:d4:88:11:22:64",
        "bridge101 | 10.211.55.2/24 | f6:d4:88:11:22:65",
        "bridge102 | 192.168.139.3/23 | f6:d4:88:11:22:66",
        "vnic1 | 10.37.129.2/24 | 00:1c:42:00:00:09",
        "vmnet8 | 172.16.45.1/24 | 00:50:56:c0:00:08",
        "vboxnet0 | 192.168.57.1/24 | 0a:00:27:00:00:00",
        "en0 | 192.0.0.2/32 | f4:d4:88:11:22:33",
    ],
    LINUX_WIFI: [
        "docker0 | 172.17.0.1/16 | 02:42:5e:11:22:33",
        "br-3f9a1c0d2e4b | 192.168.49.1/24 | 02:42:5e:11:22:34",
        "virbr0 | 192.168.122.1/24 | 52:54:00:11:22:33",
        "lxdbr0 | 10.93.4.1/24 | 00:16:3e:11:22:33",
        "podman0 | 10.88.0.1/16 | 5a:1b:2c:11:22:33",
        "mpqemubr0 | 10.140.7.1/24 | 52:54:00:11:22:34",
        "waydroid0 | 192.168.240.1/24 | 00:16:3e:00:00:01",
        "flannel.1 | 10.42.0.0/32 | 8e:1b:2c:11:22:33",
        "tun0 | 192.168.255.6/24",
        "wg0 | 192.168.2.2/24",
        "se-got-001 | 10.66.1.4/24 | 00:00:00:00:00:00",
        "nordlynx | 10.5.0.2/32",
        "tailscale0 | 100.101.7.9/32",
        "ztks5abcde | 192.168.192.7/24 | 9a:1b:2c:11:22:33",
        "lo | 10.255.255.254/32 | 00:00:00:00:00:00",
    ],
}
WORKING = {
    "an iPhone's hotspot": "Wi-Fi | 172.20.10.2/28 | 3C-21-9C-11-22-33",
    "an iPhone on a cable": "en7 | 172.20.10.3/28 | 7e:1b:2c:11:22:33",
    "an Android's hotspot": "wlan0 | 192.168.43.118/24 | 3c:21:9c:11:22:33",
    "an Android on a cable": "usb0 | 192.168.42.77/24 | 5e:1b:2c:11:22:33",
    "Windows' own hotspot": "Local Area Connection* 10 | 192.168.137.1/24 | 3E-21-9C-11-22-33",
    "the same in German": "LAN-Verbindung* 2 | 192.168.137.1/24 | 3E-21-9C-11-22-33",
    "a Mac's Internet Sharing": "bridge100 | 192.168.2.1/24 | f6:d4:88:11:22:64",
    "Linux's own hotspot": "wlp2s0 | 10.42.0.1/24 | 3c:21:9c:11:22:33",
    "a Hyper-V external switch": "vEthernet (External) | 192.168.1.23/24 | 3C-21-9C-11-22-33",
    "a bridged Linux desktop": "br0 | 192.168.1.23/24 | 3c:21:9c:11:22:33",
    "Windows in Russian": "Беспроводная сеть | 192.168.0.104/24 | 3C-21-9C-11-22-33",
    "a campus with public addresses": "en0 | 128.32.10.7/22 | f4:d4:88:11:22:33",
    "a block of flats on a carrier's range": "WLAN | 100.72.3.9/20 | 3C-21-9C-11-22-33",
    "a Studio inside a bridged virtual machine": "ens33 | 192.168.1.50/24 | 00:50:56:2a:11:22",
}
DECOYS = [line for lines in NEVER.values() for line in lines]


def ip_of(line):
    return line.split(" | ")[1].partition("/")[0]


@pytest.fixture
def plug_in(monkeypatch):
    def plug(*lines, down=()):
        entries = {}
        for name, address, *hardware in (line.split(" | ") for line in lines):
            ip, netmask = IPv4Interface(address).with_netmask.split("/")
            entries[name] = [SimpleNamespace(family=socket.AF_INET, address=ip, netmask=netmask)]
            entries[name] += [SimpleNamespace(family=psutil.AF_LINK, address=each) for each in hardware]
        stats = {name: SimpleNamespace(isup=name not in down) for name in entries}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
        network._addresses_during.cache_clear()

    yield plug
    network._addresses_during.cache_clear()


@pytest.mark.parametrize("decoy", DECOYS)
def test_a_vpn_or_virtual_machine_is_listed_but_never_chosen_even_alone(plug_in, decoy):
    plug_in(decoy)
    assert network.nearby_address() is None
    assert [each.ip for each in network.own_addresses()] == [ip_of(decoy)]


@pytest.mark.parametrize("real", [*NEVER, *WORKING.values()], ids=[*NEVER, *WORKING])
def test_a_real_network_is_chosen_among_them_all(plug_in, real):
    plug_in(*DECOYS, real)
    assert network.nearby_address() == ip_of(real)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (WORKING["Windows' own hotspot"], WINDOWS_WIFI),
        (WORKING["Linux's own hotspot"], "enp3s0 | 192.168.1.9/24 | 54:e1:ad:11:22:33"),
        (WINDOWS_WIFI, "Ethernet | 192.168.7.3/24 | 54-E1-AD-11-22-33"),
        (WINDOWS_WIFI, "Cellular | 10.160.3.9/29 | 54-E1-AD-11-22-33"),
        (MAC_WIFI, WORKING["a Mac's Internet Sharing"]),
        (WORKING["Windows in Russian"], "Ethernet 2 | 192.168.77.1/24 | 54-E1-AD-11-22-33"),
    ],
)
def test_of_two_real_networks_the_one_that_phones_are_likelier_on_comes_first(plug_in, first, second):
    plug_in(second, first)
    assert [each.ip for each in network.own_addresses()] == [ip_of(first), ip_of(second)]


def test_an_adapter_that_is_down_is_left_out(plug_in):
    plug_in(WORKING["Windows' own hotspot"], WINDOWS_WIFI, down=["Local Area Connection* 10"])
    assert [each.ip for each in network.own_addresses()] == ["10.0.0.7"]


def test_the_host_picks_another_address_and_it_holds_while_the_computer_has_it(plug_in, owner, guest):
    plug_in("Tailscale | 100.101.7.9/32", WINDOWS_WIFI)
    shared = owner.post("/api/sharing", {"shared": True}).json
    assert [(each["ip"], each["kind"]) for each in shared["addresses"]] == [
        ("10.0.0.7", "Wi-Fi"),
        ("100.101.7.9", "VPN"),
    ]
    assert shared["invite_url"] == "http://10.0.0.7:0"
    pick = {"shared": True, "address": "100.101.7.9"}
    assert (guest.post("/api/sharing", pick).status_code, guest.get("/api/sharing").status_code) == (403, 403)
    assert owner.post("/api/sharing", pick).json["invite_url"] == "http://100.101.7.9:0"
    for wrong in ("192.0.2.9", "elsewhere.test", ""):
        refusal = owner.post("/api/sharing", {"shared": True, "address": wrong}).json["error"]
        assert refusal.endswith("is not an address of this computer. It has 10.0.0.7, 100.101.7.9.")
    plug_in(WINDOWS_WIFI)
    assert owner.get("/api/sharing").json["invite_url"] == "http://10.0.0.7:0"


def test_with_only_a_vpn_sharing_waits_for_the_host_to_pick_it(plug_in, owner):
    plug_in("Tailscale | 100.101.7.9/32")
    assert owner.post("/api/sharing", {"shared": True}).json["no_network"]
    assert owner.post("/api/sharing", {"shared": True, "address": "100.101.7.9"}).json["shared"]


def test_only_another_device_at_the_invited_address_counts_as_an_arrival(plug_in):
    plug_in("Tailscale | 100.101.7.9/32", WINDOWS_WIFI)
    party = network.Network(shared=True)
    party.note_visit("10.0.0.7", "10.0.0.7")
    party.note_visit("100.101.7.9", "100.101.7.10")
    assert not party.reached
    party.note_visit("10.0.0.7", "10.0.0.8")
    assert party.reached
    party.choose("100.101.7.9")
    assert not party.reached


def test_the_terminal_names_the_other_addresses(plug_in, capsys):
    plug_in("NordLynx | 10.5.0.2/16", WINDOWS_WIFI)
    serve._show_invite(network.Network(port=5757, shared=True))
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "Nearby devices can reach http://10.0.0.7:5757"
    assert lines[-1].split() == ["--address", "10.5.0.2", "VPN", "(NordLynx)"]
