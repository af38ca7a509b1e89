"""Look through a syntax tree, or rebuild it."""

from collections.abc import Callable, Iterator

from clusterwright.hcl.syntax import (
    Binary,
    Call,
    Conditional,
    Expr,
    For,
    GetAttr,
    Index,
    Literal,
    Name,
    ObjectExpr,
    Parens,
    Splat,
    Template,
    TemplateFor,
    TemplateIf,
    TupleExpr,
    Unary,
)
from clusterwright.tuples import NamedTuple


class Reference(NamedTuple):
    """A free name and the attributes directly after it: `var.a.b` in `var.a.b[0].c`."""

    root: str
    attributes: tuple[str, ...]
    start: int = 0
    end: int = 0


def children(expr: Expr) -> tuple[Expr, ...]:
    """The expressions directly inside `expr`, in reading order."""
    if type(expr) is Literal or type(expr) is Name:  # these three are most of any code, and `match` is slow
        return ()
    if type(expr) is GetAttr:
        return (expr.source,)
    match expr:
        case Call():
            return expr.arguments
        case TupleExpr():
            return expr.items
        case ObjectExpr():
            return tuple(side for item in expr.items for side in item)
        case Template():
            return _expressions(*expr.parts)
        case Index():
            return expr.source, expr.key
        case Binary():
            return expr.left, expr.right
        case Conditional():
            return expr.condition, expr.if_true, expr.if_false
        case Parens():
            return (expr.inner,)
        case Unary():
            return (expr.operand,)
        case Splat():
            return expr.source, expr.each
        case For():
            return _expressions(expr.collection, expr.key, expr.value, expr.condition)
        case TemplateIf():
            return _expressions(expr.condition, *expr.if_true, *expr.if_false)
        case TemplateFor():
            return _expressions(expr.collection, *expr.parts)
    return ()


def _expressions(*parts: Expr | str | None) -> tuple[Expr, ...]:
    return tuple([part for part in parts if isinstance(part, Expr)])


def map_children(expr: Expr, fn: Callable[[Expr], Expr]) -> Expr:
    """`expr` with `fn` applied to each of its children."""
    return _with_children(expr, [fn(child) for child in children(expr)])


def _with_children(expr: Expr, new_children: list[Expr]) -> Expr:
    take = iter(new_children).__next__

    def parts(old: tuple[str | Expr, ...]) -> tuple[str | Expr, ...]:
        return tuple(part if isinstance(part, str) else take() for part in old)

    match expr:
        case GetAttr():
            return expr.but(source=take())
        case Call():
            return expr.but(arguments=tuple(new_children))
        case TupleExpr():
            return expr.but(items=tuple(new_children))
        case ObjectExpr():
            return expr.but(items=tuple((take(), take()) for _ in expr.items))
        case Template():
            return expr.but(parts=parts(expr.parts))
        case Index():
            return expr.but(source=take(), key=take())
        case Binary():
            return expr.but(left=take(), right=take())
        case Conditional():
            return expr.but(condition=take(), if_true=take(), if_false=take())
        case Parens():
            return expr.but(inner=take())
        case Unary():
            return expr.but(operand=take())
        case Splat():
            return expr.but(source=take(), each=take())
        case For():
            return expr.but(
                collection=take(), key=expr.key and take(), value=take(), condition=expr.condition and take()
            )
        case TemplateIf():
            return expr.but(condition=take(), if_true=parts(expr.if_true), if_false=parts(expr.if_false))
        case TemplateFor():
            return expr.but(collection=take(), parts=parts(expr.parts))
    return expr


def descendants(expr: Expr) -> Iterator[Expr]:
    """`expr` and everything inside it, in reading order."""
    pending = [expr]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(children(node)))


def calls(expr: Expr) -> Iterator[Call]:
    while type(expr) is GetAttr:
        expr = expr.source
    if type(expr) is Call:
        yield expr
    for child in children(expr):
        yield from calls(child)


def bound_names(expr: Expr) -> set[str]:
    """The names that any `for` inside `expr` binds."""
    return {name for node in descendants(expr) for name in _binds(node)}


def _binds(expr: Expr) -> tuple[str, ...]:
    if not isinstance(expr, (For, TemplateFor)):
        return ()
    return (expr.value_name,) if expr.key_name is None else (expr.key_name, expr.value_name)


def _scoped_children(expr: Expr, bound: tuple[str, ...]) -> list[tuple[Expr, tuple[str, ...]]]:
    """Each child with the names bound round it. A `for` binds nothing in its first child, the collection."""
    inner = bound + _binds(expr)
    if isinstance(expr, Call) and expr.name in ("convert", "core::convert") and len(expr.arguments) == 2:
        return [(expr.arguments[0], bound), (expr.arguments[1], bound + _TYPE_WORDS)]
    return [(child, inner if position else bound) for position, child in enumerate(children(expr))]


_TYPE_WORDS = ("any", "bool", "number", "string")


def _attribute_run(expr: Expr) -> tuple[Expr, list[GetAttr]]:
    steps = []
    while isinstance(expr, GetAttr):
        steps.append(expr)
        expr = expr.source
    return expr, steps[::-1]


def references(expr: Expr) -> Iterator[Reference]:
    """The free names in `expr`, in reading order."""
    pending: list[tuple[Expr, tuple[str, ...]]] = [(expr, ())]
    while pending:
        node, bound = pending.pop()
        root, steps = _attribute_run(node)
        if not isinstance(root, Name):
            pending.extend(reversed(_scoped_children(root, bound)))
        elif root.name not in bound:
            yield Reference(root.name, tuple(step.name for step in steps), node.start, node.end)


def replace_references(expr: Expr, fn: Callable[[Reference], tuple[Expr, int] | None]) -> Expr:
    """`fn` gives a replacement and how many of the attributes it stands for, or None to keep the reference.

    A replacement that has no position takes that of the text it replaces.
    """

    def visit(node: Expr, bound: tuple[str, ...]) -> Expr:
        if isinstance(node, Literal):
            return node
        root, steps = _attribute_run(node)
        if not isinstance(root, Name):
            return _with_children(node, [visit(*scoped) for scoped in _scoped_children(node, bound)])
        if root.name in bound:
            return node
        outcome = fn(Reference(root.name, tuple(step.name for step in steps), node.start, node.end))
        if outcome is None:
            return node
        result, consumed = outcome
        replaced = steps[consumed - 1] if consumed else root
        if result.end == 0:
            result = result.but(start=replaced.start, end=replaced.end)
        for step in steps[consumed:]:
            result = step.but(source=result)
        return result

    return visit(expr, ())
