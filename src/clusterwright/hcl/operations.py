"""What the language's operators do to values. Errors carry no position: the evaluator adds it."""

import operator
from collections.abc import Callable, Iterable
from typing import Any

from clusterwright.diagnostics import listed, suggest
from clusterwright.hcl.convert import ConversionError, coerce, hides_type, show
from clusterwright.hcl.numbers import is_whole
from clusterwright.hcl.syntax import HclError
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
from clusterwright.hcl.unify import unify
from clusterwright.hcl.values import (
    UNKNOWN,
    MapValue,
    PartlyKnown,
    SetValue,
    Unknown,
    Value,
    describe_type,
    identity,
    is_known,
    is_null,
    type_of,
)

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def required(value: Value, wanted: Type) -> Any:
    """`value` as a `wanted` that is not null, though it may be unknown."""
    if is_null(value):
        raise HclError(f"{describe(wanted)} is required, not null")
    try:
        return coerce(value, wanted)
    except ConversionError as error:
        raise HclError(error.with_path()) from None


def equal(left: Value, right: Value) -> bool | Unknown:
    if isinstance(left, Unknown) or isinstance(right, Unknown):
        return Unknown(BOOL)
    if is_null(left) or is_null(right):
        return is_null(left) and is_null(right)
    if not is_known(left) or not is_known(right):
        return Unknown(BOOL)
    return identity(left) == identity(right) and type_of(left) == type_of(right)


def choose(condition: bool | Unknown, if_true: Value, if_false: Value) -> Value:
    """One of the two, converted to the type that both have in common."""
    if condition is True and if_false is None and if_true is not None:
        return if_true
    if condition is False and if_true is None and if_false is not None:
        return if_false
    types = type_of(if_true), type_of(if_false)
    common = ANY if ANY in types else unify(types)
    if if_true is None or if_false is None:
        common = types[1] if if_true is None else types[0]
    if common is None:
        kinds = describe(types[0]), describe(types[1])
        first, second = types if kinds[0] == kinds[1] else kinds
        raise HclError(f"the two results must have the same type, but one is {first} and the other is {second}")
    if isinstance(condition, Unknown):
        return Unknown(ANY if hides_type(if_true) or hides_type(if_false) else common)
    chosen = if_true if condition else if_false
    try:
        return chosen if types[not condition] is common else coerce(chosen, common)
    except ConversionError as error:
        raise HclError(f"the two results must have the same type: {error.with_path()}") from None


def attribute(source: Value, name: str) -> Value:
    if isinstance(source, dict):
        if name not in source:
            raise _missing(name, source, "key" if isinstance(source, MapValue) else "attribute")
        found: Value = source[name]
        return found
    if isinstance(source, PartlyKnown):
        foretold: Value = source.known.get(name, UNKNOWN)
        return foretold
    kind = type_of(source)
    if isinstance(source, Unknown):
        if isinstance(kind, ObjectType):
            if name not in kind.attributes:
                raise _missing(name, kind.attributes, "attribute")
            return Unknown(kind.attributes[name])
        if kind is ANY or isinstance(kind, MapType):
            return Unknown(kind.element if isinstance(kind, MapType) else ANY)
    hint = f"write [0].{name} for the first item's, or [*].{name} for all" if isinstance(source, list) else ""
    raise HclError(f"{describe_type(source)} has no attribute `{name}`", hint=hint)


def _missing(name: str, present: Iterable[str], noun: str) -> HclError:
    def hint() -> str:
        names = sorted(present)
        otherwise = f"there {'is' if len(names) == 1 else 'are'} {listed(names)}" if names else "it is empty"
        return suggest(name, names, otherwise)

    return HclError(f"there is no {noun} `{name}`", hint=hint)


def item(source: Value, key: Value) -> Value:
    if type(key) is int and isinstance(source, list) and type(source) is not SetValue and 0 <= key < len(source):
        there: Value = source[key]
        return there
    if type(key) is str and isinstance(source, dict):
        return attribute(source, key)
    kind = source.type if isinstance(source, Unknown) else None
    if is_null(key):
        raise HclError("an index cannot be null")
    if kind is ANY:
        return Unknown()
    if isinstance(source, dict) or isinstance(kind, (MapType, ObjectType)):
        name = required(key, STRING)
        return Unknown() if isinstance(name, Unknown) else attribute(source, name)
    if isinstance(source, SetValue) or isinstance(kind, SetType):
        raise HclError("a set has no order, so it cannot be indexed", hint="use tolist() first")
    if not isinstance(source, list) and not isinstance(kind, (ListType, TupleType)):
        raise HclError(f"{describe_type(source)} cannot be indexed")
    position = required(key, NUMBER)
    if isinstance(kind, ListType):
        return Unknown(kind.element)
    if isinstance(position, Unknown):
        return Unknown()
    items = [Unknown(each) for each in kind.elements] if isinstance(kind, TupleType) else source
    assert isinstance(items, list)
    if not is_whole(position) or not 0 <= position < len(items):
        hint = f"use a whole number from 0 to {len(items) - 1}" if items else "the list is empty"
        raise HclError(f"there is no item {show(position)} in this list", hint=hint)
    found: Value = items[int(position)]
    return found


def entries(collection: Value) -> Iterable[tuple[Value, Value]] | None:
    """The keys and values that a `for` goes through, if they are known."""
    if isinstance(collection, list):
        return zip(collection, collection, strict=True) if isinstance(collection, SetValue) else enumerate(collection)
    if isinstance(collection, dict):
        return sorted(collection.items())
    if isinstance(collection, Unknown) and collection.type not in (STRING, NUMBER, BOOL):
        return None
    raise HclError(f"`for` needs a list, a set or a map, not {describe_type(collection)}")
