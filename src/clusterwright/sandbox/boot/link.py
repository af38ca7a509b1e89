"""The fleet's end of the supervisor."""

import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from clusterwright.sandbox.boot import channel
from clusterwright.sandbox.boot.channel import Message


class Link:
    def __init__(self, directory: Path, heard: Callable[[Message], None]) -> None:
        """`heard` gets each event, and an empty one when the supervisor has ended."""
        (self._orders, orders), (events, theirs) = channel.pair(), channel.pair()
        with orders, theirs:
            numbers = [orders.fileno(), theirs.fileno()]
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "clusterwright.sandbox.boot.supervisor", *map(str, numbers)],
                cwd=directory,
                stdin=subprocess.DEVNULL,
                pass_fds=numbers,
            )
        self._lock = threading.Lock()
        threading.Thread(target=self._listen, args=[events, heard], daemon=True).start()

    def order(self, action: str, **details: object) -> list[int]:
        """Gives the files that come with the answer. Raises OSError if it was not carried out."""
        with self._lock:
            channel.send(self._orders, {"action": action, **details})
            answer, files = channel.receive(self._orders)
        if error := answer.get("error", "the supervisor has ended, and the sandbox's log says why"):
            raise OSError(error)
        return files

    def _listen(self, events: socket.socket, heard: Callable[[Message], None]) -> None:
        with events:
            while event := channel.receive(events)[0]:
                heard(event)
        self._process.wait()
        heard({})
