"""One directory of a module, in the form in which it is run."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from clusterwright.hcl.syntax import Expr
from clusterwright.hcl.types import Type

Address = tuple[str, ...]  # as the code names it: ("var", "zone"), ("data", TYPE, NAME), ("module", NAME, OUTPUT)


class Place(NamedTuple):
    file: str
    line: int
    column: int


@dataclass(frozen=True, slots=True, eq=False)
class Formula:
    expr: Expr
    needs: tuple[Address, ...]
    place: Place


class Condition(NamedTuple):
    test: Formula
    message: Formula | None


class Variable(NamedTuple):
    type: Type
    default: Formula | None
    nullable: bool
    validations: tuple[Condition, ...]
    sensitive: bool


class Output(NamedTuple):
    value: Formula | None  # None if only Terraform can read it
    preconditions: tuple[Condition, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Block:
    """A resource, a data source, a fact or a call. Each kind of nested block is an argument: a list of objects."""

    arguments: Mapping[str, Formula]
    count: Formula | None
    for_each: Formula | None
    preconditions: tuple[Condition, ...]
    source: str  # of a call by relative path
    place: Place
    aliased: bool  # whether it names a provider's alias


class Flaw(NamedTuple):
    """A mistake in the code itself, whatever it is given."""

    message: str
    hint: str
    place: Place


@dataclass(frozen=True, slots=True, eq=False)
class Program:
    variables: Mapping[str, Variable]
    locals: Mapping[str, Formula]
    outputs: Mapping[str, Output]
    blocks: Mapping[Address, Block]
    assertions: tuple[Condition, ...]  # of `check` blocks
    flaws: tuple[Flaw, ...]
    configures_google: bool  # whether it has a provider of its own in place of the group's
    whole: bool  # False if there are resources that only Terraform can read
