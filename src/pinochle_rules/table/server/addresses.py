"""The port that the server listens on, and the addresses by which it is reached."""

import socket
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import psutil

from pinochle_rules import PinochleError
from pinochle_rules.table.server.guard import as_sent

_ANYWHERE = {socket.AF_INET: "192.0.2.1", socket.AF_INET6: "2001:db8::1"}
"""Addresses that are reserved for examples, so only the default route leads to them."""


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        message = f"Cannot listen on {host}, port {port} ({cause}). Give another --port or --host."
        raise PinochleError(message, "bad_value") from None
    # asyncio sets this only where a socket names its protocol. Without it a reply waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def urls_of(listener: socket.socket) -> tuple[str, list[str]]:
    """The address for this machine, and those for friends, the likeliest first."""
    host, port = listener.getsockname()[:2]

    def url(host: str) -> str:
        return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

    if not ip_address(host).is_unspecified:
        return url(host), [] if ip_address(host).is_loopback else [url(host)]
    own = [
        ip_address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == listener.family and not name.startswith(("docker", "br-", "virbr"))
    ]
    afar = [str(each) for each in own if not (each.is_loopback or each.is_link_local)]
    usual = _on_default_route(listener.family)
    afar.sort(key=lambda each: each != usual)
    return url("::1" if ":" in host else "127.0.0.1"), [*map(url, afar)]


def _on_default_route(family: socket.AddressFamily) -> str | None:
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.connect((_ANYWHERE[family], 9))  # This picks a route, and sends nothing.
        return str(probe.getsockname()[0])
    return None


def origin(url: str) -> str:
    """As a browser would give it."""
    try:
        parts = urlsplit(url.lower())
        usual = {"http": 80, "https": 443}[parts.scheme]
        if parts.hostname and parts.path in ("", "/") and parts.port != 0:
            place = parts.netloc.removesuffix(f":{usual}")
            return f"{parts.scheme}://{place.replace(parts.hostname, as_sent(parts.hostname))}"
    except (KeyError, ValueError):
        pass
    message = f'--url "{url}" must be an address with no path, as in https://cards.example.org.'
    raise PinochleError(message, "bad_value")
