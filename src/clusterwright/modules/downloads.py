"""The download cache. An entry is one revision of one package; it appears whole or not at all."""

import atexit
import contextlib
import fcntl
import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from clusterwright.cache import cache_directory
from clusterwright.tuples import NamedTuple

Fetch = Callable[[Path], None]  # creates and fills the directory that it is given

_FILES = "files"
_RECORD = "record.json"
_PARTIAL = "partial-"


class Download(NamedTuple):
    root: Path
    dropped_links: tuple[str, ...]  # symbolic links that led out of the package


def download(package: str, revision: str, fetch: Fetch) -> Download:
    """`revision` is a file name that stands for the same content for ever."""
    if found := _open(_shelf(package) / revision):
        return found
    with _locked_shelf(package) as shelf:
        entry = shelf / revision
        if found := _open(entry):  # another process fetched it while we waited
            return found
        for leftover in [entry, *shelf.glob(f"{_PARTIAL}*")]:
            shutil.rmtree(leftover, ignore_errors=True)
        # A fresh name, since the child of a killed run may still be writing to the old one.
        with tempfile.TemporaryDirectory(prefix=_PARTIAL, dir=shelf, ignore_cleanup_errors=True) as scratch:
            staged = Path(scratch) / "entry"
            staged.mkdir()
            fetch(staged / _FILES)
            dropped = _confine_links(staged / _FILES)
            (staged / _RECORD).write_text(json.dumps({"dropped": dropped, "digest": _digest(staged, dropped)}))
            entry.unlink(missing_ok=True)
            staged.rename(entry)
        return Download(entry / _FILES, tuple(dropped))


def _shelf(package: str) -> Path:
    return cache_directory() / "downloads" / hashlib.sha256(package.encode()).hexdigest()[:32]


@contextlib.contextmanager
def _locked_shelf(package: str) -> Iterator[Path]:
    shelf = _shelf(package)
    with contextlib.ExitStack() as held:
        try:
            shelf.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            shelf.mkdir(exist_ok=True)
            fcntl.flock(held.enter_context((shelf / "lock").open("a")), fcntl.LOCK_EX)
        except OSError:  # the cache cannot be written, so this download lasts for one run
            shelf = Path(tempfile.mkdtemp(prefix="clusterwright-"))
            atexit.register(shutil.rmtree, shelf, ignore_errors=True)
        yield shelf


def _open(entry: Path) -> Download | None:
    """None unless every file is as it was downloaded."""
    with contextlib.suppress(OSError, ValueError):
        match json.loads((entry / _RECORD).read_bytes()):
            case {"dropped": list(dropped), "digest": digest} if digest == _digest(entry, dropped):
                return Download(entry / _FILES, tuple(dropped))
    return None


def _paths(root: Path) -> Iterator[Path]:
    """Everything below `root`, in a fixed order, without following links."""
    for parent, directories, files in os.walk(root):
        directories.sort()
        yield from (Path(parent, name) for name in sorted(directories + files))


def _digest(entry: Path, dropped: list[str]) -> str:
    digest = hashlib.sha256(json.dumps(dropped).encode())
    for path in _paths(entry / _FILES):
        digest.update(os.fsencode(path).removeprefix(os.fsencode(entry)) + b"\0")
        if path.is_symlink():
            digest.update(os.fsencode(path.readlink()) + b"\0")
        elif path.is_file():
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest() + b"x" * os.access(path, os.X_OK))
    return digest.hexdigest()


def _confine_links(root: Path) -> list[str]:
    """Makes it safe to follow every link, and returns those that were removed for leaving the package."""
    root = root.resolve()
    targets = {path: Path(os.path.realpath(path)) for path in _paths(root) if path.is_symlink()}
    for link in targets:
        link.unlink()
    for link, target in targets.items():
        # A link to nothing, or to a directory above it, has no content that could be copied.
        if target.is_relative_to(root) and target.exists() and not link.is_relative_to(target):
            link.symlink_to(os.path.relpath(target, link.parent))
    return [link.relative_to(root).as_posix() for link, target in targets.items() if not target.is_relative_to(root)]
