"""The order in which a sheet's cells are worked out."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from clusterwright.tuples import NamedTuple


class Ordering(NamedTuple):
    slots: Sequence[int]  # each after those that it reads, but for one link of each cycle
    readers: Mapping[int, Sequence[int]]  # of each slot: those to be worked out again when it changes
    has_cycle: bool


def order_of_need(reads: Mapping[int, Collection[int]], may_settle: Callable[[Sequence[int]], bool]) -> Ordering:
    """A cycle that cannot settle is cut: one member takes the next for unknown, and is not told when it is known."""
    placed: dict[int, None] = {}
    readers: dict[int, list[int]] = {slot: [] for slot in reads}
    waiting: dict[int, Iterator[int]] = {}  # each for the next; in place of recursion, since chains may be long
    has_cycle = False
    for first in reads:
        if first not in placed:
            waiting[first] = iter(sorted(reads[first]))
        while waiting:
            slot = next(reversed(waiting))
            needed = next(waiting[slot], None)
            if needed is None:
                del waiting[slot]
                placed[slot] = None
            elif needed in waiting:
                has_cycle, chain = True, [*waiting]
                if may_settle(chain[chain.index(needed) :]):
                    readers[needed].append(slot)
            elif needed in reads:
                readers[needed].append(slot)
                if needed not in placed:
                    waiting[needed] = iter(sorted(reads[needed]))
    return Ordering([*placed], readers, has_cycle)
