"""What compiled code runs in."""

from collections.abc import Callable, Mapping
from typing import Any

from clusterwright.hcl import operations
from clusterwright.hcl.functions.calling import Callees
from clusterwright.hcl.functions.signature import Function, Place
from clusterwright.hcl.limits import MAX_TEMPLATE_DEPTH, Budget, LimitError
from clusterwright.hcl.syntax import Expr, HclError
from clusterwright.hcl.types import ANY, Type
from clusterwright.hcl.unicode import composed
from clusterwright.hcl.values import Unknown, Value
from clusterwright.tuples import NamedTuple

Memory = list[Any]  # the context, then a slot for each name, loop variable and constant
Code = Callable[[Memory], Any]
Extent = tuple[int, int]  # of a part of the expression


class Scope(NamedTuple):
    names: Mapping[str, Value]  # `var`, `module` and so on
    functions: Mapping[str, Function] = {}  # besides, or in place of, Terraform's
    locate: Callable[[str], Place | None] = str  # where a file function's path leads; None if that is not known yet


class Context:
    def __init__(self, scope: Scope, budget: Budget, template_depth: int = 0) -> None:
        self.scope = scope
        self.budget = budget
        self.callees = Callees(scope.functions)
        self.texts: dict[str, str | Unknown] = {}
        self.forgiving = False  # if so, a part that fails is unknown
        self._template_depth = template_depth

    def fail(self, error: HclError, extent: Extent, type: Type = ANY) -> Unknown:
        if self.forgiving and not isinstance(error, LimitError):
            return Unknown(type)
        raise placed(error, extent) from None

    def required(self, value: Value, wanted: Type, extent: Extent) -> Any:
        if type(value) is Unknown and (value.type is wanted or value.type is ANY):
            return Unknown(wanted)
        try:
            return operations.required(value, wanted)
        except HclError as error:
            return self.fail(error, extent, wanted)

    def spend(self, steps: int, extent: Extent) -> None:
        self.budget.left -= steps
        if self.budget.left < 0:
            raise placed(self.budget.exceeded(), extent)

    def new_text(self, text: str, extent: Extent) -> str:
        try:
            self.budget.pay_for_text(text)
        except LimitError as error:
            raise placed(error, extent) from None
        return composed(text)

    def locate(self, path: str) -> Place | None:
        return self.scope.locate(path)

    def render(self, template: Expr, names: Mapping[str, Value]) -> Value:
        """A template's value, where it sees only `names`."""
        from clusterwright.hcl.evaluate import evaluate_in  # which is built on this module

        if self._template_depth == MAX_TEMPLATE_DEPTH:
            raise LimitError(f"templates may call each other at most {MAX_TEMPLATE_DEPTH} deep")
        return evaluate_in(Context(self.scope, self.budget, self._template_depth + 1), template, names)


def placed(error: HclError, extent: Extent) -> HclError:
    if not error.end:
        error.start, error.end = extent
    return error
