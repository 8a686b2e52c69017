"""Listens, and works out the links that lead to the page."""

import errno
import os
import secrets
import socket
from dataclasses import dataclass
from ipaddress import ip_address

import psutil
import uvicorn

from revenue.errors import InputError, quote
from revenue.routes.solve import warm_up
from revenue.web.api.documents import Opened
from revenue.web.server.app import build_app


@dataclass(frozen=True, slots=True)
class Listener:
    socket: socket.socket
    host: str
    key: str | None  # set whenever another machine could connect

    def links(self) -> list[str]:
        return [self._link(address) for address in self._addresses()]

    def network_links(self) -> list[str]:
        """For other devices, with the kind of address that a home's router gives out first."""
        reachable = (found for found in self._addresses() if not ip_address(found).is_loopback)
        ordered = sorted(reachable, key=lambda found: not found.startswith("192.168."))
        return [self._link(address) for address in ordered]

    def _link(self, address: str) -> str:
        host = f"[{address}]" if ":" in address else address
        path = "" if self.key is None else f"{self.key}/"
        return f"http://{host}:{self.socket.getsockname()[1]}/{path}"

    def _addresses(self) -> list[str]:
        address = self.socket.getsockname()[0]
        if not ip_address(address).is_unspecified:
            return [address]
        own = (entry for card in psutil.net_if_addrs().values() for entry in card)
        addresses = (entry.address for entry in own if entry.family == self.socket.family)
        return [found for found in addresses if not ip_address(found).is_link_local]


def listen(host: str, port: int, key: str | None = None) -> Listener:
    """On a network the link has a key: that of an earlier start, or a new one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        bound = socket.create_server((host, port), family=family)
    except (OSError, ValueError, TypeError) as error:
        code = getattr(error, "errno", None) or 0
        if code == errno.EADDRINUSE:
            advice = "choose another, or 0 for any free one"
            raise InputError(f"port {port} is in use; {advice}", "--port") from None
        cause = os.strerror(code) if code > 0 else "no such address"
        raise InputError(f"cannot listen on {quote(host)}, port {port}: {cause}") from None
    # Without this, the body of a small answer waits 40 ms behind its header.
    bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    local = ip_address(bound.getsockname()[0]).is_loopback
    return Listener(bound, host, None if local else key or secrets.token_hex(10))


def build_server(listener: Listener, opened: Opened | None) -> uvicorn.Server:
    """Start it with `run([listener.socket])`."""
    warm_up()
    config = uvicorn.Config(
        build_app(opened, listener.host, listener.key, listener.network_links()),
        log_level="warning",
        lifespan="off",
        ws="none",
        timeout_keep_alive=120,  # seconds; a tap after some thought needs no new connection
        proxy_headers=False,
        server_header=False,
    )
    return uvicorn.Server(config)
