"""Copies the overview and the saved logs of nodes to a serial port, from which `status` and `logs` read them.

Unlike a guest attribute, the port has no limit on requests, no project forbids it, and the VM's users can neither read
nor write it. Its readers are those who could read the nodes' own ports.
"""

from __future__ import annotations

import base64
import json
import os
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from ..system import log
from . import overview

PORT = 3  # the first holds the controller's own log, which this would push out
MARK = "clusterwright: "
FAILED, JOINED = "failed-boots", "boots"
_DEVICE = f"/dev/ttyS{PORT - 1}"
_SENT_AGAIN_AFTER = 800_000  # bytes; Google keeps a port's last megabyte
_BYTES_OF_EACH_KIND = 200_000
_HEARTBEAT, _VALID_FOR = 60, 300


class Relay:
    def __init__(self, memory: Path, logs: Path, write: Callable[[str], None], pace: float = 1) -> None:
        self._memory, self._logs, self._write, self._pace = memory, logs, write, pace
        self._position = 0
        self._overview, self._overview_time = b"", 0.0
        self._lines: dict[Path, str] = {}
        self._sent_at: dict[Path, int] = {}

    def run(self) -> NoReturn:
        complaint = ""
        while True:
            try:
                self.catch_up()
            except (OSError, ValueError) as error:
                if str(error) != complaint:
                    log.warning("cannot report to `clusterwright status`: %s", error)
                complaint = str(error)
            time.sleep(5 * self._pace)

    def catch_up(self) -> None:
        self._send_overview()
        self._lines = dict([*self._newest(FAILED), *self._newest(JOINED)])
        self._sent_at = {path: at for path, at in self._sent_at.items() if path in self._lines}
        for path, line in self._lines.items():
            if path not in self._sent_at or self._position - self._sent_at[path] > _SENT_AGAIN_AFTER:
                self._send(line)
                self._sent_at[path] = self._position - len(line)
                self._send_overview()  # a port may be slow

    def _send_overview(self) -> None:
        path = self._memory / overview.NODES
        with suppress(FileNotFoundError):
            seen, content = path.stat().st_mtime, path.read_bytes()
            if content != self._overview or seen - self._overview_time > _HEARTBEAT * self._pace:
                self._send(_line(kind="nodes", time=seen, valid_for=_VALID_FOR * self._pace, **json.loads(content)))
                self._overview, self._overview_time = content, seen

    def _newest(self, kind: str) -> Iterator[tuple[Path, str]]:
        """Each node's last log, for as many as fit."""
        files = sorted(((path.stat().st_mtime, path) for path in (self._logs / kind).glob("*.log")), reverse=True)
        room, nodes = _BYTES_OF_EACH_KIND, set()
        for saved, path in files:
            node = path.stem.rpartition("-")[0]
            if node not in nodes:
                nodes.add(node)
                line = self._lines.get(path) or _line(kind=kind, time=saved, node=node, packed=_packed(path))
                room -= len(line)
                if room < 0:
                    return
                yield path, line

    def _send(self, line: str) -> None:
        self._write(line)
        self._position += len(line)


def write_to_port(line: str) -> None:
    with os.fdopen(os.open(_DEVICE, os.O_WRONLY | os.O_NOCTTY), "w") as port:
        port.write(line)


def _packed(path: Path) -> str:
    return base64.b64encode(zlib.compress(path.read_bytes())).decode()


def _line(**fields: object) -> str:
    """It starts afresh, in case a restart cut the one before."""
    return f"\n{MARK}{json.dumps(fields)}\n"
