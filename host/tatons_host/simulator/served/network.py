"""Chooses the address at which `tatons play --share` listens.

It only reads the system's list of network adapters, so nothing is sent to any other host.
"""

import re
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr

from tatons_host.errors import BadInput, UserError

# These adapters lead to containers, virtual machines or a VPN, where no tablet is. Linux and macOS give short
# names such as docker0, and Windows gives descriptions such as "Hyper-V Virtual Ethernet Adapter".
_VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|bridge|veth|virbr|lx[cd]br|podman|cni|vboxnet|vmnet|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vmware|vpn|tunnel|tailscale|zerotier",
    re.IGNORECASE,
)
_WIRELESS_ADAPTER = re.compile(r"^wl|wi-?fi|wireless", re.IGNORECASE)
_HOME_NETWORKS = IPv4Network("192.168.0.0/16")


class Address(NamedTuple):
    ip: IPv4Address
    adapter: str

    def __str__(self) -> str:
        return f"{self.ip} ({self.adapter})"

    def seems_local(self) -> bool:
        """Whether this seems to be a home or school network, and not the Internet or a virtual one."""
        return not (self.ip.is_global or _VIRTUAL_ADAPTER.search(self.adapter))


def choose(wanted: str | None) -> tuple[Address, list[Address]]:
    """Return the address that the user wants, or else the likeliest one, and the others that might serve."""
    addresses = sorted(_own_addresses(), key=_likelihood, reverse=True)
    # An adapter gives itself a link-local address when it has found no network.
    connected = [each for each in addresses if not (each.ip.is_loopback or each.ip.is_link_local)]
    listed = ", ".join(map(str, connected))
    if wanted is not None:
        chosen = next((each for each in addresses if str(each.ip) == wanted.strip()), None)
        if not chosen:
            known = f"It has {listed}." if connected else "It is on no network."
            raise BadInput(f"This computer does not have the address {wanted!r}. {known}")
    elif not connected:
        raise UserError(
            "This computer is on no network, so a tablet could not reach it. "
            "Connect both to the same Wi-Fi, or to a phone's hotspot, and try again."
        )
    else:
        chosen = connected[0]
        if not chosen.seems_local():
            raise UserError(
                f"This computer seems to be on no local network. It has only {listed}. "
                "A virtual adapter or a VPN rarely leads to a tablet, and the whole Internet may reach a "
                "public address. Connect the computer to the tablet's Wi-Fi, or choose one with --address."
            )
    return chosen, [each for each in connected if each != chosen]


def _own_addresses() -> list[Address]:
    return [
        Address(IPv4Address(each.ip), adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    ]


def _likelihood(address: Address) -> tuple[bool, ...]:
    """Rank an address by how likely a tablet is to be on its network. The weightiest sign comes first."""
    return (
        address.seems_local(),
        bool(_WIRELESS_ADAPTER.search(address.adapter)),
        address.ip in _HOME_NETWORKS,
    )
