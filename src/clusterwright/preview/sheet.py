"""The values of one call of a module.

Modules of one kind differ in few settings. So a sheet starts as a copy of an earlier one, and only the cells that
read something new are worked out again. A sheet that is finished never changes, and may serve many calls.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

from clusterwright.hcl.limits import LimitError
from clusterwright.hcl.syntax import HclError
from clusterwright.hcl.values import UNKNOWN, Value, is_same
from clusterwright.preview.layout import Address, BlockKind, Task
from clusterwright.preview.repetition import ONCE, Copy

if TYPE_CHECKING:
    from clusterwright.preview.run import Directory

MOST_ROUNDS = 20  # where two calls each take an output of the other
_NOT_GIVEN = object()

TroubleKind = Literal[
    # Of a formula:
    "validation", "precondition", "check", "evaluation", "limit",
    # Of a variable or a block:
    "misfit", "unlisted", "unreadable", "miscalled", "no-output", "too-many",
]  # fmt: skip


class Trouble:
    """Something to report. `subject` is a formula's number or an address, and what `detail` is goes by the kind."""

    def __init__(self, kind: TroubleKind, subject: Any, detail: Any, slot: int, copy: Copy) -> None:
        self.kind, self.subject, self.detail, self.slot, self.copy = kind, subject, detail, slot, copy


class Made:
    """What became of a block. Each list has an item for each copy."""

    __slots__ = ("arguments", "callees", "copies", "values")

    def __init__(self, copies: Sequence[Copy]) -> None:
        self.copies = copies
        self.arguments: list[dict[str, Value]] = []
        self.values: list[Value] = []
        self.callees: list[Sheet] = []


class Sheet:
    def __init__(self, directory: Directory, given: Mapping[str, Value], earlier: Sheet | None, depth: int) -> None:
        self.directory = directory
        self.given = given
        self.depth = depth
        self.memory: list[Any] = (earlier.memory if earlier else directory.blank).copy()
        self.made: dict[Address, Made] = earlier.made.copy() if earlier else {}  # less what cannot be listed
        self.troubles: dict[int, list[Trouble]] = earlier.troubles.copy() if earlier else {}  # by slot
        self.refused: dict[str, Value] = earlier.refused.copy() if earlier else {}  # what failed its validation
        self.outputs: dict[str, Value] = {}
        # Of this call and those below it:
        self.size = 1
        self.kinds: Mapping[BlockKind, object] = directory.layout.blocks
        self.is_troubled = False
        self.notable: list[tuple[Address, int, Sheet]] = []  # the copies of calls that have blocks or troubles
        # While it is worked out:
        self.changed: set[int] = set()
        self.slot = 0
        self.copy = ONCE
        self.was_troubled = False  # the cell, before
        self.failures = 0

    def value(self, task: Task, on_failure: TroubleKind = "evaluation") -> Value:
        """A failure is noted, and gives an unknown."""
        budget = self.directory.run.budget
        budget.left -= task[1]
        try:
            if budget.left >= 0:
                value: Value = task[0](self.memory)
                return value
        except (LimitError, RecursionError):  # Terraform may go further than we do
            self.memory[0].forgiving = False
        except HclError as error:
            self.note(on_failure, task[3], error.message)
        if budget.left < 0:
            self.note("limit", task[3])
        return UNKNOWN

    def note(self, kind: TroubleKind, subject: object, detail: object = None) -> None:
        self.failures += kind != "limit"
        self.troubles.setdefault(self.slot, []).append(Trouble(kind, subject, detail, self.slot, self.copy))

    def _work_out(self, stale: bytearray) -> None:
        """`stale` has a flag for each cell. Only a cycle takes more than one round."""
        cells, memory, troubles = self.directory.layout.cells, self.memory, self.troubles
        for _ in range(MOST_ROUNDS):
            position = stale.find(1)
            if position < 0:
                break
            while position >= 0:
                stale[position] = 0
                slot, step, readers = cells[position]
                self.slot, before = slot, memory[slot]
                self.was_troubled = slot in troubles and bool(troubles.pop(slot))
                value = step(self)
                # `is_same` alone would do. The rest spares most cells the call.
                if value is before or (value == before and (type(value) is str or is_same(value, before))):
                    memory[slot] = before
                else:
                    memory[slot] = value
                    self.changed.add(slot)
                    for reader in readers:
                        stale[reader] = 1
                position = stale.find(1, position + 1)
        self._sum_up()

    def _sum_up(self) -> None:
        layout, memory = self.directory.layout, self.memory
        self.outputs = {name: memory[slot] for name, slot in layout.outputs.items()}
        self.is_troubled = bool(self.troubles) or layout.flawed or not layout.whole
        for address in layout.calls:
            for index, callee in enumerate(made.callees if (made := self.made.get(address)) else ()):
                self.size += callee.size
                if callee.kinds or callee.is_troubled:
                    self.notable.append((address, index, callee))
                    self.is_troubled |= callee.is_troubled
                    self.kinds = {**self.kinds, **callee.kinds}
        self.changed.clear()


def sheet_for(directory: Directory, given: Mapping[str, Value], earlier: Sheet | None = None, depth: int = 0) -> Sheet:
    """`earlier` is the sheet that is likeliest to be alike. `given` has only variables of the directory."""
    layout = directory.layout
    earlier = earlier or directory.latest
    if earlier:
        stale, before = bytearray(len(layout.cells)), earlier.given
        for name, value in given.items():
            other = before.get(name, _NOT_GIVEN)
            if value is not other and not (value == other and (type(value) is str or is_same(value, other))):
                stale[layout.inputs[name]] = 1
        if before.keys() != given.keys():
            for name in before.keys() - given.keys():
                stale[layout.inputs[name]] = 1
        if 1 not in stale:
            return earlier
    if earlier is None or layout.has_cycle:  # round a cycle, an earlier value could be its own reason
        earlier, stale = None, bytearray(layout.pending)
        for name in given:
            stale[layout.inputs[name]] = 1
    sheet = Sheet(directory, given, earlier, depth)
    sheet._work_out(stale)
    directory.latest = sheet
    return sheet
