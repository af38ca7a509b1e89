"""The files of modules, each read once in a run."""

import hashlib
import os
from collections.abc import Callable, Mapping
from typing import Literal

from clusterwright.blueprint.yaml_reader import MOST_BYTES
from clusterwright.diagnostics import UserError
from clusterwright.tuples import NamedTuple

EntryKind = Literal["directory", "file", "other"]


class Content(NamedTuple):
    data: bytes
    mode: int
    digest: str  # SHA-256


class Shelf:
    """Paths are text: a run asks for hundreds of small files, and pathlib would cost more than reading them."""

    def __init__(self) -> None:
        self._entries: dict[str, Mapping[str, EntryKind]] = {}
        self._contents: dict[str, Content] = {}
        self._trees: dict[tuple[str, object], dict[str, Content]] = {}

    def entries(self, directory: str) -> Mapping[str, EntryKind]:
        """Its names in order, each with what it leads to."""
        if directory not in self._entries:
            with os.scandir(directory) as found:
                self._entries[directory] = dict(sorted([(entry.name, _kind_of(entry)) for entry in found]))
        return self._entries[directory]

    def content(self, path: str) -> Content:
        if path not in self._contents:
            self._contents[path] = _read(path)
        return self._contents[path]

    def tree(self, directory: str, leave_out: Callable[[str], bool]) -> Mapping[str, Content]:
        """By their paths inside it. `leave_out` is given each name."""
        if (directory, leave_out) in self._trees:
            return self._trees[directory, leave_out]
        found: dict[str, Content] = {}
        for name, kind in self.entries(directory).items():
            if leave_out(name):
                continue
            if kind == "directory":
                found |= {f"{name}/{path}": each for path, each in self.tree(f"{directory}/{name}", leave_out).items()}
            elif kind == "file":
                found[name] = self.content(f"{directory}/{name}")
        return self._trees.setdefault((directory, leave_out), found)


def identity(files: Mapping[str, Content]) -> str:
    """Differs if a name or a byte does."""
    return "".join([f"{name}\0{content.digest}" for name, content in files.items()])


def data_of(files: Mapping[str, Content]) -> dict[str, bytes]:
    return {name: content.data for name, content in files.items()}


def _kind_of(entry: os.DirEntry[str]) -> EntryKind:
    try:
        return "file" if entry.is_file() else "directory" if entry.is_dir() else "other"
    except OSError:  # a link that leads nowhere
        return "other"


def _read(path: str) -> Content:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        status, data = os.fstat(descriptor), b""
        if status.st_size > MOST_BYTES:
            message = f"the module's `{path.rpartition('/')[2]}` holds more than {MOST_BYTES >> 20} MiB"
            raise UserError(message, "keep data in a file of its own, and read it with file()")
        while len(data) < status.st_size and (piece := os.read(descriptor, status.st_size)):
            data += piece
    finally:
        os.close(descriptor)
    return Content(data, status.st_mode, hashlib.sha256(data).hexdigest())
