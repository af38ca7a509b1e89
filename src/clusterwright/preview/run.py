"""What the sheets of one preview share: a budget, and each directory's code."""

import os
from collections.abc import Sequence
from pathlib import Path

from clusterwright.hcl.context import Context, Scope
from clusterwright.hcl.functions.signature import Place
from clusterwright.hcl.limits import Budget
from clusterwright.hcl.types import STRING
from clusterwright.hcl.values import Unknown, Value
from clusterwright.modules.module import Module
from clusterwright.modules.shelf import Shelf
from clusterwright.preview.layout import PATH, Address, Layout, Task
from clusterwright.preview.programs import ModuleCode
from clusterwright.preview.sheet import Sheet

_STEPS_PER_CALL = 20


class Run:
    def __init__(self, scope: Scope, shelf: Shelf, budget: Budget) -> None:
        self.scope = scope
        self.shelf = shelf
        self.budget = budget  # once it is spent, every value is unknown
        self._directories: dict[tuple[str, Path, str], Directory] = {}

    def own_directory(self, module: Module) -> "Directory":
        return self.directory(module, f"{module.package}/{module.subdirectory}".rstrip("/"))

    def directory(self, module: Module, path: str) -> "Directory":
        """One that the module is or calls. Raises `UserError` if a file does not parse."""
        key = path, module.package, module.kind
        if key not in self._directories:
            code = ModuleCode(self.shelf, path, module.kind, module.origin)

            def work_out_defaults(layout: Layout, own_paths: set[str]) -> Layout:
                from clusterwright.preview.defaults import with_defaults_worked_out

                apart = Run(self.scope, self.shelf, Budget())
                return with_defaults_worked_out(Directory(apart, module, path, code, layout), own_paths)

            self._directories[key] = Directory(self, module, path, code, code.layout(work_out_defaults))
        return self._directories[key]

    def pay_for(self, sheet: Sheet) -> None:
        """One sheet may serve very many calls, but the checks go through each."""
        self.budget.left -= _STEPS_PER_CALL * sheet.size


class Directory:
    """What the calls of one module share."""

    def __init__(self, run: Run, module: Module, path: str, code: ModuleCode, layout: Layout) -> None:
        self.run = run
        self.path = path
        self.code = code
        self.layout = layout
        self.scope = run.scope._replace(locate=self._locate)
        self.blank = self.layout.blank.copy()
        self.blank[0] = Context(self.scope, run.budget)
        self.blank[PATH] = {"module": _whole(path), "root": Unknown(STRING), "cwd": Unknown(STRING)}
        self.latest: Sheet | None = None
        self.results: dict[tuple[int, str], Value] = {}  # by a formula's number, and the one text that it read
        self._module = module
        self._callees: dict[Address, tuple[Directory, Sequence[tuple[str, Task]], bool]] = {}

    def callee(
        self, address: Address, source: str, arguments: Sequence[tuple[str, Task]]
    ) -> tuple["Directory", Sequence[tuple[str, Task]], bool]:
        """The directory that a block calls, the arguments that it has variables for, and whether they fit exactly."""
        if address not in self._callees:
            other = self.run.directory(self._module, os.path.normpath(f"{self.path}/{source}"))
            taken = [each for each in arguments if each[0] in other.layout.inputs]
            is_right = len(taken) == len(arguments) and other.layout.required.issubset(dict(taken))
            self._callees[address] = other, taken, is_right
        return self._callees[address]

    def _locate(self, path: str) -> Place | None:
        """Its own files and staged ones. Any other may yet be made, or be on the machine that deploys."""
        place = os.path.normpath(path)
        is_own = f"{place}/".startswith((f"{_whole(self._module.package)}/", f"{_whole(self.path)}/")) and os.access(
            place, os.F_OK
        )
        return place if is_own else self.run.scope.locate(path)


def _whole(path: str | Path) -> str:
    return os.path.abspath(path)  # noqa: PTH100 - pathlib is slow, and this runs for each module
