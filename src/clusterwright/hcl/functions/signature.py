"""How a function is declared, and how it refuses an argument."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Literal, Protocol, TypeVar

from clusterwright.hcl.convert import show
from clusterwright.hcl.limits import Budget
from clusterwright.hcl.numbers import Number, is_whole
from clusterwright.hcl.syntax import Expr
from clusterwright.hcl.types import ANY, Type
from clusterwright.hcl.values import Unknown, Value, describe_type
from clusterwright.tuples import NamedTuple

Run = TypeVar("Run", bound=Callable[..., Value])
Place = str | Path  # of a file


class ArgumentError(Exception):
    def __init__(self, index: int, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.index = index
        self.message = message
        self.hint = hint


# How much of its arguments must be known for a function to run. With less, its result is unknown.
# `outline` is each argument, but not the items in it.
Needs = Literal["all", "outline", "nothing"]


class Context(Protocol):
    budget: Budget
    texts: dict[str, str | Unknown]  # of the files read so far, by path

    def locate(self, path: str) -> Place | None: ...

    def render(self, template: Expr, names: Mapping[str, Value]) -> Value: ...


class Function(NamedTuple):
    """`run` gets its arguments one by one, converted to their parameters' types."""

    run: Callable[..., Value]
    parameters: tuple[Type, ...]
    returns: Type = ANY
    rest: Type | None = None  # of any further arguments
    most_rest: int | None = None
    needs: Needs = "all"
    nullable_from: int | None = None  # the first argument that may be null
    takes_context: bool = False

    @property
    def most(self) -> int | None:
        further = 0 if self.rest is None else self.most_rest
        return None if further is None else len(self.parameters) + further

    def parameter(self, index: int) -> Type | None:
        return self.parameters[index] if index < len(self.parameters) else self.rest

    def takes_null(self, index: int) -> bool:
        return self.nullable_from is not None and index >= self.nullable_from


class Family(dict[str, Function]):
    def define(
        self,
        name: str,
        *parameters: Type,
        returns: Type = ANY,
        rest: Type | None = None,
        most_rest: int | None = None,
        needs: Needs = "all",
        nullable_from: int | None = None,
        takes_context: bool = False,
    ) -> Callable[[Run], Run]:
        def register(run: Run) -> Run:
            self[name] = Function(run, parameters, returns, rest, most_rest, needs, nullable_from, takes_context)
            return run

        return register


def whole(number: Number, index: int, least: int = -(2**63), most: int = 2**63 - 1) -> int:
    if type(number) is int and least <= number <= most:
        return number
    if not is_whole(number):
        raise ArgumentError(index, f"a whole number is required, not {show(number)}")
    if number < least:
        raise ArgumentError(index, f"this must be at least {least}, not {show(number)}")
    if number > most:
        raise ArgumentError(index, f"this must be at most {most}, not {show(number)}")
    return int(number)


def wrong_kind(index: int, wanted: str, value: Value) -> ArgumentError:
    return ArgumentError(index, f"{wanted} is required, not {describe_type(value)}")
