"""The addresses at which others can reach this machine, read from its network adapters. Nothing is sent."""

from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network

import ifaddr

_EVERYWHERE = ("0.0.0.0", "::", "")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "lxc", "lxd", "cni", "podman", "bridge", "hyper-v")
_LIKELY = [IPv4Network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def addresses(host: str, port: int, *, secure: bool = False) -> list[str]:
    """The URLs of a server that listens on `host`, the most useful first."""
    hosts = [host]
    if host in _EVERYWHERE:
        hosts = []
        with suppress(OSError):
            adapters = ifaddr.get_adapters()
            found = [(adapter.nice_name, each.ip) for adapter in adapters for each in adapter.ips]
            if host == "::":
                hosts = [ip[0] for _, ip in found if isinstance(ip, tuple) and not ip[0].startswith(("fe80", "::"))]
            else:
                hosts = best_first((name, ip) for name, ip in found if isinstance(ip, str))
        hosts = hosts or ["::1" if host == "::" else "127.0.0.1"]
    scheme = "https" if secure else "http"
    return [f"{scheme}://[{each}]:{port}/" if ":" in each else f"{scheme}://{each}:{port}/" for each in hosts]


def best_first(adapters: Iterable[tuple[str, str]]) -> list[str]:
    """From pairs of an adapter's name and its IPv4 address: a home network's, then others, and containers' last."""

    def rank(pair: tuple[str, IPv4Address]) -> tuple[bool, bool, int]:
        name, ip = pair[0].lower(), pair[1]
        network = next((place for place, likely in enumerate(_LIKELY) if ip in likely), len(_LIKELY))
        return name.startswith(_VIRTUAL) or "virtual" in name, ip.is_link_local, network

    parsed = [(name, IPv4Address(ip)) for name, ip in adapters]
    return list(dict.fromkeys(str(ip) for _, ip in sorted(parsed, key=rank) if not ip.is_loopback))
