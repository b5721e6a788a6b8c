"""Which hosts the user has named, and which are on the user's own machine or network."""

import asyncio
import contextlib
import ipaddress
from collections.abc import Iterable

import httpx

from colony.errors import BadInput

# Not `is_private`, which also takes in 198.18.0.0/15, where some VPNs put every public name.
_OWN_NETWORKS = tuple(
    ipaddress.ip_network(network)
    for network in (
        *("0.0.0.0/32", "127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10"),
        *("169.254.0.0/16", "::1/128", "fc00::/7", "fe80::/10"),
    )
)
_USUAL_PORTS = {"http": 80, "https": 443}


def origin_of(url: str) -> tuple[str, str, int]:
    """Its scheme, host and port."""
    parts = httpx.URL(url)
    return parts.scheme, _plain(parts.host), parts.port or _USUAL_PORTS[parts.scheme]


def host_of(url: str) -> str:
    """As `--allow-host` takes it, with the port where the URL has one."""
    return httpx.URL(url).netloc.decode()


def parse_host(text: str) -> tuple[str, int | None]:
    """HOST, HOST:PORT or a URL. Without a port or a scheme, it stands for every port."""
    with contextlib.suppress(ValueError):
        return str(ipaddress.IPv6Address(text)), None
    try:
        url = httpx.URL(text.strip() if "://" in text else f"//{text.strip()}")
        if url.host and not url.userinfo and not set(url.host) & set("%*,"):
            return _plain(url.host), url.port or _USUAL_PORTS.get(url.scheme)
    except (httpx.InvalidURL, ValueError):
        pass
    # The text is not repeated: it may hold a key.
    raise BadInput("--allow-host takes one host, such as models.example.org or 192.168.1.5:8000. It may be repeated.")


def is_named(host: str, port: int, named: Iterable[str]) -> bool:
    return any(parse_host(each) in ((_plain(host), port), (_plain(host), None)) for each in named)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(_plain(host)).is_loopback
    except ValueError:
        return False


async def is_own(host: str) -> bool:
    """Whether all of its addresses are on this machine or a private network."""
    try:
        found = await asyncio.get_running_loop().getaddrinfo(_plain(host), None)
    except (OSError, UnicodeError):
        return False
    addresses = [ipaddress.ip_address(entry[4][0]) for entry in found]
    return all(any(address in network for network in _OWN_NETWORKS) for address in addresses)


def _plain(host: str) -> str:
    return "127.0.0.1" if host.lower() == "localhost" else host.lower()
