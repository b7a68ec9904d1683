"""The address that other people can reach this server at."""

from ipaddress import IPv4Address, ip_address

import ifaddr
from starlette.requests import HTTPConnection

from app.settings import Settings

_EVERYWHERE = ("0.0.0.0", "::")  # noqa: S104 - only compared


def network_address(settings: Settings) -> str | None:
    """This machine's address on its own network, if the server listens there."""
    if settings.host not in _EVERYWHERE:
        return None
    found = [IPv4Address(it.ip) for card in ifaddr.get_adapters() for it in card.ips if isinstance(it.ip, str)]
    usable = [str(it) for it in found if not (it.is_loopback or it.is_link_local)]
    # Home routers give out 192.168, and containers' own networks take 172.
    return min(usable, key=lambda it: (not it.startswith("192.168."), it.startswith("172.")), default=None)


def home_url(host: str, port: int) -> str:
    """For a browser on this machine. A seat's cookie belongs to one name, so opening to the network must keep it."""
    name = "127.0.0.1" if host in _EVERYWHERE else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}"


def is_this_machine(host: str | None) -> bool:
    try:
        return ip_address(host or "").is_loopback
    except ValueError:
        return host == "localhost"


def shared_url(connection: HTTPConnection, settings: Settings) -> str:
    """A host who plays on the server's own machine must not send friends a link to localhost."""
    if settings.public_url:
        return settings.public_url.rstrip("/")
    url, client = connection.base_url, connection.client
    at_home = is_this_machine(url.hostname) and client is not None and is_this_machine(client.host)
    if at_home and (address := network_address(settings)):
        url = url.replace(hostname=address)
    return str(url).rstrip("/")
