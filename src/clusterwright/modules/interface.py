"""A module's interface: its own declarations, and what it needs through the modules that it calls."""

import os
import posixpath
from pathlib import Path

from clusterwright.diagnostics import UserError
from clusterwright.modules import declarations
from clusterwright.modules.declarations import Declarations
from clusterwright.modules.files import SUFFIXES, kinds_in, sources
from clusterwright.modules.module import Interface, Kind
from clusterwright.modules.shelf import Shelf, data_of


class InterfaceReader:
    """Reads each directory once, however many modules call it."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._read: dict[tuple[str, Kind], Declarations] = {}

    def kind_of(self, directory: Path) -> Kind:
        """Terraform, unless there are only Packer's files."""
        return "packer" if kinds_in(self._shelf, str(directory)) == ["packer"] else "terraform"

    def read(self, directory: Path, kind: Kind, label: str, package: Path | None = None) -> Interface:
        """`label` names the directory in messages.

        `package` is the library or download that holds it: no call may leave it, and its interfaces are cached.
        """
        top, cached = str(directory), package is not None
        _require_kind(kinds_in(self._shelf, top), kind, label)
        reached = {".": self._declarations(top, kind, label, cached=cached)}
        callers = ["."]
        for caller in callers:
            for call in reached[caller].relative_calls:
                callee = posixpath.normpath(f"{caller}/{call}")
                if callee not in reached:
                    path = os.path.normpath(f"{top}/{callee}")
                    _require_callee(path, package, f"`{_below(label, caller)}` calls the module `{call}`")
                    reached[callee] = self._declarations(path, kind, _below(label, callee), cached=cached)
                    callers.append(callee)
        own = reached["."]
        return Interface(
            own.inputs,
            own.outputs,
            own.metadata,
            providers=frozenset(name for found in reached.values() for name in found.providers),
            local_calls=tuple(sorted(callers[1:])),
            calls_remote=any(found.calls_remote for found in reached.values()),
        )

    def _declarations(self, directory: str, kind: Kind, label: str, *, cached: bool) -> Declarations:
        if (directory, kind) not in self._read:
            files = sources(self._shelf, directory, kind)
            key = declarations.cache_key(files, kind) if cached else None
            found = declarations.load(key) if key else None
            if found is None:
                from clusterwright.modules.reader import read_declarations

                found = read_declarations(data_of(files), kind, label)
                if key:
                    declarations.store(key, found)
            self._read[directory, kind] = found
        return self._read[directory, kind]


def _below(label: str, relative: str) -> str:
    return label if relative == "." else f"{label.rstrip('/')}/{relative}"


def _require_callee(path: str, package: Path | None, call: str) -> None:
    if package and not f"{path}/".startswith(f"{package}/"):
        raise UserError(
            f"{call}, which is outside its package",
            "name a package that holds both modules, then `//` and the module's directory",
        )
    if not os.path.isdir(path):  # noqa: PTH112
        raise UserError(f"{call}, which does not exist", "correct the `source` of that `module` block")


def _require_kind(present: list[Kind], kind: Kind, label: str) -> None:
    if kind in present:
        return
    if present:
        raise UserError(
            f"`{label}` is a {present[0].title()} module, not a {kind.title()} one", f"set `kind: {present[0]}`"
        )
    raise UserError(
        f"`{label}` is not a {kind.title()} module: it has no {' or '.join(SUFFIXES[kind])} file",
        "name the directory that holds the module's files",
    )
