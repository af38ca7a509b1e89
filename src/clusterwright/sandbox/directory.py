"""The files of a sandbox's directory, which its process and the commands share."""

import fcntl
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from clusterwright import __version__
from clusterwright.tuples import NamedTuple

DATABASE = "state.sqlite"
LOG = "server.log"
KUBERNETES = "kubernetes"  # a directory in it for each GKE cluster whose API has run
CONTACT = "server.json"
RUNNING_LOCK = "server.lock"  # held by the process for as long as it lives, so the kernel knows whether it does
CONTROL_LOCK = "control.lock"  # held by a command while it starts, stops or opens the sandbox

BOOT_SUFFIX = ".boot"  # after the token, it asks that the servers which a request makes really run


class Contact(NamedTuple):
    pid: int
    port: int
    token: str
    version: str = __version__


def read_contact(directory: Path) -> Contact | None:
    try:
        return Contact(**json.loads((directory / CONTACT).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return None


def write_contact(directory: Path, contact: Contact) -> None:
    partial = directory / f"{CONTACT}.new"
    partial.write_text(json.dumps(contact._asdict()), encoding="utf-8")
    partial.replace(directory / CONTACT)


@contextmanager
def controlling(directory: Path) -> Iterator[None]:
    with (directory / CONTROL_LOCK).open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def is_running(directory: Path) -> bool:
    return is_held(directory / RUNNING_LOCK)


def is_held(path: Path) -> bool:
    with path.open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False
