"""Where the server listens, and what to type to get there."""

import errno
import ipaddress
import os
import socket

import ifaddr
from django.core.management import CommandError

# Containers and virtual machines add interfaces that no phone can reach.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "podman", "cni", "lxc", "lxd")


def claim(host: str, port: int) -> tuple[str, int]:
    """The numeric address to listen on, proved free. Granian would silently share a port with another Granian."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise CommandError(f"--host {host!r} is not an address. Try 127.0.0.1, or 0.0.0.0 for the network.") from error
    family, kind, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    with socket.socket(family, kind) as probe:
        if os.name == "posix":  # Connections that linger after a restart do not make a port busy.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(address)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise CommandError(
                    f"Port {port} is in use. Stop what has it, or choose another with --port."
                ) from error
            raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
        return str(address[0]), probe.getsockname()[1]


def from_here(host: str) -> str:
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)


def on_the_network(host: str) -> list[str]:
    """This machine's addresses for others, read from its interfaces, when it listens on all of them."""
    if not ipaddress.ip_address(host).is_unspecified:
        return []
    adapters = [adapter for adapter in ifaddr.get_adapters() if not adapter.name.startswith(VIRTUAL)]
    found = [ipaddress.IPv4Address(ip.ip) for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str)]
    return [str(address) for address in found if not (address.is_loopback or address.is_link_local)]


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
