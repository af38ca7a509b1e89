"""Terraform's types. `str(type)` is how HCL writes one.

Each type that a value can have exists once, so types compare by identity, and what is worked out of them can be kept.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Self

from clusterwright.diagnostics import suggest
from clusterwright.hcl.syntax import Call, Expr, HclError, Literal, Name, ObjectExpr, Parens, TupleExpr

if TYPE_CHECKING:
    from clusterwright.hcl.values import Value


_MADE: dict[object, Any] = {}


class Type:
    _FIELDS: ClassVar[tuple[str, ...]]

    def __repr__(self) -> str:
        """Deployment folders keep digests of this spelling."""
        return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in self._FIELDS)})"

    @classmethod
    def _made(cls, key: object, **fields: object) -> Self:
        made = object.__new__(cls)
        vars(made).update(fields)
        only: Self = _MADE.setdefault(key, made)
        return only


class NamedType(Type):
    """A primitive type, or `any`."""

    _FIELDS = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name

    def __str__(self) -> str:
        return self.name

    def __reduce__(self) -> str:
        return self.name.upper()  # copies stay identical to the constants below


ANY = NamedType("any")
STRING = NamedType("string")
NUMBER = NamedType("number")
BOOL = NamedType("bool")


class CollectionType(Type):
    _FIELDS = ("element",)
    keyword: ClassVar[str]
    element: Type

    def __new__(cls, element: Type) -> Self:
        return _MADE.get((cls, element)) or cls._made((cls, element), element=element)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.element,)

    def __str__(self) -> str:
        return f"{self.keyword}({self.element})"


class ListType(CollectionType):
    keyword = "list"


class SetType(CollectionType):
    keyword = "set"


class MapType(CollectionType):
    keyword = "map"


class TupleType(Type):
    _FIELDS = ("elements",)
    elements: tuple[Type, ...]

    def __new__(cls, elements: tuple[Type, ...]) -> Self:
        return _MADE.get(elements) or cls._made(elements, elements=elements)

    def __reduce__(self) -> tuple[object, ...]:
        return TupleType, (self.elements,)

    def __str__(self) -> str:
        return f"tuple([{', '.join(map(str, self.elements))}])"


class ObjectType(Type):
    _FIELDS = ("attributes", "optional", "defaults")
    attributes: Mapping[str, Type]
    optional: frozenset[str] = frozenset()
    defaults: Mapping[str, Value] = {}  # of those optional attributes that have one

    def __new__(cls, attributes: Mapping[str, Type]) -> Self:
        key = frozenset(attributes.items())
        return _MADE.get(key) or cls._made(key, attributes=dict(sorted(attributes.items())))

    def __reduce__(self) -> tuple[object, ...]:
        return ObjectType, (self.attributes,)

    def __str__(self) -> str:
        from clusterwright.hcl.printer import format_expression, format_key, to_expression

        items = []
        for name, attribute in self.attributes.items():
            default = f", {format_expression(to_expression(self.defaults[name]))}" if name in self.defaults else ""
            text = f"optional({attribute}{default})" if name in self.optional else str(attribute)
            items.append(f"{format_key(Literal(name))} = {text}")
        return f"object({{ {', '.join(items)} }})" if items else "object({})"


class DeclaredObject(ObjectType):
    """As a `variable` block writes it. No value has this type: see `without_optional`."""

    def __new__(cls, attributes: Mapping[str, Type], optional: frozenset[str], defaults: Mapping[str, Value]) -> Self:
        declared = object.__new__(cls)
        declared.attributes, declared.optional, declared.defaults = attributes, optional, defaults
        return declared

    def __reduce__(self) -> tuple[object, ...]:
        return DeclaredObject, (self.attributes, self.optional, self.defaults)


_COLLECTIONS = {"list": ListType, "set": SetType, "map": MapType}
_WORDS: dict[str, Type] = {
    **{named.name: named for named in (ANY, STRING, NUMBER, BOOL)},
    "list": ListType(ANY),
    "map": MapType(ANY),
}
_EXAMPLES = "types look like string, number, bool, any, list(string), map(number) or object({ name = string })"


def parse_type(expr: Expr) -> Type:
    """The type that a `variable` block's `type` names."""
    match expr:
        case Name(word) | Literal(str(word)):
            if word in _WORDS:
                return _WORDS[word]
            raise HclError(f"`{word}` is not a type", expr.start, expr.end, suggest(word, _WORDS, _EXAMPLES))
        case Parens(inner):
            return parse_type(inner)
        case Call(keyword, (element,)) if keyword in _COLLECTIONS:
            return _COLLECTIONS[keyword](parse_type(element))
        case Call("tuple", (TupleExpr(items),)):
            return TupleType(tuple(parse_type(item) for item in items))
        case Call("object", (ObjectExpr() as attributes,)):
            return _parse_object(attributes)
        case Call("optional"):
            raise HclError(
                "optional(TYPE) and optional(TYPE, DEFAULT) mark an object's attribute", expr.start, expr.end
            )
    raise HclError("this is not a type", expr.start, expr.end, _EXAMPLES)


def _parse_object(expr: ObjectExpr) -> ObjectType:
    attributes: dict[str, Type] = {}
    optional = set()
    defaults = {}
    for key, item in expr.items:
        if not isinstance(key, Literal) or not isinstance(name := key.value, str):
            raise HclError("an attribute's name must be a plain word", key.start, key.end)
        if isinstance(item, Call) and item.name == "optional" and len(item.arguments) in (1, 2):
            optional.add(name)
            attributes[name] = parse_type(item.arguments[0])
            if len(item.arguments) == 2 and (default := _default(item.arguments[1], attributes[name])) is not None:
                defaults[name] = default
        else:
            attributes[name] = parse_type(item)
    return DeclaredObject(attributes, frozenset(optional), defaults)


def _default(expr: Expr, wanted: Type) -> Value:
    # Both of these are built on this module.
    from clusterwright.hcl.convert import ConversionError, convert
    from clusterwright.hcl.evaluate import Scope, evaluate
    from clusterwright.hcl.values import is_known

    try:
        default = convert(evaluate(expr, Scope({})), wanted)
    except ConversionError as error:
        raise HclError(f"this default does not fit its type: {error.message}", expr.start, expr.end) from None
    if not is_known(default):
        raise HclError("a default must be a constant", expr.start, expr.end)
    return default


def inner_types(outer: Type) -> tuple[Type, ...]:
    if isinstance(outer, CollectionType):
        return (outer.element,)
    if isinstance(outer, TupleType):
        return outer.elements
    return tuple(outer.attributes.values()) if isinstance(outer, ObjectType) else ()


@cache
def holds_any(outer: Type) -> bool:
    """Whether `any` appears at some depth."""
    return outer is ANY or any(holds_any(inner) for inner in inner_types(outer))


@cache
def holds_kind(outer: Type, kind: type) -> bool:
    """Whether it is of this class, or holds a type that is at some depth."""
    return isinstance(outer, kind) or any(holds_kind(inner, kind) for inner in inner_types(outer))


@cache
def without_optional(outer: Type) -> Type:
    """The type that a value has once it is converted to `outer`."""
    if isinstance(outer, CollectionType):
        return type(outer)(without_optional(outer.element))
    if isinstance(outer, TupleType):
        return TupleType(tuple(without_optional(element) for element in outer.elements))
    if isinstance(outer, ObjectType):
        return ObjectType({name: without_optional(inner) for name, inner in outer.attributes.items()})
    return outer


def describe(described: Type) -> str:
    """The kind of a type in plain words. People write tuples as lists, so that is what they are called."""
    if isinstance(described, NamedType):
        return "a value" if described is ANY else f"a {described.name}"
    if isinstance(described, CollectionType):
        return f"a {described.keyword}"
    return "a list" if isinstance(described, TupleType) else "an object"
