"""Terraform would turn the number 1.10 into the string "1.1". Where it would, we write the string itself."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cache, cached_property
from itertools import chain, count, repeat

from clusterwright.diagnostics import Report, Span
from clusterwright.expand.folding import value_or_unknown, with_text_joined
from clusterwright.hcl import syntax
from clusterwright.hcl.evaluate import Scope
from clusterwright.hcl.functions.registry import parameter_type
from clusterwright.hcl.printer import to_expression
from clusterwright.hcl.syntax import Expr, Literal
from clusterwright.hcl.types import (
    ANY,
    NUMBER,
    STRING,
    CollectionType,
    ListType,
    NamedType,
    ObjectType,
    TupleType,
    Type,
    parse_type,
)
from clusterwright.hcl.values import SpelledNumber, Value, is_known
from clusterwright.hcl.walk import children, descendants, map_children, references

_TEXT = NamedType("text")  # strings, at any depth
_UNCERTAIN = NamedType("uncertain")  # only Terraform will know what becomes of the value
_SAME_AS_RESULT = ("coalesce", "coalescelist", "concat", "merge", "try")


class Speller:
    def __init__(self, scope: Scope, variables: Mapping[str, Value], report: Report) -> None:
        self._scope = scope
        self._variables = variables
        self._report = report
        self._spelled = {name for name, value in variables.items() if any(_spellings(value))}

    def keep(self, code: Expr, wanted: str, span: Span) -> Expr:
        literal = _holds_spelled_number(code)
        named = self._spelled and any(r.root == "var" and r.attributes[0] in self._spelled for r in references(code))
        return self._keep(code, _parsed(wanted), span) if literal or named else code

    @cached_property
    def _as_terraform_sees_it(self) -> Scope:
        return self._scope._replace(names={**self._scope.names, "var": _without_spelling(dict(self._variables))})

    def _keep(self, expr: Expr, wanted: Type, span: Span) -> Expr:
        if not isinstance(expr, syntax.TupleExpr | syntax.ObjectExpr | syntax.Template):
            ours = _spelled_out(value_or_unknown(expr, self._scope), wanted)
            if is_known(ours):
                if wanted is _UNCERTAIN and (typed := next(_spellings(ours), None)):
                    message = f"Terraform works this out, and will not keep the spelling of the number {typed}"
                    self._report.warning("spelling", message, span, f"if it is text, write it as '{typed}'")
                return expr if ours == value_or_unknown(expr, self._as_terraform_sees_it) else to_expression(ours)
        types = _child_types(expr, wanted)
        return with_text_joined(map_children(expr, lambda child: self._keep(child, next(types), span)))


def _holds_spelled_number(code: Expr) -> bool:
    if isinstance(code, Literal):
        return isinstance(code.value, SpelledNumber)
    return any(map(_holds_spelled_number, children(code)))


@cache
def _parsed(type_text: str) -> Type:
    from clusterwright.hcl.parser import parse_expression

    return parse_type(parse_expression(type_text))


def _child_types(expr: Expr, wanted: Type) -> Iterator[Type]:
    """What each of its children ends up as, in reading order."""
    match expr:
        case syntax.TupleExpr():
            return (_part_type(wanted, index) for index in count())
        case syntax.ObjectExpr(pairs):
            names = (key.value if isinstance(key, Literal) else "" for key, _ in pairs)
            return (each for name in names for each in (STRING, _part_type(wanted, str(name))))
        case syntax.Template():
            return repeat(STRING)
        case syntax.Conditional() | syntax.Parens():
            return repeat(wanted)
        case syntax.Index() | syntax.GetAttr() | syntax.Call("element"):
            return chain([ListType(wanted)], repeat(NUMBER))
        case syntax.Binary() | syntax.Unary():
            return repeat(NUMBER)
        case syntax.For() if _only_interpolates(expr):
            return chain([_TEXT], repeat(_UNCERTAIN))
        case syntax.Call("lookup"):
            return chain([ListType(wanted), STRING], repeat(wanted))
        case syntax.Call("format" | "formatlist"):  # whose numeric verbs read a string as a number
            return repeat(_TEXT)
        case syntax.Call("flatten"):
            return repeat(_TEXT if (item := _part_type(wanted, 0)) is STRING else item)
        case syntax.Call(name) if name in _SAME_AS_RESULT:
            return repeat(wanted)
        case syntax.Call(name):
            declared = (parameter_type(name, index) or ANY for index in count())
            return (_UNCERTAIN if each is ANY else each for each in declared)
    return repeat(_UNCERTAIN)


def _only_interpolates(loop: syntax.For) -> bool:
    """Whether the loop does nothing with its items but put them in text."""
    item = syntax.Name(loop.value_name)
    parents = [parent for parent in descendants(loop) if item in children(parent)]
    return all(isinstance(parent, syntax.Template) for parent in parents)


def _part_type(whole: Type, step: str | int) -> Type:
    if isinstance(whole, CollectionType):
        return whole.element
    if isinstance(whole, ObjectType):
        return whole.attributes.get(str(step), ANY)
    if isinstance(whole, TupleType) and isinstance(step, int) and step < len(whole.elements):
        return whole.elements[step]
    return whole if whole in (_TEXT, _UNCERTAIN) else ANY


def _spellings(value: Value) -> Iterator[str]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _spellings(item)
    elif isinstance(value, SpelledNumber):
        yield value.spelling


def _spelled_out(value: Value, wanted: Type) -> Value:
    if isinstance(value, list):
        return [_spelled_out(item, _part_type(wanted, index)) for index, item in enumerate(value)]
    if isinstance(value, dict):
        return {key: _spelled_out(item, _part_type(wanted, key)) for key, item in value.items()}
    return value.spelling if isinstance(value, SpelledNumber) and wanted in (STRING, _TEXT) else value


def _without_spelling(value: Value) -> Value:
    if isinstance(value, list):
        return [_without_spelling(item) for item in value]
    if isinstance(value, dict):
        return {key: _without_spelling(item) for key, item in value.items()}
    return Decimal(str(value)) if isinstance(value, SpelledNumber) else value
