"""Telling the address that phones can reach from those of VPNs and virtual machines."""

import re
from dataclasses import dataclass
from enum import Enum
from ipaddress import IPv4Address, IPv4Network


class Kind(Enum):
    """Likeliest first. The values are shown to the host."""

    HOTSPOT = "This computer’s hotspot"
    WIFI = "Wi-Fi"
    NETWORK = "Wi-Fi or cable"
    OTHER = "Another network"
    VPN = "VPN"
    VIRTUAL = "Virtual machine"


_VPN_NAME = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|feth|nebula|gpd|cscotun|ham|wt\d|pia|sdwan)|vpn|nordlynx|nordtun|warp|tailscale"
    r"|zerotier|wireguard|wintun|tunnel|proton|mullvad|surfshark|windscribe|hamachi|anyconnect|forti|zscaler"
    r"|globalprotect|twingate|netbird|ipv6leak"
)
_VIRTUAL_NAME = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vmenet|vnic|vbox|bridge\d{3}|lx[cd]br|incusbr|mpqemubr|podman|cni|flannel"
    r"|cali|cilium|kube|waydroid|dummy|lo\d*(:|$))|virtual|vmware|hyper-v|wsl|loopback"
)
_WIFI_NAME = re.compile(r"^wl|wi-?fi|wlan|wireless")
_CABLE_NAME = re.compile(r"^(en|eth|em\d|usb|bond|br\d)")
# Windows calls many of these just "Ethernet 2", so their makers' hardware addresses give them away.
_VPN_HARDWARE = ("00ff", "00059a", "00090f", "7a79", "0250")
_VIRTUAL_HARDWARE = ("0a0027", "005056c0")
_VIRTUAL_RANGES = [IPv4Network(each) for each in ("192.168.56.1/32", "10.211.55.2/32", "10.37.129.2/32")]
# Proxies invent addresses in the first. The second stands in for IPv4 on a network that has only IPv6.
_UNREACHABLE_RANGES = [IPv4Network("198.18.0.0/15"), IPv4Network("192.0.0.0/29")]
_ALONE = ("255.255.255.255", "255.255.255.254", "255.255.255.252")


@dataclass(frozen=True, slots=True)
class Address:
    """One IPv4 address of this computer."""

    ip: str
    adapter: str
    netmask: str | None = None
    hardware: str = ""

    @property
    def kind(self) -> Kind:
        name, ip = self.adapter.lower(), IPv4Address(self.ip)
        hardware = re.sub("[:-]", "", self.hardware.lower())
        wifi, router = _WIFI_NAME.search(name), self.ip.endswith(".1")
        # Windows numbers its hotspot's adapter after a star, in every language.
        if ("*" in name and self.ip == "192.168.137.1") or (wifi and router and self.ip.startswith("10.42.")):
            return Kind.HOTSPOT
        if name.startswith("bridge") and self.ip in ("192.168.2.1", "192.168.3.1"):
            return Kind.OTHER  # A Mac's Internet Sharing, though some virtual machines use it too.
        if name.startswith("vethernet") and not router:
            return Kind.OTHER  # A Hyper-V switch that has taken over the real adapter.
        if _VPN_NAME.search(name) or hardware.startswith(_VPN_HARDWARE):
            return Kind.VPN
        if _VIRTUAL_NAME.search(name) or hardware.startswith(_VIRTUAL_HARDWARE):
            return Kind.VIRTUAL
        if any(ip in each for each in _VIRTUAL_RANGES):
            return Kind.VIRTUAL
        if self.netmask in _ALONE or any(ip in each for each in _UNREACHABLE_RANGES):
            return Kind.VPN
        if wifi:
            return Kind.WIFI
        if _CABLE_NAME.search(name):
            return Kind.NETWORK
        # A tunnel can be given any name, but has no hardware address.
        return Kind.OTHER if hardware.strip("0") else Kind.VPN

    @property
    def is_nearby(self) -> bool:
        """Whether a phone in the same room could be on this network."""
        return self.kind not in (Kind.VPN, Kind.VIRTUAL)

    @property
    def rank(self) -> tuple[bool | int, ...]:
        """The lowest is the likeliest to work."""
        ip, kind = IPv4Address(self.ip), self.kind
        return (
            not self.is_nearby,
            kind is not Kind.HOTSPOT,
            # Whatever its name, a network of virtual machines has this computer as its router.
            self.ip.endswith(".1"),
            list(Kind).index(kind),
            not ip.is_private,
            not self.ip.startswith("192.168."),
            int(ip),
        )
