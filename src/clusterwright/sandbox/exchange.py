"""HTTP as the sandbox speaks it, on loopback and to booted VMs."""

import json
import os
import socketserver
import ssl
import sys
import traceback
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler

from clusterwright.sandbox.errors import Refusal, bad_request, not_simulated
from clusterwright.sandbox.messages import Response
from clusterwright.sandbox.values import now

LARGEST_REQUEST = 128 * 2**20


class Listener(socketserver.ThreadingTCPServer):
    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 128

    def handle_error(self, request: object, client_address: object) -> None:
        if not isinstance(sys.exception(), ConnectionError | ssl.SSLError):
            traceback.print_exc()


class Exchange(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    logged = True

    def respond(self, headers: dict[str, str], read_data: Callable[[], bytes]) -> Response:
        """The names of `headers` are in lower case. The data is left unread until the caller has been admitted."""
        raise NotImplementedError

    def _serve(self) -> None:
        try:
            response = self.respond({name.lower(): value for name, value in self.headers.items()}, self._read_data)
        except Refusal as refusal:
            response = Response(refusal.code, refusal.body(), {"Connection": "close"})  # its body may be unread
        except ConnectionError:
            raise
        except Exception:
            traceback.print_exc()
            response = Response(501, not_simulated("this request: it failed, and its log says how").body())
        self._send(response)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = do_CONNECT = _serve

    def _read_data(self) -> bytes:
        if self.headers.get("Transfer-Encoding", "").lower() != "chunked":
            return self._read_part(self.headers.get("Content-Length", "0"), 10, LARGEST_REQUEST)
        data = bytearray()
        while chunk := self._read_part(self.rfile.readline(80).decode("latin-1"), 16, LARGEST_REQUEST - len(data)):
            data += chunk
            self.rfile.readline(2)
        self.rfile.readline(2)
        return bytes(data)

    def _read_part(self, length: str, base: int, most: int) -> bytes:
        try:
            size = int(length, base)
        except ValueError:
            raise bad_request("The request's length is not a number.") from None
        if not 0 <= size <= most:
            raise Refusal(413, "uploadTooLarge", f"The sandbox takes at most {LARGEST_REQUEST >> 20} MiB at a time.")
        if len(data := self.rfile.read(size)) < size:
            raise bad_request("The request ended early.")
        return data

    def _send(self, response: Response) -> None:
        content, headers, problem = response.content, dict(response.headers), ""
        if isinstance(content, dict):
            problem = content["error"]["message"] if response.status >= 400 else ""
            content = json.dumps(content).encode()
            headers["Content-Type"] = "application/json; charset=UTF-8"
        if self.logged:
            line = f"{now()} {response.status} {self.command} {self.path.partition('?')[0]} {problem}"
            os.write(sys.stdout.fileno(), line.strip().encode("unicode_escape") + b"\n")
        # The reason phrase is all that Go shows of a proxy's refusal.
        self.send_response_only(response.status, problem if self.command == "CONNECT" else None)
        for name, value in {**headers, "Content-Length": str(len(content))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)
