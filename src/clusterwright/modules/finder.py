"""From a blueprint's `source` to a module."""

import functools
import os
import posixpath
from pathlib import Path
from typing import TYPE_CHECKING

from clusterwright.diagnostics import UserError, nearest
from clusterwright.modules.interface import InterfaceReader
from clusterwright.modules.library import LIBRARY, is_offered, library_path, offered
from clusterwright.modules.module import Kind, Module
from clusterwright.modules.shelf import Shelf
from clusterwright.modules.sources import is_builtin, is_local
from clusterwright.tuples import NamedTuple

if TYPE_CHECKING:
    from clusterwright.modules.remote import RemoteModules


class _Failure(NamedTuple):
    message: str
    hint: str


class ModuleFinder:
    """Answers each question once, so one run sees one revision of a module and waits once for a server that is down."""

    def __init__(self, working_directory: Path, library: Path = LIBRARY) -> None:
        self._working_directory = working_directory.absolute()
        self._library = library
        self.shelf = Shelf()
        self._reader = InterfaceReader(self.shelf)
        self._answers: dict[tuple[str, Kind | None], Module | _Failure] = {}

    def find(self, source: str, kind: Kind | None) -> Module:
        """With no `kind`, the module's files decide."""
        if (source, kind) not in self._answers:
            self._answers[source, kind] = self._answer(source.strip(), kind)
        answer = self._answers[source, kind]
        if isinstance(answer, _Failure):
            raise UserError(*answer)
        return answer

    @functools.cached_property
    def builtins(self) -> list[str]:
        """`ROLE/NAME` of each."""
        return offered(self._library)

    @functools.cached_property
    def _remote(self) -> "RemoteModules":
        from clusterwright.modules.remote import RemoteModules

        return RemoteModules(self._reader)

    def _answer(self, source: str, kind: Kind | None) -> Module | _Failure:
        try:
            if not source or not source.isprintable():
                raise UserError(
                    "the source holds a line break or an invisible character" if source else "the source is empty",
                    "type a source such as `modules/network/vpc`, `./my-module` or `github.com/ORG/REPO`",
                )
            if is_builtin(source):
                return self._builtin(source, kind)
            if is_local(source):
                return self._local(source, kind)
            self._refuse_mistyped_path(source)
            return self._remote.find(source, kind)
        except UserError as error:
            return _Failure(error.message, error.hint)
        except OSError as error:
            return _Failure(f"cannot read the module: {error}", "check that its files exist and that you may read them")

    def _builtin(self, source: str, kind: Kind | None) -> Module:
        path = library_path(source)
        if not is_offered(self.shelf, self._library, path):
            from clusterwright.modules.suggestions import unknown_builtin

            error = unknown_builtin(source, path, self.builtins)
            if self._is_directory(source):
                raise UserError(error.message, f"for the directory of that name, write `./{source}`")
            raise error
        directory, canonical = self._library / path, f"modules/{path}"
        kind = kind or self._reader.kind_of(directory)
        interface = self._reader.read(directory, kind, canonical, self._library.parent)  # `node` lies beside it
        return Module("builtin", canonical, self._library, path, interface, kind=kind)

    def _local(self, source: str, kind: Kind | None) -> Module:
        directory = Path(os.path.realpath(self._working_directory / source))
        if directory.is_dir():
            kind = kind or self._reader.kind_of(directory)
            return Module("local", source, directory, "", self._reader.read(directory, kind, source), kind=kind)
        if directory.exists():
            raise UserError(f"`{source}` is a file", "name the directory that holds the module's files")
        hint = "check the path"
        if not source.startswith("/"):
            hint = f"a local source is relative to the working directory, {self._working_directory}"
        parent, name = posixpath.split(source.rstrip("/"))
        if self._is_directory(parent):
            siblings = sorted(path.name for path in (self._working_directory / parent).iterdir() if path.is_dir())
            if match := nearest(name, siblings):
                hint = f"did you mean `{posixpath.join(parent, match)}`?"
        if is_builtin(as_builtin := posixpath.normpath(source)):
            from clusterwright.modules.suggestions import resembles_builtin, unknown_builtin

            path = library_path(as_builtin)
            if path in self.builtins:
                warning = f"there is no directory `{source}`, so the built-in module `modules/{path}` is used"
                return self._builtin(as_builtin, kind)._replace(warning=warning)
            if resembles_builtin(path, self.builtins) and not self._is_directory(parent):
                error = unknown_builtin(as_builtin, path, self.builtins)
                raise UserError(f"the directory `{source}` does not exist, and {error.message}", error.hint)
        raise UserError(f"the directory `{source}` does not exist", hint)

    def _refuse_mistyped_path(self, source: str) -> None:
        """A path without its prefix would otherwise be reported as a remote address that we cannot fetch."""
        if ":" in source or source.startswith("github.com/"):
            return
        problem = f"`{source}` is not a built-in, local or remote source"
        if self._is_directory(source):
            prefixed = f"{source}/" if source in (".", "..") else f"./{source}"
            raise UserError(problem, f"a local path starts with `./`, `../` or `/`: write `{prefixed}`")
        if source.startswith("~"):
            raise UserError(problem, "`~` is not expanded: write the whole path, starting with `/`")
        name = source.rstrip("/").rpartition("/")[2]
        for path in self.builtins:
            if path.rpartition("/")[2] == name and (source == name or source.rstrip("/").endswith(path)):
                raise UserError(problem, f"did you mean `modules/{path}`?")

    def _is_directory(self, path: str) -> bool:
        return (self._working_directory / path).is_dir()
