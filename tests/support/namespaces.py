"""Two computers on one network, as Linux network namespaces that reach nothing else."""

import secrets
import shlex
import subprocess
from contextlib import ExitStack, contextmanager

from tests.support.ci import give_up


def _ip(*arguments):
    subprocess.run(["ip", *arguments], check=True, capture_output=True, text=True, timeout=30)


class Computer:
    def __init__(self, namespace):
        self.namespace = namespace
        self.prefix = ("ip", "netns", "exec", namespace)
        """Put it before a command to run that on this computer."""

    def ip(self, command):
        _ip("-n", self.namespace, *command.split())

    def bring_up(self, adapter, address):
        self.ip(f"address add {address} dev {adapter}")
        self.ip(f"link set {adapter} up")

    def add_dead_end(self, adapter, address):
        """An adapter that is up, and leads to no other computer."""
        self.ip(f"link add {adapter} type veth peer name to-{adapter}")
        self.ip(f"link set to-{adapter} up")
        self.bring_up(adapter, address)

    def launcher(self, program, folder):
        """A file that starts `program` on this computer."""
        path = folder / self.namespace
        path.write_text(f'#!/bin/sh\nexec {shlex.join([*self.prefix, str(program)])} "$@"\n')
        path.chmod(0o755)
        return path


@contextmanager
def two_computers(host_address, guest_address):
    """Each has a `wlan0`. Adapters exist only inside the namespaces, and go with them."""
    with ExitStack() as cleanup:
        host, guest = (Computer(f"studio-{role}-{secrets.token_hex(4)}") for role in ("host", "guest"))
        try:
            for computer in (host, guest):
                _ip("netns", "add", computer.namespace)
                cleanup.callback(_ip, "netns", "delete", computer.namespace)
                computer.ip("link set lo up")
            host.ip(f"link add wlan0 type veth peer name wlan0 netns {guest.namespace}")
        except (OSError, subprocess.CalledProcessError) as error:
            cause = (getattr(error, "stderr", None) or str(error)).strip()
            give_up(f"network namespaces need Linux, iproute2 and root: {cause}")
        host.bring_up("wlan0", f"{host_address}/24")
        guest.bring_up("wlan0", f"{guest_address}/24")
        yield host, guest
