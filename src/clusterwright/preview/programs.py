"""Each directory's program and layout, made once and kept in the cache."""

import contextlib
import io
from _pickle import loads  # without the half of `pickle` that is written in Python
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING, TypeVar

from clusterwright import cache
from clusterwright.modules.files import FACTS_FILE, sources
from clusterwright.modules.library import deployed_files
from clusterwright.modules.module import Kind, Origin
from clusterwright.modules.shelf import Content, Shelf, data_of, identity
from clusterwright.preview.layout import Layout

if TYPE_CHECKING:
    from clusterwright.preview.program import Program

T = TypeVar("T")


class ModuleCode:
    """Both raise `UserError` if a file does not parse."""

    def __init__(self, shelf: Shelf, directory: str, kind: Kind, origin: Origin) -> None:
        self._files = sources(shelf, directory, kind, FACTS_FILE)
        self._shelf, self._directory, self._kind, self._origin = shelf, directory, kind, origin

    @cached_property
    def program(self) -> "Program":
        """Only a mistake, an explanation or a schema needs it."""
        return self._kept("program", self._files, lambda: self._parsed)

    def layout(self, work_out_defaults: Callable[[Layout, set[str]], Layout]) -> Layout:
        """`work_out_defaults` is for a built-in module, and is also given the paths that its code may read."""
        if self._origin != "builtin":
            return self._kept("layout", self._files, self._laid_out)
        files = deployed_files(self._shelf, self._directory)

        def make() -> Layout:
            return work_out_defaults(self._laid_out(), {self._directory, *(f"{self._directory}/{at}" for at in files)})

        return self._kept(f"layout {self._directory}", {**self._files, **files}, make)

    def _laid_out(self) -> Layout:
        from clusterwright.preview.laying_out import lay_out

        return lay_out(self._parsed, trusted=self._origin == "builtin")

    @cached_property
    def _parsed(self) -> "Program":
        from clusterwright.preview.reading import read_program

        return read_program(data_of(self._files), self._kind)

    def _kept(self, what: str, made_from: Mapping[str, Content], make: Callable[[], T]) -> T:
        if self._origin == "local":  # each edit would leave an entry behind
            return make()
        subject = f"{what} {self._kind} {self._origin} {identity(made_from)}"
        key = cache.key_of(subject, ("preview", "modules", "hcl"))
        if payload := cache.load("programs", key):
            known: T = loads(payload)
            return known
        made = make()
        with contextlib.suppress(RecursionError):  # pickle cannot go as deep as an expression may
            cache.store("programs", key, _packed(made))
        return made


def _packed(made: object) -> bytes:
    """In the form that loads fastest."""
    import pickle
    import pickletools

    stream = io.BytesIO()
    pickler = pickle.Pickler(stream)
    pickler.dispatch_table = {partial: lambda step: (partial, (step.func, *step.args))}
    pickler.dump(made)
    return pickletools.optimize(stream.getvalue())
