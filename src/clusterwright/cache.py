"""The per-user cache. Everything in it can be made again."""

import contextlib
import functools
import hashlib
import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from clusterwright import __version__

Stamp = tuple[int, int]

_SEAL = 32  # bytes
_PRODUCT = Path(__file__).parent
_USUAL_DIRECTORY = "~/Library/Caches/clusterwright" if sys.platform == "darwin" else "~/.cache/clusterwright"


def cache_directory() -> Path:
    return Path(_directory()).absolute()


def _directory() -> str:
    if chosen := os.environ.get("CLUSTERWRIGHT_CACHE"):
        return chosen
    # Where platformdirs would put it. Importing that would add 3 ms to each `create`.
    if (shared := os.environ.get("XDG_CACHE_HOME", "")).startswith("/"):
        return f"{shared}/clusterwright"
    return os.path.expanduser(_USUAL_DIRECTORY)  # noqa: PTH111


def read(path: str) -> bytes:
    """For each of a run's many small files, pathlib and a buffer would cost more than the reading."""
    with io.FileIO(path) as file:
        return file.readall()


def key_of(subject: str, packages: tuple[str, ...]) -> str:
    """Covers all that an entry depends on: what it is made from, and the code of the packages that make it."""
    return hashlib.sha256(b"".join(map(_code_digest, packages)) + os.fsencode(f"{__version__} {subject}")).hexdigest()


def load(area: str, key: str) -> memoryview | None:
    try:
        entry = memoryview(read(f"{_directory()}/{area}/{key}"))
    except OSError:
        return None
    return entry[_SEAL:] if entry[:_SEAL] == _seal(key, entry[_SEAL:]) else None


def store(area: str, key: str, payload: bytes) -> None:
    """Needs no lock: a half-written entry fails its seal."""
    with contextlib.suppress(OSError):  # without a cache we are only slower
        directory = cache_directory() / area
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        (directory / key).write_bytes(_seal(key, payload) + payload)


def _seal(key: str, payload: bytes | memoryview) -> bytes:
    seal = hashlib.sha256(key.encode())
    seal.update(payload)
    return seal.digest()


@functools.cache
def _code_digest(package: str) -> bytes:
    """Of the code itself, since a checkout changes without its version. It is read only if a file was touched."""
    files = sorted(_python_files(f"{_PRODUCT}/{package}"))
    key = key_of(repr([(file, stamp_of(file)) for file in files]), ())
    if known := load("code", key):
        return bytes(known)
    digest = hashlib.sha256(b"".join(map(read, files))).digest()
    store("code", key, digest)
    return digest


def _python_files(directory: str) -> Iterator[str]:
    with os.scandir(directory) as entries:
        for entry in entries:
            if entry.name.endswith(".py"):
                yield entry.path
            elif entry.is_dir() and entry.name != "__pycache__":
                yield from _python_files(entry.path)


@functools.cache
def stamp_of(path: str) -> Stamp | None:
    """Of a file of our code. Each write moves the change time, which unlike the modification time cannot be set."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError:
        return None
    return status.st_size, status.st_ctime_ns
