"""The values that a module's `validation` blocks list, for an editor to offer."""

from collections.abc import Iterator, Mapping

from clusterwright.hcl.syntax import Binary, Call, Conditional, Expr, For, GetAttr, Literal, Name, Parens, TupleExpr
from clusterwright.preview.program import Program

Path = tuple[str, ...]  # a variable's name, then attributes and these two:
ITEM = "[item]"
KEY = "[key]"

Choices = Mapping[Path, list[str]]


def choices_in(program: Program) -> Choices:
    found: dict[Path, list[str]] = {}
    for variable in program.variables.values():
        for condition in variable.validations:
            for path, words in _lists(condition.test.expr, {"var": ()}):
                found[path] = list(dict.fromkeys([*found.get(path, ()), *words]))
    return found


def _lists(test: Expr, names: Mapping[str, Path | None]) -> Iterator[tuple[Path, list[str]]]:
    """Each `contains([...], VALUE)` that helps the test to pass. One under `!` lists what is forbidden."""
    match test:
        case Call("contains", (TupleExpr(items), value)) if path := _path(value, names):
            yield path, [i.value for i in items if isinstance(i, Literal) and isinstance(i.value, str) and i.value]
        case Call("alltrue" | "flatten" | "try", (inner, *_)) | Parens(inner):
            yield from _lists(inner, names)
        case Binary("&&" | "||", first, second) | Conditional(_, first, second):
            yield from _lists(first, names)
            yield from _lists(second, names)
        case For():
            whole = _path(test.collection, names)
            item = whole and (whole if whole[-1] == KEY else (*whole, ITEM))
            key = {test.key_name: whole and (*whole, KEY)} if test.key_name else {}
            yield from _lists(test.value, {**names, **key, test.value_name: item})


def _path(value: Expr, names: Mapping[str, Path | None]) -> Path | None:
    match value:
        case Name(name):
            return names.get(name)
        case GetAttr(source, name) if (path := _path(source, names)) is not None:
            return (*path, name)
        case Call("keys", (source,)) if path := _path(source, names):
            return (*path, KEY)
        case Call("coalesce" | "try", (first, *_)):
            return _path(first, names)
    return None
