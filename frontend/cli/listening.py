"""Where `serve` and `web` listen, and how others on the network can reach them."""

import errno
import socket
from ipaddress import ip_address

import click
import ifaddr

from runewars_core.engine.errors import Unreadable
from runewars_core.site.web.server import listen

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
VIRTUAL_ADAPTERS = (
    *("docker", "br-", "bridge", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "tap", "wg"),
    # Windows gives a description rather than a name.
    *("hyper-v", "virtualbox", "vmware", "wireguard", "wintun", "tailscale", "zerotier"),
)

port_option = click.option(
    "--port", default=8000, type=click.IntRange(0, 65535), show_default=True, help="0 picks one."
)


def take_port(host: str, port: int) -> socket.socket:

    try:
        return listen(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Unreadable(f"Port {port} is in use. Choose another with --port.") from error
        if isinstance(error, PermissionError):  # Windows sets whole ranges aside.
            raise Unreadable(f"Port {port} is reserved. Choose another with --port.") from error
        raise Unreadable(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def network_addresses(*, unlikely: bool = True) -> list[str]:
    """This machine's IPv4 addresses, with the likeliest to be on the venue's wifi first.

    The unlikely ones are those of virtual adapters, and those that no router gave.
    """
    found = [
        (
            adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS),
            ip_address(address.ip).is_link_local,
            not address.ip.startswith("192.168."),
            address.ip,
        )
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str) and not ip_address(address.ip).is_loopback
    ]
    return [
        address
        for virtual, link_local, _, address in sorted(found)
        if unlikely or not (virtual or link_local)
    ]
