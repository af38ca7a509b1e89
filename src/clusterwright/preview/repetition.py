"""`count` and `for_each`."""

from collections.abc import Sequence
from functools import lru_cache

from clusterwright.hcl.convert import ConversionError, coerce, show
from clusterwright.hcl.numbers import is_whole
from clusterwright.hcl.types import NUMBER
from clusterwright.hcl.unicode import composed
from clusterwright.hcl.values import UNKNOWN, SetValue, Unknown, Value, describe_type, is_number
from clusterwright.preview.layout import Address
from clusterwright.tuples import NamedTuple

# Of more copies than this, the last stands for all those that are left out.
_MOST_COUNTED = 8
_MOST_KEYED = 256
_MOST_LISTED = 10_000


class RepetitionError(Exception):
    pass


class Copy(NamedTuple):
    key: int | str | None
    item: Value = None
    stands_for: int = 1

    def named(self, address: Address) -> Value:
        """`count.index`, `each.key` or `each.value`."""
        if self.key is None or len(address) == 1:
            return UNKNOWN
        return self.item if address[1] == "value" else self.key


ONCE = Copy(None)


def by_count(count: Value) -> Sequence[Copy] | None:
    if type(count) is int and count >= 0:
        return _first_of(count)
    if isinstance(count, Unknown):
        return None
    try:
        number = coerce(count, NUMBER)
    except ConversionError:
        number = None
    if not is_number(number) or not is_whole(number) or number < 0:
        raise RepetitionError(f"a count must be a whole number, 0 or more, and {show(count)} is not one")
    return _first_of(int(number))


@lru_cache(maxsize=64)
def _first_of(total: int) -> Sequence[Copy]:
    first = [Copy(index) for index in range(min(total, _MOST_COUNTED) - 1)]
    return [*first, Copy(total - 1, None, total - len(first))] if total else []


def by_key(collection: Value) -> Sequence[Copy] | None:
    if isinstance(collection, Unknown):
        return None
    if isinstance(collection, SetValue) and all(isinstance(item, str) for item in collection):
        collection = {item: item for item in collection}
    if not isinstance(collection, dict):
        raise RepetitionError(f"`for_each` needs a map or a set of strings, not {describe_type(collection)}")
    keys = sorted(collection)
    first = [_copy_of(key, collection[key]) for key in keys[: min(len(keys), _MOST_KEYED) - 1]]
    return [*first, _copy_of(keys[-1], collection[keys[-1]], len(keys) - len(first))] if keys else []


def _copy_of(key: str, item: Value, stands_for: int = 1) -> Copy:
    return Copy(composed(key), composed(item) if isinstance(item, str) else item, stands_for)


def counted(copies: Sequence[Copy], values: Sequence[Value]) -> Value:
    """What the name of a block with `count` stands for."""
    left_out = copies[-1].stands_for - 1 if copies else 0
    return UNKNOWN if left_out > _MOST_LISTED else [*values[:-1], *[UNKNOWN] * left_out, *values[-1:]]


def keyed(copies: Sequence[Copy], values: Sequence[Value]) -> Value:
    """What the name of a block with `for_each` stands for."""
    if copies and copies[-1].stands_for > 1:
        return UNKNOWN
    return {str(copy.key): value for copy, value in zip(copies, values, strict=True)}
