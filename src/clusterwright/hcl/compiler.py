"""From a syntax tree to code: steps with their operands bound. Unlike closures, these can be pickled."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from operator import itemgetter
from typing import Any

from clusterwright.hcl import syntax
from clusterwright.hcl.context import Code, Extent, Memory
from clusterwright.hcl.functions.calling import Site, count_error, site_of
from clusterwright.hcl.functions.registry import SPECIAL_ARITIES
from clusterwright.hcl.steps import calls, loops, operators, structures
from clusterwright.hcl.syntax import Expr, HclError
from clusterwright.hcl.types import ANY, BOOL, NUMBER, STRING, Type
from clusterwright.hcl.unicode import composed
from clusterwright.hcl.values import UNKNOWN, Value
from clusterwright.hcl.walk import calls as calls_in

SPLAT_ITEM = "*"  # no expression can spell this name
_STEPS_PER_CALL = 3
_NOWHERE = (0, 0)
_MAY_BE_LARGE = (syntax.Call, syntax.TupleExpr, syntax.ObjectExpr, syntax.For, syntax.Conditional)

Slots = Mapping[str, int]


class Compiler:
    """Adds the slots that its code needs to `memory`.

    Code that is `trusted` is known not to multiply its data, so it does not pay for each collection that it builds.
    It is also kept small, to be loaded at each run: its errors have no position, and equal parts are made once.
    """

    def __init__(self, memory: Memory, *, trusted: bool = False) -> None:
        self._memory = memory
        self._trusted = trusted
        self._steps = 0
        self._loops = 0
        self._readers: dict[int, Code] = {}
        self._constants: dict[Code, Value] = {}
        self._scalars: dict[tuple[type, object], Code] = {}
        self._made: dict[object, Any] = {}

    def compile(self, expr: Expr, names: Slots) -> tuple[Code, int]:
        """The code, and the steps that the caller must pay for it. A loop pays for its own rounds."""
        self._steps = 0
        return self._code(expr, names), self._steps

    def new_slot(self, value: Value = UNKNOWN) -> int:
        self._memory.append(value)
        return len(self._memory) - 1

    def _code(self, expr: Expr, names: Slots) -> Code:
        self._steps += 1
        code = _RULES[type(expr)](self, expr, names)
        if self._trusted or not isinstance(expr, _MAY_BE_LARGE):
            return code
        return self._step(structures.paid_for, code, self._extent(expr))

    def _step(self, step: Callable[..., object], *operands: object) -> Code:
        if not self._trusted:
            return partial(step, *operands)
        shared = tuple(map(self._shared, operands))
        code: Code = self._made.setdefault((step, *map(id, shared)), partial(step, *shared))
        return code

    def _shared(self, operand: object) -> object:
        if type(operand) is not tuple:
            return self._made.setdefault(operand, operand) if type(operand) is str else operand
        shared = tuple(map(self._shared, operand))
        return self._made.setdefault(tuple(map(id, shared)), shared)

    def _extent(self, expr: Expr) -> Extent:
        return _NOWHERE if self._trusted else (expr.start, expr.end)

    def _site(self, call: syntax.Call) -> Site:
        return (call.name, _NOWHERE, (_NOWHERE,)) if self._trusted else site_of(call)

    def _read(self, slot: int) -> Code:
        if slot not in self._readers:
            self._readers[slot] = itemgetter(slot)
        return self._readers[slot]

    def _constant(self, value: Value) -> Code:
        reader = self._read(self.new_slot(value))
        self._constants[reader] = value
        return reader

    def _scalar(self, value: Value) -> Code:
        key = type(value), value if isinstance(value, (str, int)) else id(value)
        if key not in self._scalars:
            self._scalars[key] = self._constant(composed(value) if isinstance(value, str) else value)
        return self._scalars[key]

    def _literal(self, expr: syntax.Literal, names: Slots) -> Code:
        return self._scalar(expr.value)

    def _name(self, expr: syntax.Name, names: Slots) -> Code:
        if expr.name in names:
            return self._read(names[expr.name])
        return self._step(operators.undefined, expr.name, tuple(names), self._extent(expr))

    def _parens(self, expr: syntax.Parens, names: Slots) -> Code:
        return self._code(expr.inner, names)

    def _attribute(self, expr: syntax.GetAttr, names: Slots) -> Code:
        return self._step(operators.attribute, self._code(expr.source, names), expr.name, self._extent(expr))

    def _index(self, expr: syntax.Index, names: Slots) -> Code:
        return self._step(
            operators.item, self._code(expr.source, names), self._code(expr.key, names), self._extent(expr)
        )

    def _unary(self, expr: syntax.Unary, names: Slots) -> Code:
        step = operators.opposite if expr.operator == "!" else operators.negative
        return self._step(step, self._code(expr.operand, names), self._extent(expr.operand))

    def _binary(self, expr: syntax.Binary, names: Slots) -> Code:
        left, right, symbol = self._code(expr.left, names), self._code(expr.right, names), expr.operator
        if symbol in ("==", "!="):
            return self._step(operators.equality, left, right, symbol == "==", self._extent(expr))
        extents = self._extent(expr.left), self._extent(expr.right)
        if symbol in ("&&", "||"):
            return self._step(operators.logic, left, right, symbol == "||", extents)
        step = operators.comparison if _evident_type(expr) is BOOL else operators.arithmetic
        return self._step(step, left, right, symbol, extents)

    def _conditional(self, expr: syntax.Conditional, names: Slots) -> Code:
        condition, if_true, if_false = (self._code(e, names) for e in (expr.condition, expr.if_true, expr.if_false))
        kinds = _evident_type(expr.if_true), _evident_type(expr.if_false)
        return self._step(
            operators.choice, condition, if_true, if_false, *kinds, self._extent(expr.condition), self._extent(expr)
        )

    def _tuple(self, expr: syntax.TupleExpr, names: Slots) -> Code:
        items = [self._code(item, names) for item in expr.items]
        if all(item in self._constants for item in items):
            return self._constant([self._constants[item] for item in items])
        return self._step(structures.each_of, tuple(items))

    def _object(self, expr: syntax.ObjectExpr, names: Slots) -> Code:
        pairs = [(self._code(key, names), self._code(item, names)) for key, item in expr.items]
        keys: list[Any] = [self._constants.get(key) for key, _ in pairs]
        if not all(isinstance(key, str) for key in keys):
            return self._step(structures.computed_object, pairs, [self._extent(key) for key, _ in expr.items])
        known = dict(zip(keys, [self._constants.get(item) for _, item in pairs], strict=True))
        repeats = len(known) < len(keys)
        others = [
            (key, item) for key, (_, item) in zip(keys, pairs, strict=True) if repeats or item not in self._constants
        ]
        return self._step(structures.filled_object, known, tuple(others)) if others else self._constant(known)

    def _template(self, expr: syntax.Template, names: Slots) -> Code:
        if len(expr.parts) == 1 and isinstance(expr.parts[0], Expr):
            return self._code(expr.parts[0], names)
        return self._text(expr.parts, expr, names)

    def _text(self, parts: Sequence[str | Expr], whole: Expr, names: Slots) -> Code:
        codes = [self._scalar(part) if isinstance(part, str) else self._code(part, names) for part in parts]
        extents = tuple([self._extent(part) if isinstance(part, Expr) else _NOWHERE for part in parts])
        return self._step(structures.text, tuple(codes), extents, self._extent(whole))

    def _template_if(self, expr: syntax.TemplateIf, names: Slots) -> Code:
        texts = self._text(expr.if_true, expr, names), self._text(expr.if_false, expr, names)
        return self._step(
            structures.either_text, self._code(expr.condition, names), *texts, self._extent(expr.condition)
        )

    def _loop(self, expr: syntax.For | syntax.TemplateFor, names: Slots) -> Code:
        collection, outside = self._code(expr.collection, names), self._steps
        key_slot, item_slot = self.new_slot(), self.new_slot()
        names = {**names, **({expr.key_name: key_slot} if expr.key_name else {}), expr.value_name: item_slot}
        self._loops += 1
        test: loops.Operand | None = None
        body: tuple[object, ...]
        step: Callable[..., Value]
        if isinstance(expr, syntax.TemplateFor):
            step, body = loops.into_text, (self._text(expr.parts, expr, names), self._extent(expr))
        else:
            test = (self._code(expr.condition, names), self._extent(expr.condition)) if expr.condition else None
            step, body = loops.into_list, (self._code(expr.value, names),)
            if expr.key:
                step, body = (
                    loops.into_object,
                    ((self._code(expr.key, names), self._extent(expr.key)), *body, expr.grouped),
                )
        self._loops -= 1
        steps, self._steps = self._steps - outside + 1, outside
        return self._step(step, (collection, self._extent(expr.collection), key_slot, item_slot, test, steps), *body)

    def _splat(self, expr: syntax.Splat, names: Slots) -> Code:
        source, outside, slot = self._code(expr.source, names), self._steps, self.new_slot()
        each = self._code(expr.each, {**names, SPLAT_ITEM: slot})
        steps, self._steps = self._steps - outside, outside
        return self._step(loops.splat, source, slot, each, steps, self._extent(expr))

    def _splat_item(self, expr: syntax.SplatItem, names: Slots) -> Code:
        return self._read(names[SPLAT_ITEM])

    def _call(self, expr: syntax.Call, names: Slots) -> Code:
        self._steps += _STEPS_PER_CALL
        name = expr.name.removeprefix("core::")
        if name in SPECIAL_ARITIES:
            return self._step(calls.strictly, self._special_form(name, expr, names), self._extent(expr))
        codes = tuple([self._code(argument, names) for argument in expr.arguments])
        if self._trusted and not expr.expand_last:
            return self._step(calls.call, name, codes, self._site(expr))
        arguments: Code = self._step(structures.each_of, codes)
        if expr.expand_last:
            arguments = self._step(calls.expanded, arguments, self._extent(expr.arguments[-1]))
        return self._step(
            calls.gathered_call, name, self._step(calls.read, arguments, self._extent(expr)), self._site(expr)
        )

    def _special_form(self, name: str, expr: syntax.Call, names: Slots) -> Code:
        error = count_error(site_of(expr), len(expr.arguments), *SPECIAL_ARITIES[name])
        if expr.expand_last:
            error = HclError(f"the arguments of `{name}` cannot be expanded with `...`", hint="write each one out")
        if error:
            return self._step(calls.refuse, error.message, error.start, error.end, error.hint)
        first = expr.arguments[0]
        if name == "try":
            return self._step(
                calls.first_that_works, [(self._code(e, names), _only_looks_up(e)) for e in expr.arguments]
            )
        if name == "can":
            return self._step(calls.works, self._code(first, names), _only_looks_up(first))
        if name == "convert":
            return self._step(calls.converted, self._code(first, names), expr.arguments[1], self._extent(first))
        # Values carry no marks here, so whether one is sensitive is only known where the argument's text shows it.
        marks = [found for found in calls_in(first) if found.name.removeprefix("core::") == "sensitive"]
        evident = True if marks and marks[0] is first else None if marks or self._loops else False
        return self._step(calls.is_sensitive, self._code(first, names), evident)


_RULES: Mapping[type[Expr], Callable[[Compiler, Any, Slots], Code]] = {
    syntax.Literal: Compiler._literal,
    syntax.Name: Compiler._name,
    syntax.Parens: Compiler._parens,
    syntax.GetAttr: Compiler._attribute,
    syntax.Index: Compiler._index,
    syntax.Unary: Compiler._unary,
    syntax.Binary: Compiler._binary,
    syntax.Conditional: Compiler._conditional,
    syntax.TupleExpr: Compiler._tuple,
    syntax.ObjectExpr: Compiler._object,
    syntax.Template: Compiler._template,
    syntax.TemplateIf: Compiler._template_if,
    syntax.TemplateFor: Compiler._loop,
    syntax.For: Compiler._loop,
    syntax.Splat: Compiler._splat,
    syntax.SplatItem: Compiler._splat_item,
    syntax.Call: Compiler._call,
}


def _only_looks_up(expr: Expr) -> bool:
    while isinstance(expr, (syntax.GetAttr, syntax.Index)):
        expr = expr.source
    return isinstance(expr, syntax.Name)


def _evident_type(expr: Expr) -> Type:
    """The type that an expression has whatever its parts turn out to be."""
    match expr:
        case syntax.Parens(inner) | syntax.Template((Expr() as inner,)):
            return _evident_type(inner)
        case syntax.Literal(str()) | syntax.Template() | syntax.TemplateIf() | syntax.TemplateFor():
            return STRING
        case syntax.Binary(symbol) | syntax.Unary(symbol):
            return NUMBER if symbol in "+-*/%" else BOOL
        case syntax.Literal(bool()):
            return BOOL
    return ANY
