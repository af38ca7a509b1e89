"""Convert a value to a type by Terraform's rules."""

from collections.abc import Iterable
from decimal import Decimal
from functools import cache

from clusterwright.hcl.numbers import number_to_string, parse_number
from clusterwright.hcl.syntax import HclError
from clusterwright.hcl.types import (
    ANY,
    BOOL,
    NUMBER,
    STRING,
    CollectionType,
    ListType,
    MapType,
    NamedType,
    ObjectType,
    SetType,
    TupleType,
    Type,
    describe,
    holds_any,
    without_optional,
)
from clusterwright.hcl.unify import convertible, element_type, unify
from clusterwright.hcl.values import (
    PLAIN_TYPES,
    ListValue,
    MapValue,
    Null,
    SetValue,
    Unknown,
    Value,
    describe_type,
    go_quote,
    is_known,
    type_of,
)

Path = tuple[str | int, ...]

_PLAIN = {*PLAIN_TYPES.values()}
_MAY_HIDE = (list, dict, Unknown)
_BOOLS = {"true": True, "1": True, "false": False, "0": False}


class ConversionError(Exception):
    """`path` holds the keys and indexes that lead to the offending part."""

    def __init__(self, message: str, path: Path = ()) -> None:
        super().__init__(message)
        self.message = message
        self.path = path

    def with_path(self) -> str:
        steps = "".join(f"[{go_quote(step) if isinstance(step, str) else step}]" for step in self.path)
        return f"{self.message} (at {steps})" if steps else self.message


def convert(value: Value, type: Type) -> Value:
    """Optional attributes get their defaults, and undeclared ones are dropped. Every null comes back as `None`."""
    return _untype_nulls(coerce(value, type))


def _untype_nulls(value: Value) -> Value:
    if isinstance(value, list):
        items = map(_untype_nulls, value)
        return type(value)(items, value.element) if isinstance(value, (ListValue, SetValue)) else list(items)
    if isinstance(value, dict):
        entries = {key: _untype_nulls(item) for key, item in value.items()}
        return MapValue(entries, value.element) if isinstance(value, MapValue) else entries
    return None if isinstance(value, Null) else value


def coerce(value: Value, target: Type, path: Path = ()) -> Value:
    """As `convert`, but nulls keep their types, which later steps of an evaluation depend on."""
    if target is ANY or PLAIN_TYPES.get(type(value)) is target:
        return value
    if isinstance(value, list):
        if isinstance(target, (ListType, SetType)):
            return _to_sequence(value, target, path)
        if isinstance(target, TupleType):
            return _to_tuple(value, target, path)
    elif isinstance(value, dict):
        if isinstance(target, MapType):
            return _to_map(value, target, path)
        if isinstance(target, ObjectType):
            return _to_object(value, target, path)
    elif value is None or isinstance(value, (Null, Unknown)):
        source = ANY if value is None else value.type
        if (blank := _blank(source, target, isinstance(value, Unknown))) is None:
            raise _wrong_type(source, target, path)
        return blank
    elif isinstance(target, NamedType):
        return _to_primitive(value, target, path)
    raise _mismatch(value, target, path)


@cache
def _blank(source: Type, target: Type, is_unknown: bool) -> Null | Unknown | None:
    if not convertible(source, target):
        return None
    return (Unknown if is_unknown else Null)(_resolve(source, without_optional(target)))


def show(value: Value) -> str:
    """A short form of a value for a message."""
    if isinstance(value, str):
        return go_quote(value if len(value) <= 60 else value[:57] + "...")
    return to_string(value) if isinstance(value, (int, Decimal)) else describe_type(value)


def to_string(value: str | bool | int | Decimal) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return value if isinstance(value, str) else number_to_string(value)


def _mismatch(value: Value, target: Type, path: Path) -> ConversionError:
    if isinstance(value, (list, dict)):
        return ConversionError(f"{describe(target)} is required, not {describe_type(value)}", path)
    return ConversionError(f"{describe(target)} is required, and {show(value)} is not one", path)


def _wrong_type(source: Type, target: Type, path: Path) -> ConversionError:
    if describe(source) == describe(target):
        return ConversionError(f"{target} is required, not {source}", path)
    return ConversionError(f"{describe(target)} is required, not {describe(source)}", path)


@cache
def _resolve(source: Type, target: Type) -> Type:
    """`target`, with each `any` in it filled in from `source`."""
    if target is ANY:
        return source
    if isinstance(target, CollectionType):
        inner: Type | None = None
        if isinstance(source, CollectionType):
            inner = source.element
        elif isinstance(source, (TupleType, ObjectType)):
            inner = unify(source.elements if isinstance(source, TupleType) else source.attributes.values())
        return type(target)(_resolve(inner or ANY, target.element))
    if isinstance(target, TupleType) and isinstance(source, TupleType):
        return TupleType(tuple(map(_resolve, source.elements, target.elements)))
    if isinstance(target, ObjectType) and isinstance(source, ObjectType):
        known = source.attributes
        return ObjectType({name: _resolve(known.get(name, ANY), each) for name, each in target.attributes.items()})
    return target


def _to_primitive(value: str | int | Decimal, target: Type, path: Path) -> Value:
    if target is STRING:
        return to_string(value)
    if type_of(value) is target:
        return value
    if isinstance(value, str):
        if target is BOOL and value in _BOOLS:
            return _BOOLS[value]
        try:
            if target is NUMBER and (number := parse_number(value)) is not None:
                return number
        except HclError as error:
            raise ConversionError(error.message, path) from None
    if target is BOOL:
        raise ConversionError(f"true or false is required, and {show(value)} is neither", path)
    raise _mismatch(value, target, path)


def _to_tuple(value: list[Value], target: TupleType, path: Path) -> Value:
    if isinstance(value, (ListValue, SetValue)):
        raise ConversionError(f"a tuple is required, not {describe_type(value)}", path)
    if len(value) != len(target.elements):
        raise ConversionError(f"a list of length {len(target.elements)} is required, not {len(value)}", path)
    return [coerce(value[index], wanted, (*path, index)) for index, wanted in enumerate(target.elements)]


def _to_object(value: dict[str, Value], target: ObjectType, path: Path) -> Value:
    if absent := target.attributes.keys() - value.keys() - target.optional:
        missing = [f"`{name}`" for name in target.attributes if name in absent]
        if len(missing) == 1:
            raise ConversionError(f"the attribute {missing[0]} is required", path)
        raise ConversionError(f"the attributes {', '.join(missing[:-1])} and {missing[-1]} are required", path)
    result, defaults = {}, target.defaults
    for name, wanted in target.attributes.items():
        item = value.get(name)
        if item is None or type(item) is Null:
            item = defaults.get(name, item)
        is_right = item.type is wanted if type(item) is Null else PLAIN_TYPES.get(type(item)) is wanted
        result[name] = item if is_right else coerce(item, wanted, (*path, name))
    return result


def _to_sequence(value: list[Value], target: ListType | SetType, path: Path) -> Value:
    if not value and type(target) is ListType:
        if type(value) is ListValue and value.element is without_optional(target.element):
            return value
        return ListValue((), _element_of_empty(value, target, path))
    if type(target) is ListType and (plain := _only_plain(value, value, target)):
        return value if type(value) is ListValue else ListValue(value, plain)
    items, element = _elements(value, value, range(len(value)), target, path)
    if element is None:
        return Unknown(without_optional(target))
    if isinstance(target, ListType):
        return ListValue(items, element)
    return SetValue(items, element) if is_known(items) else Unknown(SetType(element))


def _to_map(value: dict[str, Value], target: MapType, path: Path) -> Value:
    if not value:
        if type(value) is MapValue and value.element is target.element:
            return value
        return MapValue((), _element_of_empty(value, target, path))
    if plain := _only_plain(value, value.values(), target):
        return value if type(value) is MapValue else MapValue(value, plain)
    items, element = _elements(value, [*value.values()], value, target, path)
    if element is None:
        return Unknown(without_optional(target))
    return MapValue(zip(value, items, strict=True), element)


def _element_of_empty(whole: Value, target: CollectionType, path: Path) -> Type:
    if not isinstance(whole, (ListValue, SetValue, MapValue)):
        return without_optional(target.element)
    if not convertible(whole.element, target.element):
        raise _wrong_type(type_of(whole), target, path)
    return _resolve(whole.element, without_optional(target.element))


def _only_plain(whole: Value, items: Iterable[Value], target: CollectionType) -> Type | None:
    """The type of the items, if they are all strings, all bools or all numbers, and need no conversion."""
    types = {PLAIN_TYPES.get(type(item)) or (item.type if type(item) is Unknown else None) for item in items}
    plain = types.pop() if len(types) == 1 and types <= _PLAIN else None
    return plain if target.element in (plain, ANY) and getattr(whole, "element", plain) is plain else None


def _elements(
    whole: Value, given: list[Value], keys: Iterable[str | int], target: CollectionType, path: Path
) -> tuple[list[Value], Type | None]:
    """The converted items and their one type, which is None if it hangs on an unknown."""
    if not given:
        return given, _element_of_empty(whole, target, path)
    converted = dict(zip(keys, given, strict=True))
    if target.element is not ANY:
        converted = {key: coerce(item, target.element, (*path, key)) for key, item in converted.items()}
    items = list(converted.values())
    element = without_optional(target.element)
    if isinstance(whole, (ListValue, SetValue, MapValue)):
        if not convertible(whole.element, target.element):
            raise _wrong_type(type_of(whole), target, path)
        if element is ANY:
            return items, _resolve(whole.element, element)
    if not holds_any(element):
        return items, element
    types = [*map(type_of, items)]
    if any(map(holds_any, types)) and any(map(hides_type, items)):
        return items, None
    if len(set(types)) == 1:
        return items, types[0]
    common = element_type(types, target)
    if common is not None:
        items = [coerce(item, common, (*path, key)) for key, item in converted.items()]
        found = set(map(type_of, items)) - {ANY}
        if len(found) > 1 and (common := unify(found)):
            items = [coerce(item, common, (*path, key)) for key, item in zip(converted, items, strict=True)]
            found = set(map(type_of, items)) - {ANY}
        if len(found) <= 1:
            element = found.pop() if found else ANY
            return [coerce(item, element) if item is None else item for item in items], element
    raise _mixed(converted, target, path)


def hides_type(value: Value) -> bool:
    """Whether the type of `value` depends on an unknown."""
    if isinstance(value, (list, dict)):
        items = value.values() if isinstance(value, dict) else value
        return any(map(hides_type, [item for item in items if isinstance(item, _MAY_HIDE)]))
    return isinstance(value, Unknown) and holds_any(value.type)


def _mixed(items: dict[str | int, Value], target: CollectionType, path: Path) -> ConversionError:
    message = f"all items of {describe(target)} must have the same type"
    first = next(iter(items.values()))
    for key, item in items.items():
        if element_type([type_of(first), type_of(item)], target) is None:
            if describe_type(item) == describe_type(first):
                return ConversionError(f"{message}, but this one is not shaped like the first", (*path, key))
            detail = f"the first is {describe_type(first)} and this one is {describe_type(item)}"
            return ConversionError(f"{message}, but {detail}", (*path, key))
    return ConversionError(message, path)
