"""YAML values that remember where they were written."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from types import MappingProxyType

from clusterwright.diagnostics import Span
from clusterwright.hcl.printer import to_expression
from clusterwright.hcl.syntax import Expr, Literal, ObjectExpr, TupleExpr
from clusterwright.tuples import NamedTuple

Scalar = bool | int | Decimal | str | None


class Written(NamedTuple):
    """A scalar as the YAML parser gave it. Offsets in a node's expression count into `text`."""

    text: str
    style: str  # "" when plain, else the quote or the block indicator


class Node(NamedTuple):
    value: Scalar | Expr | list["Node"] | dict[str, "Node"]
    span: Span
    written: Written | None = None
    keys: Mapping[str, Span] = MappingProxyType({})

    def key_span(self, key: str) -> Span:
        return self.keys.get(key, self.span)

    @property
    def entries(self) -> dict[str, "Node"]:
        return self.value if isinstance(self.value, dict) else {}


def describe(node: Node) -> str:
    match node.value:
        case None:
            return "empty"
        case dict():
            return "a mapping"
        case list():
            return "a list"
        case _:
            return "a single value"


def expressions(node: Node) -> Iterator[tuple[Node, Expr]]:
    """Each expression at any depth, with the node that holds it."""
    value = node.value
    if isinstance(value, Expr):
        yield node, value
    elif isinstance(value, list | dict):
        for child in value.values() if isinstance(value, dict) else value:
            yield from expressions(child)


def descend(node: Node, path: Sequence[object]) -> tuple[Node, Sequence[object]]:
    """The deepest node along a path of keys and indexes, and what is left of the path."""
    for depth, step in enumerate(path):
        if isinstance(node.value, list) and isinstance(step, int) and step < len(node.value):
            node = node.value[step]
        elif isinstance(step, str) and step in node.entries:
            node = node.entries[step]
        else:
            return node, path[depth:]
    return node, ()


def as_expression(node: Node) -> Expr:
    value = node.value
    if isinstance(value, list):
        return TupleExpr(tuple(as_expression(item) for item in value))
    if isinstance(value, dict):
        return ObjectExpr(tuple((Literal(key), as_expression(item)) for key, item in value.items()))
    return value if isinstance(value, Expr) else to_expression(value)
