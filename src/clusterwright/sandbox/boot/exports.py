"""NFS export tables, as exports(5) describes them."""

import re
import shlex
from collections.abc import Iterable, Sequence
from fnmatch import fnmatch
from ipaddress import IPv4Address, IPv4Network
from pathlib import PurePosixPath

from clusterwright.tuples import NamedTuple

_CLIENT = re.compile(r"([^()]*)(?:\(([^()]*)\))?")


class Export(NamedTuple):
    path: PurePosixPath
    client: str  # an address, a range, or a pattern for names
    read_only: bool

    def admits(self, address: str, names: Sequence[str]) -> bool:
        try:
            return IPv4Address(address) in IPv4Network(self.client, strict=False)
        except ValueError:
            return any(fnmatch(name, self.client) for name in names)


def parse(table: str) -> list[Export]:
    """Raises ValueError, which quotes the line."""
    exports: list[Export] = []
    for line in table.replace("\\\n", " ").splitlines():
        words = shlex.shlex(line, posix=True)
        words.whitespace_split, words.escape, words.quotes = True, "", '"'
        try:
            exports += _entry(list(words))
        except ValueError:
            raise ValueError(f"syntax error: {line.strip()}") from None
    return exports


def find(exports: Iterable[Export], path: PurePosixPath, address: str, names: Sequence[str]) -> Export | None:
    """The nearest export above `path` that admits this client."""
    above = (each for each in exports if path.is_relative_to(each.path) and each.admits(address, names))
    return max(above, key=lambda each: len(each.path.parts), default=None) if ".." not in path.parts else None


def _entry(words: list[str]) -> Iterable[Export]:
    if not words:
        return
    path = PurePosixPath(re.sub(r"\\([0-3][0-7]{2})", lambda code: chr(int(code[1], 8)), words.pop(0)))
    defaults = words.pop(0)[1:] if words and words[0].startswith("-") else ""
    for word in words or ["*"]:
        if not path.is_absolute() or "\0" in str(path) or not (client := _CLIENT.fullmatch(word)):
            raise ValueError
        modes = [option for option in f"ro,{defaults},{client[2]}".split(",") if option in ("ro", "rw")]
        yield Export(path, client[1] or "*", modes[-1] == "ro")
