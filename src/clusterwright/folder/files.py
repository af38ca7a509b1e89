"""The files of a folder as values, before any is written."""

import errno
import hashlib
import os
import stat
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, Literal

from clusterwright.folder import layout
from clusterwright.tuples import NamedTuple

PRIVATE = 0o600
_PIECE = 2**20
_LEADS_NOWHERE = (errno.ENOENT, errno.ENOTDIR, errno.ELOOP)  # of a link


class File(NamedTuple):
    content: bytes | Path  # a path is copied
    mode: int = 0o644
    known_digest: str = ""

    @property
    def digest(self) -> str:
        if self.known_digest:
            return self.known_digest
        return digest_of(self.content) if isinstance(self.content, Path) else hashlib.sha256(self.content).hexdigest()

    def write(self, path: Path) -> None:
        path.unlink(missing_ok=True)  # an old file would keep its permissions
        self.create(str(path))

    def create(self, path: str) -> None:
        """Where there is no file yet."""
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, self.mode)
        try:
            for piece in _pieces(self.content) if isinstance(self.content, Path) else (self.content,):
                while piece:
                    piece = piece[os.write(descriptor, piece) :]
        finally:
            os.close(descriptor)

    def replace(self, path: Path) -> None:
        """A reader sees the old file or the new one, never a part."""
        partial = path.with_name(f".{path.name}.partial")
        self.write(partial)
        with partial.open("rb") as written:
            os.fsync(written.fileno())
        partial.replace(path)


Files = dict[str, File]  # by path in the folder, with forward slashes


def text_file(text: str, mode: int = 0o644) -> File:
    return File(text.encode(), mode)


def open_private(path: Path, how: Literal["wb", "a+b"]) -> BinaryIO:
    return open(path, how, buffering=0, opener=lambda name, flags: os.open(name, flags, PRIVATE))


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def copy_of(source: Path, destination: str, leave_out: Callable[[str], bool] = lambda _: False) -> Files:
    """Links are followed, so that the folder stands alone. A deployment folder is never copied into itself.

    `leave_out` is given each name.
    """
    found = _walk(str(source), "", leave_out, ())
    return {destination + below: File(Path(f"{source}{below}"), copied_mode(mode)) for below, mode in found}


def copied_mode(mode: int) -> int:
    return mode & 0o755 | PRIVATE


def _walk(
    top: str, below: str, leave_out: Callable[[str], bool], above: tuple[tuple[int, int], ...]
) -> Iterator[tuple[str, int]]:
    """Each file's path after `top`, and its mode. Paths are text here, since pathlib's would take most of the time."""
    path = top + below
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError as error:
        if error.errno in _LEADS_NOWHERE:
            return
        raise
    if stat.S_ISREG(status.st_mode):
        yield below, status.st_mode
    elif stat.S_ISDIR(status.st_mode) and (identity := (status.st_dev, status.st_ino)) not in above:
        if below and Path(path, layout.OWN).is_dir():
            return
        for name in sorted(os.listdir(path)):  # noqa: PTH208
            if not leave_out(name):
                yield from _walk(top, f"{below}/{name}", leave_out, (*above, identity))


def _pieces(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        while piece := file.read(_PIECE):
            yield piece
