"""What announcing a room and finding one have in common."""

import ipaddress
import os
from typing import Final

import ifaddr

SERVICE_TYPE: Final = "_cardd._tcp.local."

# Containers, virtual machines and tunnels: friends on the LAN can seldom reach these.
_VIRTUAL: Final = (
    *("docker", "br-", "veth", "virbr", "lxc", "lxd", "cni", "podman", "vmnet", "vbox"),
    *("tun", "tap", "utun", "wg", "zt", "tailscale", "bridge"),
    *("hyper-v", "virtualbox", "vmware"),
)


def discovery_allowed() -> bool:
    choice = os.environ.get("CARDD_DISCOVERY", "").strip().lower()
    return choice not in ("off", "0", "no", "false")


def lan_addresses() -> list[str]:
    """This machine's addresses that friends could type, the likeliest first. Sends nothing."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return []
    ranked = []
    for adapter in adapters:
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for ip in adapter.ips:
            address = ipaddress.ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
            # A link-local IPv6 address means nothing without the other machine's interface name.
            if not (address.is_loopback or (address.version == 6 and address.is_link_local)):
                ranked.append((virtual, unlikeliness(str(address)), str(address)))
    return list(dict.fromkeys(address for *_, address in sorted(ranked)))


def unlikeliness(text: str) -> tuple[bool, ...]:
    """Sorts addresses so that the usual kind for a home network comes first."""
    address = ipaddress.ip_address(text)
    return (
        address.is_link_local,
        address.version == 6,
        not address.is_private,
        not text.startswith("192.168."),
    )
