"""Values. Plain Python data count: a `list` is a tuple and a `dict` is an object. No value is ever changed in place."""

from collections.abc import Hashable, Iterable, Mapping
from decimal import Decimal
from typing import Any, Self, TypeAlias, TypeGuard

from clusterwright.hcl.numbers import Number, SpelledNumber, format_number, number_to_string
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
    "PLAIN_TYPES",
    "UNKNOWN",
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
    "is_same",
    "to_plain",
    "type_of",
]

_BLANKS: dict[tuple[type, Type], Any] = {}


class _Blank:
    """A value that is nothing but a type. There is one of each."""

    type: Type = ANY

    def __new__(cls, type: Type = ANY) -> Self:
        only: Self | None = _BLANKS.get((cls, type))
        if only is None:
            made = object.__new__(cls)
            made.type = type
            _BLANKS.setdefault((cls, type), made)
            return cls(type)
        return only

    def __reduce__(self) -> tuple[object, ...]:
        return self.__class__, (self.type,)

    def __repr__(self) -> str:
        return f"{self.__class__.__name__}(type={self.type!r})"


class Unknown(_Blank):
    """A value that only Terraform will know, such as a module's output. It may turn out to be null."""


class PartlyKnown(Unknown):
    """A resource that does not exist yet. Which other attributes it has is for its provider to say."""

    known: dict[str, Any]

    def __new__(cls, known: dict[str, Any]) -> Self:
        made = object.__new__(cls)
        made.known = known
        return made

    def __reduce__(self) -> tuple[object, ...]:
        return PartlyKnown, (self.known,)

    def __eq__(self, other: object) -> bool:
        """Never looks into a structure: resources may hold one another, to a depth that no budget has paid for."""
        if not isinstance(other, PartlyKnown) or self.known.keys() != other.known.keys():
            return False
        for name, mine in self.known.items():
            theirs = other.known[name]
            if mine is not theirs and not (isinstance(mine, (str, int, Decimal)) and is_same(mine, theirs)):
                return False
        return True

    def __hash__(self) -> int:
        return hash(frozenset(self.known))


class Null(_Blank):
    """A null that has a type, as `tostring(null)` does. `None` is the null that has none."""

    def __bool__(self) -> bool:
        return False


UNKNOWN = Unknown()

# Items are `Any` because lists and dicts are invariant: a `list[str]` must count as a value.
Value: TypeAlias = bool | int | Decimal | str | list[Any] | dict[str, Any] | Unknown | Null | None


class ListValue(list[Any]):
    __slots__ = ("element",)

    def __init__(self, items: Iterable[Value], element: Type) -> None:
        self.extend(items)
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

    def __init__(self, items: Mapping[str, Value] | Iterable[tuple[str, Value]], element: Type) -> None:
        self.update(items)
        self.element = element


PLAIN_TYPES: dict[type, Type] = {str: STRING, bool: BOOL, int: NUMBER}
_SURELY_KNOWN = frozenset((*PLAIN_TYPES, type(None), Null, SetValue))


def is_null(value: Value) -> TypeGuard[Null | None]:
    return value is None or isinstance(value, Null)


def is_number(value: Value) -> TypeGuard[Number]:
    return isinstance(value, (int, Decimal)) and not isinstance(value, bool)


def is_known(value: Value) -> bool:
    """Whether there is no `Unknown` at any depth."""
    if type(value) in _SURELY_KNOWN:
        return True
    if isinstance(value, dict):
        value = [*value.values()]
    if isinstance(value, list):
        return _SURELY_KNOWN.issuperset(map(type, value)) or all(map(is_known, value))
    return not isinstance(value, Unknown)


def is_same(one: Any, other: Any) -> bool:
    """Whether no expression can tell them apart. `==` takes 1 for true, a list for a tuple, and 1.10 for 1.1."""
    if one is other:
        return True
    if type(one) is not type(other) or one != other:
        return False
    if isinstance(one, (str, int, PartlyKnown)):
        return True
    if isinstance(one, Decimal):
        return number_to_string(one) == number_to_string(other)
    if getattr(one, "element", None) is not getattr(other, "element", None):
        return False
    if isinstance(one, dict):
        return [*one] == [*other] and all(map(is_same, one.values(), other.values()))
    return isinstance(one, list) and all(map(is_same, one, other))


def to_plain(value: Value) -> Any:
    """The same data as plain lists, dicts and `None`. Unknowns and spelled numbers stay as they are."""
    if isinstance(value, list):
        return [to_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: to_plain(item) for key, item in value.items()}
    return None if isinstance(value, Null) else value


def type_of(value: Value) -> Type:
    if plain := PLAIN_TYPES.get(type(value)):
        return plain
    if value is None:
        return ANY
    if isinstance(value, _Blank):
        return value.type
    if isinstance(value, dict):
        if isinstance(value, MapValue):
            return MapType(value.element)
        return ObjectType({name: PLAIN_TYPES.get(type(item)) or type_of(item) for name, item in value.items()})
    if isinstance(value, ListValue):
        return ListType(value.element)
    if isinstance(value, SetValue):
        return SetType(value.element)
    return TupleType(tuple(map(type_of, value))) if isinstance(value, list) else NUMBER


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
    if type(value) is str:
        return value
    if isinstance(value, list):
        return tuple(map(identity, value))
    if isinstance(value, dict):
        return frozenset(zip(value, map(identity, value.values()), strict=True))
    return None if isinstance(value, Null) else value


def _set_order(item: Value) -> tuple[bool, Any]:
    if is_null(item):
        return True, 0
    return False, _fingerprint(item) if isinstance(item, (list, dict)) else item


def _fingerprint(value: Value) -> str:
    """Terraform orders a set of structures by a serialised form of each."""
    if isinstance(value, bool):
        return "T" if value else "F"
    if isinstance(value, str):
        return go_quote(value)
    if isinstance(value, (int, Decimal)):
        return f"{float(format_number(value)):.10g}"
    if isinstance(value, MapValue):
        return "{" + "".join(f"{go_quote(key)}:{_fingerprint(value[key])};" for key in sorted(value)) + "}"
    if isinstance(value, dict):
        return "<" + "".join(f"{_fingerprint(value[key])};" for key in sorted(value)) + ">"
    if isinstance(value, list):
        inner = "".join(f"{_fingerprint(item)};" for item in value)
        return f"[{inner}]" if isinstance(value, (ListValue, SetValue)) else f"<{inner}>"
    return "~"


_GO_ESCAPES = dict(zip('\a\b\f\n\r\t\v"\\', 'abfnrtv"\\', strict=True))


def go_quote(text: str) -> str:
    if text.isprintable() and '"' not in text and "\\" not in text:
        return f'"{text}"'

    def escape(c: str) -> str:
        if c in _GO_ESCAPES:
            return "\\" + _GO_ESCAPES[c]
        return c if c.isprintable() else c.encode("unicode_escape").decode()

    return '"' + "".join(map(escape, text)) + '"'
