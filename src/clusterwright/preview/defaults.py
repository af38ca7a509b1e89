"""Works out, for the cache, those cells of a built-in module that follow from its defaults and its own files."""

from collections.abc import Collection
from typing import TYPE_CHECKING, NoReturn

from clusterwright.hcl.context import Context, Scope
from clusterwright.hcl.functions.signature import Function
from clusterwright.hcl.types import ANY
from clusterwright.preview.layout import Layout
from clusterwright.preview.sheet import Sheet

if TYPE_CHECKING:
    from clusterwright.preview.run import Directory

_PLAIN_CELLS = ("var", "local", "output", "check")  # a block leaves more behind than a value


class _DependsOnTheRun(Exception):
    pass


def _put_off(*_: object) -> NoReturn:
    raise _DependsOnTheRun


def with_defaults_worked_out(directory: "Directory", own_paths: Collection[str]) -> Layout:
    """`directory` is not used again. Anything that fails is left for each run to find and report."""
    layout = directory.layout
    if layout.flawed:
        return layout
    functions = dict.fromkeys(directory.scope.functions, Function(_put_off, (), rest=ANY, needs="nothing"))
    scope = Scope({}, functions, lambda path: path if path in own_paths else _put_off())
    addresses = layout.addresses()
    sheet, pending = Sheet(directory, {}, None, 0), bytearray(len(layout.cells))
    for position, (_, _, readers) in enumerate(layout.cells):
        for reader in readers:
            pending[reader] |= reader <= position  # round a cycle
    for position, (slot, step, readers) in enumerate(layout.cells):
        kind, *name = addresses[slot]
        if not pending[position] and kind in _PLAIN_CELLS and not (kind == "var" and name[0] in layout.required):
            sheet.slot, sheet.memory[0] = slot, Context(scope, directory.run.budget)
            try:
                value = step(sheet)
            except _DependsOnTheRun:
                pass
            else:
                if slot not in sheet.troubles:
                    layout.blank[slot] = sheet.memory[slot] = value
                    continue
        for each in (position, *readers):
            pending[each] = 1
    return layout._replace(pending=bytes(pending))
