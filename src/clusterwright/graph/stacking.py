"""The order within each column and the height of everything in it, for few crossings and level lines."""

from __future__ import annotations

from bisect import bisect_right, insort
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean

_BETWEEN_CARDS, _BESIDE_A_LINE = 14, 12
_SWEEPS = 6


@dataclass(eq=False, slots=True)
class Slot:
    """A card, or with no height the place where a line passes through a column."""

    column: int
    height: float = 0
    left: list[Slot] = field(default_factory=list)
    right: list[Slot] = field(default_factory=list)
    index: int = 0
    middle: float = 0


def stack(slots: list[Slot]) -> None:
    """Sets each `middle`. Where it costs no crossing, slots keep the order in which they are given."""
    by_column: dict[int, list[Slot]] = {}
    for slot in _neighbours_together(slots):
        by_column.setdefault(slot.column, []).append(slot)
    columns = _untangled([by_column[number] for number in sorted(by_column)])
    for column in columns:
        _settle(column, [(0, 1)] * len(column))
    for sweep in range(2 * _SWEEPS):
        rightwards = sweep % 2 == 1
        for column in columns if rightwards else reversed(columns):
            _settle(column, [_wish(slot, rightwards) for slot in column])


def _neighbours_together(slots: list[Slot]) -> list[Slot]:
    """Depth first, which draws a tree with no crossing."""
    given = {slot: index for index, slot in enumerate(slots)}
    found: dict[Slot, None] = {}
    pending = slots[::-1]
    while pending:
        if (slot := pending.pop()) not in found:
            found[slot] = None
            pending += sorted((*slot.left, *slot.right), key=given.__getitem__, reverse=True)
    return list(found)


def _untangled(columns: list[list[Slot]]) -> list[list[Slot]]:
    for column in columns:
        _number(column)
    best, fewest = [list(column) for column in columns], _crossings(columns)
    for sweep in range(2 * _SWEEPS):
        if not fewest:
            break
        for column in reversed(columns) if sweep % 2 else columns:
            _sort_by_neighbours(column, bool(sweep % 2))
        for column in columns:
            _swap_neighbours(column, also_ties=sweep % 4 > 1)
        if (crossings := _crossings(columns)) < fewest:
            best, fewest = [list(column) for column in columns], crossings
    return best


def _number(column: list[Slot]) -> None:
    for index, slot in enumerate(column):
        slot.index = index


def _sort_by_neighbours(column: list[Slot], on_the_right: bool) -> None:
    sides = {slot: slot.right if on_the_right else slot.left for slot in column}
    pulls = {slot: fmean(other.index for other in side) for slot, side in sides.items() if side}
    moved = iter(sorted(pulls, key=pulls.__getitem__))
    column[:] = [next(moved) if slot in pulls else slot for slot in column]
    _number(column)


def _swap_neighbours(column: list[Slot], also_ties: bool) -> None:
    for index in range(len(column) - 1):
        upper, lower = column[index : index + 2]
        now, swapped = _crossings_between(upper, lower), _crossings_between(lower, upper)
        if swapped < now or (also_ties and 0 < swapped == now):
            column[index : index + 2] = lower, upper
    _number(column)


def _crossings_between(upper: Slot, lower: Slot) -> int:
    count = 0
    for above, below in ((upper.left, lower.left), (upper.right, lower.right)):
        ends = sorted(slot.index for slot in above)
        count += sum(len(ends) - bisect_right(ends, slot.index) for slot in below)
    return count


def _crossings(columns: list[list[Slot]]) -> int:
    count = 0
    for column in columns:
        ends: list[int] = []
        for end in (end for slot in column for end in sorted(other.index for other in slot.right)):
            count += len(ends) - bisect_right(ends, end)
            insort(ends, end)
    return count


def _wish(slot: Slot, rightwards: bool) -> tuple[float, float]:
    """A height, and how much it matters. A line that is the only one at both of its ends should be level."""
    partners = [
        *(other for other in slot.left if len(slot.left) == len(other.right) == 1),
        *(other for other in slot.right if len(slot.right) == len(other.left) == 1),
    ]
    if partners:
        return partners[0 if rightwards else -1].middle, 100
    middles = [other.middle for other in max(slot.left, slot.right, key=len)]
    if len(slot.left) == len(slot.right):
        middles += [other.middle for other in slot.right]
    return (min(middles) + max(middles)) / 2, len(middles)


def _settle(column: list[Slot], wishes: list[tuple[float, float]]) -> None:
    """As near to the wishes as order and spacing allow: slots that would touch move as one block."""
    offsets = [0.0]
    for upper, lower in pairwise(column):
        gap = _BETWEEN_CARDS if upper.height and lower.height else _BESIDE_A_LINE
        offsets.append(offsets[-1] + (upper.height + lower.height) / 2 + gap)
    blocks: list[tuple[float, float, int]] = []
    for offset, (middle, weight) in zip(offsets, wishes, strict=True):
        start, size = middle - offset, 1
        while blocks and blocks[-1][0] > start:
            other_start, other_weight, other_size = blocks.pop()
            start = (start * weight + other_start * other_weight) / (weight + other_weight)
            weight, size = weight + other_weight, size + other_size
        blocks.append((start, weight, size))
    starts = (start for start, _, size in blocks for _ in range(size))
    for slot, offset, start in zip(column, offsets, starts, strict=True):
        slot.middle = start + offset
