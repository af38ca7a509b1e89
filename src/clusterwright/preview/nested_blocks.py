"""Nested blocks as expressions, so that one evaluator and one tracer serve for them too."""

from collections.abc import Iterable

from clusterwright.hcl.syntax import Attribute, Block, Body, Call, Expr, For, Literal, Name, ObjectExpr, TupleExpr
from clusterwright.hcl.walk import Reference, replace_references
from clusterwright.modules.blocks import kind_of_block


def as_lists(blocks: Iterable[Block]) -> dict[str, Expr]:
    """For each kind of block, a list with an object for each."""
    lists: dict[str, list[Expr]] = {}
    for block in blocks:
        each = _dynamic(block) if block.type == "dynamic" else TupleExpr((_object(block.body),))
        lists.setdefault(kind_of_block(block), []).append(each)
    return {kind: each[0] if len(each) == 1 else Call("concat", tuple(each)) for kind, each in lists.items()}


def attributes(body: Body) -> dict[str, Expr]:
    return {item.name: item.value for item in body if isinstance(item, Attribute)}


def blocks_in(body: Body) -> list[Block]:
    return [item for item in body if isinstance(item, Block)]


def _object(body: Body) -> Expr:
    items = attributes(body) | as_lists(blocks_in(body))
    return ObjectExpr(tuple((Literal(name), value) for name, value in items.items()))


def _dynamic(block: Block) -> Expr:
    arguments = attributes(block.body)
    iterator = chosen.name if isinstance(chosen := arguments.get("iterator"), Name) else kind_of_block(block)
    names = {part: Name(f"{iterator}.{part}") for part in ("key", "value")}  # no expression can spell these

    def bind(found: Reference) -> tuple[Expr, int] | None:
        if found.root != iterator:
            return None
        if found.attributes and found.attributes[0] in names:
            return names[found.attributes[0]], 1
        return ObjectExpr(tuple((Literal(part), name) for part, name in names.items())), 0

    content = next((inner.body for inner in blocks_in(block.body) if inner.type == "content"), ())
    collection = arguments.get("for_each", TupleExpr(()))
    return For(names["key"].name, names["value"].name, collection, None, replace_references(_object(content), bind))
