"""Messages to and from the supervisor: JSON, one to a packet, with open files alongside."""

import json
import os
import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Message = dict[str, Any]
LARGEST = 200_000


def pair() -> tuple[socket.socket, socket.socket]:
    return socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)


def send(channel: socket.socket, message: Message, files: Sequence[int] = ()) -> None:
    socket.send_fds(channel, [json.dumps(message).encode()], files)


def receive(channel: socket.socket) -> tuple[Message, list[int]]:
    """The message is empty once the other end has gone."""
    try:
        data, files, _, _ = socket.recv_fds(channel, LARGEST, 8)
    except ConnectionError:
        return {}, []
    for file in files:
        os.set_inheritable(file, False)
    return json.loads(data or "{}"), files


@contextmanager
def short_path(path: Path) -> Iterator[str]:
    """A socket's address holds only 107 bytes."""
    directory = os.open(path.parent, os.O_DIRECTORY)
    try:
        yield f"/proc/self/fd/{directory}/{path.name}"
    finally:
        os.close(directory)
