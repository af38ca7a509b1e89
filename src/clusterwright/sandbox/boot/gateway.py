"""What the VMs of one network can call. The sockets are in its router's namespace, and this process answers them."""

import socket
import socketserver
import ssl
import threading
from collections.abc import Callable, Sequence
from typing import Any
from urllib.parse import parse_qsl

from clusterwright.sandbox.boot import dns, kernel
from clusterwright.sandbox.boot.metadata import Metadata, plain
from clusterwright.sandbox.boot.shares import Shares
from clusterwright.sandbox.boot.watch import Watch
from clusterwright.sandbox.engine import Engine, target_for
from clusterwright.sandbox.errors import Refusal
from clusterwright.sandbox.exchange import Exchange, Listener
from clusterwright.sandbox.messages import Request, Response
from clusterwright.tuples import NamedTuple

_PRIVILEGED_PORTS = range(1024)
_LONGEST_SILENCE = 600  # seconds. A VM that is switched off closes no connection.


class Services(NamedTuple):
    engine: Engine
    watch: Watch
    metadata: Metadata
    shares: Shares
    tls: ssl.SSLContext


class Gateway:
    def __init__(self, network: str, sockets: Sequence[int], services: Services) -> None:
        self.network, self.services = network, services
        names, http, https = (socket.socket(fileno=number) for number in sockets)
        self._servers = [_NameServer(self, names), _WebServer(self, http, _Local), _WebServer(self, https, _Google)]
        for server in self._servers:
            threading.Thread(target=_serve, args=[server], daemon=True).start()

    def close(self) -> None:
        for server in self._servers:
            threading.Thread(target=server.shutdown, daemon=True).start()


def _serve(server: socketserver.BaseServer) -> None:
    with server:
        server.serve_forever(poll_interval=5)


class _NameServer(socketserver.UDPServer):
    def __init__(self, gateway: Gateway, bound: socket.socket) -> None:
        socketserver.BaseServer.__init__(self, bound.getsockname(), socketserver.BaseRequestHandler)
        self.gateway, self.socket = gateway, bound

    def finish_request(self, request: Any, client_address: Any) -> None:
        if reply := dns.answer(request[0], self.gateway.network, self.gateway.services.watch.inventory()):
            self.socket.sendto(reply, client_address)


class _WebServer(Listener):
    def __init__(self, gateway: Gateway, listening: socket.socket, handler: type[Exchange]) -> None:
        socketserver.BaseServer.__init__(self, listening.getsockname(), handler)
        self.gateway, self.socket = gateway, listening


class _Local(Exchange):
    """The metadata server, and beside it the orders of the stand-in programs. A VM is known by its address."""

    server: _WebServer
    timeout = _LONGEST_SILENCE
    logged = False

    def respond(self, headers: dict[str, str], read_data: Callable[[], bytes]) -> Response:
        network, services = self.server.gateway.network, self.server.gateway.services
        address, port = self.client_address
        request = Request(self.command, self.path, headers, read_data())
        if not (guest := services.watch.inventory().at.get((network, address))) or not guest.project:
            return plain(404, "No VM has this address.\n")
        order = {
            "/sandbox/mount": services.shares.mount,
            "/sandbox/exports": services.shares.export,
            "/sandbox/replay": services.metadata.replay,
        }.get(self.path)
        if not order:
            return services.metadata.answer(guest, request)
        if port not in _PRIVILEGED_PORTS:
            return plain(403, "Operation not permitted")
        try:
            answer = plain(200, order(guest, dict(parse_qsl(request.data.decode(), keep_blank_values=True))))
        except OSError as error:
            answer = plain(409, kernel.describe(error))
        except ValueError as error:
            answer = plain(400, str(error))
        return answer


class _Google(Exchange):
    """*.googleapis.com."""

    server: _WebServer
    timeout = _LONGEST_SILENCE

    def setup(self) -> None:
        tls = self.server.gateway.services.tls
        self.request = tls.wrap_socket(self.request, server_side=True, do_handshake_on_connect=False)
        super().setup()

    def finish(self) -> None:
        super().finish()
        self.request.close()

    def respond(self, headers: dict[str, str], read_data: Callable[[], bytes]) -> Response:
        services = self.server.gateway.services
        if not (caller := services.metadata.caller(headers.get("authorization", "").removeprefix("Bearer "))):
            raise Refusal(401, "authError", "The request has no valid access token. The metadata server gives one.")
        target = target_for(headers.get("host", ""), self.path)
        return services.engine.answer(Request(self.command, target, headers, read_data(), boots=True, caller=caller))
