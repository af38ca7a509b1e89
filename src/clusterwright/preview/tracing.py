"""Follows a part of an expression's value back to the names that it came from.

Nothing is recorded while values are worked out. A trace works the expression out again, so only a mistake pays for it.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice

from clusterwright.hcl import operations
from clusterwright.hcl.compiler import SPLAT_ITEM
from clusterwright.hcl.convert import Path, to_string
from clusterwright.hcl.evaluate import Scope, evaluate
from clusterwright.hcl.syntax import (
    Binary,
    Call,
    Conditional,
    Expr,
    For,
    GetAttr,
    HclError,
    Index,
    Literal,
    Name,
    ObjectExpr,
    Parens,
    Splat,
    SplatItem,
    Template,
    TemplateFor,
    TupleExpr,
)
from clusterwright.hcl.values import SetValue, Unknown, Value, is_null
from clusterwright.hcl.walk import children
from clusterwright.preview.parts import part_at
from clusterwright.tuples import NamedTuple

_MOST_ROUNDS = 1000
# Their result may equal one argument, though all had a part in it.
_NOT_REARRANGING = ("length", "contains", "can", "index", "setintersection", "setsubtract")


class Lead(NamedTuple):
    """A free name and the path into its value, as ("var", "disks", 0, "size")."""

    path: Path
    direct: bool = True


class _Failed(Unknown):
    """The value of what has none."""


class _Bound(NamedTuple):
    value: Value
    leads: Callable[[Path], Iterator[Lead]]


def leads(expr: Expr, path: Path, scope: Scope) -> list[Lead]:
    return list(dict.fromkeys(_Tracer(scope, {}).trace(expr, path)))


def before_conversion(given: Value, converted: Value, path: Path) -> Path:
    """A set has an order of its own."""
    if not path:
        return ()
    step, item = path[0], part_at(converted, path[:1])
    if isinstance(converted, SetValue):
        if not isinstance(given, list) or item not in given:
            return ()
        step = given.index(item)
    return (step, *before_conversion(part_at(given, (step,)), item, path[1:]))


class _Tracer:
    def __init__(self, scope: Scope, bound: Mapping[str, _Bound]) -> None:
        self._scope = scope
        self._bound = bound

    def value(self, expr: Expr) -> Value:
        names = {**self._scope.names, **{name: bound.value for name, bound in self._bound.items()}}
        try:
            return evaluate(expr, self._scope._replace(names=names))
        except HclError:
            return _Failed()

    def trace(self, expr: Expr, path: Path = ()) -> Iterator[Lead]:
        match expr:
            case Name(name):
                yield from self._bound[name].leads(path) if name in self._bound else [Lead((name, *path))]
            case SplatItem():
                yield from self._bound[SPLAT_ITEM].leads(path)
            case GetAttr(source, name):
                yield from self.trace(source, (name, *path))
            case Parens(inner) | Template((Expr() as inner,)):
                yield from self.trace(inner, path)
            case Index():
                yield from self._index(expr, path)
            case TupleExpr(items) if path and isinstance(path[0], int):
                for item in items[path[0] :][:1]:
                    yield from self.trace(item, path[1:])
            case ObjectExpr(items) if path:
                for key, item in items:
                    if (key.value if isinstance(key, Literal) else self.value(key)) == path[0]:
                        yield from self.trace(item, path[1:])
                        yield from self._deciding(key)
            case Conditional(condition, if_true, if_false):
                chosen = self.value(condition)
                for branch in [if_true] * (chosen is not False) + [if_false] * (chosen is not True):
                    yield from self.trace(branch, path)
                yield from self._deciding(condition)
            case Binary("&&" | "||" as operator, left, right):
                decisive = [side for side in (left, right) if self.value(side) is (operator == "||")]
                for side in decisive or (left, right):
                    yield from self.trace(side)
            case For():
                yield from self._loop(expr, path)
            case TemplateFor():
                yield from self.trace(expr.collection)
                for tracer in self._rounds(expr):
                    for part in children(expr)[1:]:
                        yield from tracer.trace(part)
            case Splat():
                yield from self._splat(expr, path)
            case Call():
                yield from self._call(expr, path)
            case _:
                yield from self._operands(expr)

    def _deciding(self, expr: Expr) -> Iterator[Lead]:
        return (lead._replace(direct=False) for lead in self.trace(expr))

    def _operands(self, expr: Expr) -> Iterator[Lead]:
        """All of them; or, if some fail, those."""
        operands = [operand for operand in children(expr) if not isinstance(operand, Literal)]
        failed = [each for each in operands if isinstance(self.value(each), _Failed)] if len(operands) > 1 else []
        for operand in failed or operands:
            yield from self.trace(operand)

    def _index(self, expr: Index, path: Path) -> Iterator[Lead]:
        key, source = self.value(expr.key), self.value(expr.source)
        if isinstance(key, str | int):
            step = to_string(key) if isinstance(source, dict) else key
            yield from self.trace(expr.source, (step, *path))
        else:
            yield from self.trace(expr.source)
        yield from self._deciding(expr.key)

    def _with(self, name: str | None, value: Value, source: Expr, at: Path) -> "_Tracer":
        bound = _Bound(value, lambda path: self.trace(source, (*at, *path)))
        return _Tracer(self._scope, {**self._bound, name: bound}) if name else self

    def _rounds(self, expr: For | TemplateFor) -> Iterator["_Tracer"]:
        collection = self.value(expr.collection)
        entries = operations.entries(collection) if isinstance(collection, list | dict) else None
        for position, (key, item) in enumerate(islice(entries or (), _MOST_ROUNDS)):
            at = (str(key) if isinstance(collection, dict) else position,)
            inner = self._with(expr.value_name, item, expr.collection, at)
            if expr.key_name:
                named = inner._bound[expr.value_name].leads if isinstance(key, str) else lambda _: iter(())
                inner = _Tracer(self._scope, {**inner._bound, expr.key_name: _Bound(key, named)})
            yield inner

    def _loop(self, expr: For, path: Path) -> Iterator[Lead]:
        rounds = list(self._rounds(expr))
        kept = [inner for inner in rounds if expr.condition is None or inner.value(expr.condition) is not False]
        if not rounds:
            yield from self.trace(expr.collection)
        elif not kept and expr.condition:
            for inner in rounds:
                yield from inner.trace(expr.condition)
        elif path and expr.key:
            kept = [inner for inner in kept if inner.value(expr.key) == path[0]]
        elif path and isinstance(path[0], int):
            kept = kept[path[0] :][:1]
        elif failed := [inner for inner in kept if isinstance(inner.value(expr.value), _Failed)]:
            kept = failed
        if expr.grouped and len(path) > 1 and isinstance(path[1], int):
            kept, path = kept[path[1] :][:1], path[1:]
        for inner in kept:
            yield from inner.trace(expr.value, path[1:])
            if expr.key and len(path) <= 1:
                yield from inner._deciding(expr.key) if path else inner.trace(expr.key)
            if expr.condition:
                yield from inner._deciding(expr.condition)

    def _splat(self, expr: Splat, path: Path) -> Iterator[Lead]:
        source = self.value(expr.source)
        if not isinstance(source, list):
            yield from self._with(SPLAT_ITEM, source, expr.source, ()).trace(expr.each, path[1:])
            return
        for position, item in enumerate(source[:_MOST_ROUNDS]):
            if not path or path[0] == position:
                yield from self._with(SPLAT_ITEM, item, expr.source, (position,)).trace(expr.each, path[1:])

    def _call(self, expr: Call, path: Path) -> Iterator[Lead]:
        name = expr.name.removeprefix("core::")
        values = [self.value(argument) for argument in expr.arguments]
        if name in ("try", "coalesce"):
            for argument, value in zip(expr.arguments, values, strict=True):
                if not isinstance(value, _Failed) and (name == "try" or not (is_null(value) or value == "")):
                    yield from self.trace(argument, path)
                    return
                yield from self._deciding(argument)
            return
        # A function that rearranges its arguments leaves the part to be found among them.
        result = self.value(expr)
        for depth in range(0 if name in _NOT_REARRANGING or isinstance(result, Unknown) else len(path) + 1):
            if places := _places_of(part_at(result, path[:depth]), values, path[:depth][-1:]):
                for index, *place in places[-1:] if name == "merge" else places:
                    yield from self.trace(expr.arguments[int(index)], (*place, *path[depth:]))
                return
        yield from self._operands(expr)


def _places_of(wanted: Value, arguments: list[Value], last_step: Path) -> list[Path]:
    """Where among the arguments it stands: under the same key if so, and the very same object if so."""
    found: list[tuple[Path, Value]] = []
    level: list[tuple[Path, Value]] = [((index,), argument) for index, argument in enumerate(arguments)]
    while level:
        found += [(path, value) for path, value in level if value == wanted and _same_kind(value, wanted)]
        level = [
            ((*path, key), item)
            for path, value in level
            if isinstance(value, list | dict)
            for key, item in (value.items() if isinstance(value, dict) else enumerate(value))
        ]
    if last_step and isinstance(last_step[0], str):
        found = [each for each in found if each[0][-1:] == last_step] or found
    return [path for path, _ in [each for each in found if each[1] is wanted] or found]


def _same_kind(value: Value, other: Value) -> bool:
    return isinstance(value, bool) == isinstance(other, bool)
