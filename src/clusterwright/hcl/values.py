"""Values. Plain Python data count: a `list` is a tuple and a `dict` is an object. No value is ever changed in place."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, TypeAlias, TypeGuard

from clusterwright.hcl.numbers import Number, SpelledNumber, format_number
from clusterwright.hcl.types import (
    ANY,
    BOOL,
    NUMBER,
    STRING,
    ListType,
    MapType,
    ObjectType,
    SetType,
    TupleType,
    Type,
    describe,
)

__all__ = [
    "ListValue",
    "MapValue",
    "Null",
    "PartlyKnown",
    "SetValue",
    "SpelledNumber",
    "Unknown",
    "Value",
    "describe_type",
    "go_quote",
    "identity",
    "is_known",
    "is_null",
    "is_number",
    "to_plain",
    "type_of",
]


@dataclass(frozen=True, slots=True)
class Unknown:
    """A value that only Terraform will know, such as a module's output. It may turn out to be null."""

    type: Type = ANY


@dataclass(frozen=True, slots=True)
class PartlyKnown(Unknown):
    """A resource that does not exist yet. Which other attributes it has is for its provider to say."""

    known: Mapping[str, Any] = field(default_factory=dict, compare=False)


@dataclass(frozen=True, slots=True)
class Null:
    """A null that has a type, as `tostring(null)` does. `None` is the null that has none."""

    type: Type

    def __bool__(self) -> bool:
        return False


# Items are `Any` because lists and dicts are invariant: a `list[str]` must count as a value.
Value: TypeAlias = bool | int | Decimal | str | list[Any] | dict[str, Any] | Unknown | Null | None


class ListValue(list[Any]):
    __slots__ = ("element",)

    def __init__(self, items: Iterable[Value], element: Type) -> None:
        super().__init__(items)
        self.element = element


class SetValue(list[Any]):
    """Known items, without repeats, in the order in which Terraform goes through them."""

    __slots__ = ("element",)

    def __init__(self, items: Iterable[Value], element: Type) -> None:
        distinct: dict[Hashable, Value] = {}
        for item in items:
            distinct.setdefault(identity(item), item)
        super().__init__(sorted(distinct.values(), key=_set_order))
        self.element = element


class MapValue(dict[str, Any]):
    __slots__ = ("element",)

    def __init__(self, items: Mapping[str, Value], element: Type) -> None:
        super().__init__(items)
        self.element = element


def is_null(value: Value) -> TypeGuard[Null | None]:
    return value is None or isinstance(value, Null)


def is_number(value: Value) -> TypeGuard[Number]:
    return isinstance(value, int | Decimal) and not isinstance(value, bool)


def is_known(value: Value) -> bool:
    """Whether there is no `Unknown` at any depth."""
    if isinstance(value, list):
        return all(map(is_known, value))
    if isinstance(value, dict):
        return all(map(is_known, value.values()))
    return not isinstance(value, Unknown)


def to_plain(value: Value) -> Any:
    """The same data as plain lists, dicts and `None`. Unknowns and spelled numbers stay as they are."""
    if isinstance(value, list):
        return [to_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: to_plain(item) for key, item in value.items()}
    return None if isinstance(value, Null) else value


def type_of(value: Value) -> Type:
    if isinstance(value, str):
        return STRING
    if isinstance(value, bool):
        return BOOL
    if isinstance(value, int | Decimal):
        return NUMBER
    if isinstance(value, ListValue):
        return ListType(value.element)
    if isinstance(value, SetValue):
        return SetType(value.element)
    if isinstance(value, list):
        return TupleType(tuple(map(type_of, value)))
    if isinstance(value, MapValue):
        return MapType(value.element)
    if isinstance(value, dict):
        return ObjectType({key: type_of(item) for key, item in value.items()})
    return ANY if value is None else value.type


def describe_type(value: Value) -> str:
    """For messages: "a string", "a list", "null"."""
    if is_null(value):
        return "null"
    if isinstance(value, list):
        return "a set" if isinstance(value, SetValue) else "a list"
    if isinstance(value, dict):
        return "a map" if isinstance(value, MapValue) else "an object"
    return describe(type_of(value))


def identity(value: Value) -> Hashable:
    """Equal for two known values of one type exactly when Terraform finds them equal."""
    if isinstance(value, list):
        return tuple(map(identity, value))
    if isinstance(value, dict):
        return frozenset((key, identity(item)) for key, item in value.items())
    return None if isinstance(value, Null) else value


def _set_order(item: Value) -> tuple[bool, Any]:
    if is_null(item):
        return True, 0
    return False, _fingerprint(item) if isinstance(item, list | dict) else item


def _fingerprint(value: Value) -> str:
    """Terraform orders a set of structures by a serialised form of each."""
    if isinstance(value, bool):
        return "T" if value else "F"
    if isinstance(value, str):
        return go_quote(value)
    if isinstance(value, int | Decimal):
        return f"{float(format_number(value)):.10g}"
    if isinstance(value, MapValue):
        return "{" + "".join(f"{go_quote(key)}:{_fingerprint(value[key])};" for key in sorted(value)) + "}"
    if isinstance(value, dict):
        return "<" + "".join(f"{_fingerprint(value[key])};" for key in sorted(value)) + ">"
    if isinstance(value, list):
        inner = "".join(f"{_fingerprint(item)};" for item in value)
        return f"[{inner}]" if isinstance(value, ListValue | SetValue) else f"<{inner}>"
    return "~"


_GO_ESCAPES = dict(zip('\a\b\f\n\r\t\v"\\', 'abfnrtv"\\', strict=True))


def go_quote(text: str) -> str:
    def escape(c: str) -> str:
        if c in _GO_ESCAPES:
            return "\\" + _GO_ESCAPES[c]
        return c if c.isprintable() else c.encode("unicode_escape").decode()

    return '"' + "".join(map(escape, text)) + '"'
