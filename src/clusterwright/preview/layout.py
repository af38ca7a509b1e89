"""A program as a spreadsheet: a cell for each variable, local, output and block, in the order of need."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from clusterwright.hcl.context import Code, Memory
from clusterwright.hcl.types import Type
from clusterwright.hcl.values import Value
from clusterwright.tuples import NamedTuple

Address = tuple[str, ...]  # as the code names it: ("var", "zone"), ("data", TYPE, NAME), ("module", NAME, OUTPUT)
BlockKind = tuple[str, str]  # `resource`, `data` or `fact`, and the type

# There are thousands of these, and plain tuples load several times as fast as named ones.
Task = tuple[Code, int, tuple[int, ...], int]  # a formula's code, its steps, the slots that it reads, and its number
Cell = tuple[int, Callable[[Any], Value], tuple[int, ...]]  # its slot, what fills it, and the cells that read it

# The first slots of every sheet, after the context.
PATH, ALWAYS_UNKNOWN, COPY_KEY, COPY_ITEM = 1, 2, 3, 4


class Layout(NamedTuple):
    blank: Memory  # with no variable given
    cells: Sequence[Cell]
    pending: bytes  # a flag for each cell that is not worked out in `blank`
    has_cycle: bool
    slots: Mapping[Address, int]
    inputs: Mapping[str, int]  # each variable's cell
    types: Mapping[str, Type]
    required: frozenset[str]
    sensitive: frozenset[str]
    outputs: Mapping[str, int]  # each one's slot
    blocks: Mapping[BlockKind, Sequence[Address]]
    calls: Sequence[Address]
    own_provider: frozenset[Address]  # blocks that may not use the group's provider of Google
    whole: bool  # False if there are resources that only Terraform can read
    flawed: bool

    def addresses(self) -> dict[int, Address]:
        return {slot: address for address, slot in self.slots.items()}
