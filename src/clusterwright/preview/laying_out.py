"""From a program to its layout."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from clusterwright.hcl.compiler import Compiler
from clusterwright.hcl.context import Memory
from clusterwright.hcl.syntax import Expr, Name
from clusterwright.hcl.values import UNKNOWN, Value
from clusterwright.hcl.walk import Reference, replace_references
from clusterwright.preview import cells
from clusterwright.preview.layout import ALWAYS_UNKNOWN, COPY_ITEM, COPY_KEY, PATH, Address, BlockKind, Layout, Task
from clusterwright.preview.ordering import order_of_need
from clusterwright.preview.program import Block, Condition, Formula, Program

_STEPS_PER_FORMULA = 3
_FIXED: dict[Address, int] = {
    ("path",): PATH,
    ("count", "index"): COPY_KEY,
    ("each", "key"): COPY_KEY,
    ("each", "value"): COPY_ITEM,
}


def lay_out(program: Program, *, trusted: bool) -> Layout:
    return _Planner(program, trusted).layout()


def _may_settle(addresses: dict[int, Address], cycle: Sequence[int]) -> bool:
    """Two calls may each take an output of the other, and two validations may each read the other's variable."""
    kinds = {addresses[slot][0] for slot in cycle}
    return "module" in kinds or kinds == {"var"}


class _Planner:
    def __init__(self, program: Program, trusted: bool) -> None:
        self._program = program
        self._blank: Memory = [UNKNOWN] * (COPY_ITEM + 1)
        self._compiler = Compiler(self._blank, trusted=trusted)
        named = (("var", program.variables), ("local", program.locals), ("output", program.outputs))
        addresses = [(kind, name) for kind, names in named for name in names] + [("check",), *program.blocks]
        self._slots = {address: self._compiler.new_slot() for address in addresses}
        self._steps: dict[int, Callable[[Any], Value]] = {}
        self._reads: dict[int, set[int]] = {}
        self._reading: set[int] = set()

    def layout(self) -> Layout:
        program, slots = self._program, self._slots
        for name, variable in program.variables.items():
            default, rules = self._optional(variable.default), self._tests(variable.validations)
            self._add(("var", name), cells.variable, name, variable.type, default, variable.nullable, rules)
        for name, formula in program.locals.items():
            task = self._task(formula)
            if len(formula.needs) == 1:
                self._add(("local", name), cells.local_of_one, task)
            else:
                self._add(("local", name), cells.formula, task, ())
        for name, (value, preconditions) in program.outputs.items():
            self._add(("output", name), cells.formula, self._optional(value), self._tests(preconditions))
        self._add(("check",), cells.assertions, self._tests(program.assertions))
        kinds: dict[BlockKind, list[Address]] = {}
        for address, block in program.blocks.items():
            self._add_block(address, block)
            if address[0] != "module":
                kinds.setdefault((address[0] if len(address) == 3 else "resource", address[-2]), []).append(address)
        addresses = {slot: address for address, slot in slots.items()}
        calls = [address for address in program.blocks if address[0] == "module"]
        # Variables are checked while there are surely steps left. Of two calls that wait for each other, the one that
        # is asked for waits longer, so this way the one that is written first is worked out first.
        asked = [*(slots["var", name] for name in program.variables), *(slots[each] for each in reversed(calls))]
        reads = {slot: self._reads[slot] for slot in (*asked, *self._reads)}
        order, readers, has_cycle = order_of_need(reads, partial(_may_settle, addresses))
        positions = {slot: position for position, slot in enumerate(order)}
        return Layout(
            blank=self._blank,
            cells=[(slot, self._steps[slot], tuple(positions[each] for each in readers[slot])) for slot in order],
            pending=b"\1" * len(order),
            has_cycle=has_cycle,
            slots=slots,
            inputs={name: positions[slots["var", name]] for name in program.variables},
            types={name: variable.type for name, variable in program.variables.items()},
            required=frozenset(name for name, variable in program.variables.items() if not variable.default),
            sensitive=frozenset(name for name, variable in program.variables.items() if variable.sensitive),
            outputs={name: slots["output", name] for name in program.outputs},
            blocks=kinds,
            calls=calls,
            own_provider=frozenset(
                a for a, block in program.blocks.items() if block.aliased or program.configures_google
            ),
            whole=program.whole,
            flawed=bool(program.flaws),
        )

    def _add(self, address: Address, step: Callable[..., Value], *operands: object) -> None:
        """The cell reads whatever the tasks that were made since the last one read."""
        slot = self._slots[address]
        if address[0] == "var":  # its validations see the value before it is final
            self._reading.discard(slot)
        self._steps[slot], self._reads[slot], self._reading = partial(step, *operands), self._reading, set()

    def _add_block(self, address: Address, block: Block) -> None:
        repetition = self._optional(block.number), self._optional(block.for_each)
        if address[0] == "module":
            arguments = [(name, self._task(formula)) for name, formula in block.arguments.items() if block.source]
            self._add(address, cells.call, address, repetition, arguments, block.source)
        else:
            arguments = [(name, self._task(formula)) for name, formula in block.arguments.items()]
            self._add(address, cells.resource, address, repetition, arguments, self._tests(block.preconditions))

    def _tests(self, conditions: Iterable[Condition]) -> tuple[Task, ...]:
        return tuple(self._task(condition.test) for condition in conditions)

    def _optional(self, formula: Formula | None) -> Task | None:
        return self._task(formula) if formula else None

    def _task(self, formula: Formula) -> Task:
        slots = {".".join(need): self._slot(need) for need in formula.needs}

        def named(found: Reference) -> tuple[Expr, int] | None:
            steps = (found.root, *found.attributes)
            size = next((size for size in (1, 2, 3) if steps[:size] in formula.needs), 0)
            return (Name(".".join(steps[:size])), size - 1) if size else None

        code, steps = self._compiler.compile(replace_references(formula.expr, named), slots)
        self._reading.update(slots.values())
        return code, steps + _STEPS_PER_FORMULA, tuple(slots.values()), formula.number

    def _slot(self, address: Address) -> int:
        """One output of a call gets a cell when it is first named, so that its readers ignore the other outputs."""
        if address not in self._slots and address[0] == "module" and address[:2] in self._program.blocks:
            slot = self._slots[address] = self._compiler.new_slot()
            self._steps[slot] = partial(cells.one_output, address, self._slots[address[:2]])
            self._reads[slot] = {self._slots[address[:2]]}
        return self._slots.get(address) or _FIXED.get(address, ALWAYS_UNKNOWN)
