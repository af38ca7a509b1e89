"""Fits a value to a variable's type, and finds all that does not fit."""

from collections.abc import Iterator

from clusterwright.diagnostics import nearest
from clusterwright.hcl.convert import ConversionError, Path, coerce
from clusterwright.hcl.types import ANY, CollectionType, ListType, MapType, ObjectType, TupleType, Type, holds_kind
from clusterwright.hcl.values import SetValue, Unknown, Value, is_null
from clusterwright.tuples import NamedTuple

_MOST_MISFITS = 20


class Stray(NamedTuple):
    """An attribute that Terraform would drop without a word."""

    path: Path
    meant: str | None
    known: tuple[str, ...]


def fit(value: Value, wanted: Type) -> tuple[Value, tuple[ConversionError, ...]]:
    """The converted value, with an unknown for each part that does not convert."""
    misfits: list[ConversionError] = []
    while len(misfits) < _MOST_MISFITS:
        try:
            fitted = coerce(value, wanted)
            is_open = isinstance(wanted, (ListType, MapType)) and wanted.element is ANY
            return _outline(value) if is_open and isinstance(fitted, Unknown) else fitted, tuple(misfits)
        except ConversionError as misfit:
            misfits.append(misfit)
            value = forgetting(value, misfit.path)
    return Unknown(), tuple(misfits)


def _outline(value: Value) -> Value:
    """What no choice of a type for `any` can change. That choice hangs on an unknown, and may make numbers text."""
    if isinstance(value, SetValue):
        return Unknown()
    if isinstance(value, list):
        return [_outline(item) for item in value]
    if isinstance(value, dict):
        return {key: _outline(item) for key, item in value.items()}
    return value if isinstance(value, str) or is_null(value) else Unknown()


def forgetting(value: Value, path: Path) -> Value:
    """The value with an unknown at that path."""
    if path and isinstance(value, list):
        return [forgetting(item, path[1:]) if index == path[0] else item for index, item in enumerate(value)]
    if path and isinstance(value, dict):
        return {**value, str(path[0]): forgetting(value.get(str(path[0])), path[1:])}
    return Unknown()


def strays(value: Value, wanted: Type, path: Path = ()) -> Iterator[Stray]:
    if not holds_kind(wanted, ObjectType):
        return
    if isinstance(value, dict) and isinstance(wanted, ObjectType):
        for name, item in value.items():
            if name in wanted.attributes:
                yield from strays(item, wanted.attributes[name], (*path, name))
            else:
                absent = (known for known in wanted.attributes if known not in value)
                yield Stray((*path, name), nearest(name, absent), tuple(wanted.attributes))
    elif isinstance(value, (list, dict)) and isinstance(wanted, CollectionType):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from strays(item, wanted.element, (*path, key))
    elif isinstance(value, list) and isinstance(wanted, TupleType):
        for index, (item, element) in enumerate(zip(value, wanted.elements, strict=False)):
            yield from strays(item, element, (*path, index))
