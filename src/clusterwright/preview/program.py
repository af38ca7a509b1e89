"""One directory of a module, as its files declare it."""

from collections.abc import Mapping, Sequence

from clusterwright.hcl.syntax import Expr
from clusterwright.hcl.types import Type
from clusterwright.preview.layout import Address
from clusterwright.tuples import NamedTuple


class Place(NamedTuple):
    file: str
    line: int
    column: int


class Formula:
    def __init__(self, expr: Expr, needs: tuple[Address, ...], place: Place, number: int) -> None:
        self.expr, self.needs, self.place = expr, needs, place
        self.number = number  # in its program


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


class Block(NamedTuple):
    """A resource, a data source, a fact or a call. Each kind of nested block is an argument: a list of objects."""

    arguments: Mapping[str, Formula]
    number: Formula | None  # its `count`
    for_each: Formula | None
    depends_on: Formula | None
    preconditions: tuple[Condition, ...]
    source: str  # of a call by relative path
    place: Place
    aliased: bool  # whether it names a provider's alias


class Flaw(NamedTuple):
    """A mistake in the code itself, whatever it is given."""

    message: str
    hint: str
    place: Place


class Program(NamedTuple):
    variables: Mapping[str, Variable]
    locals: Mapping[str, Formula]
    outputs: Mapping[str, Output]
    blocks: Mapping[Address, Block]
    assertions: tuple[Condition, ...]  # of `check` blocks
    formulas: Sequence[Formula]
    messages: Mapping[int, Formula | None]  # of each condition, by the number of its test
    flaws: tuple[Flaw, ...]
    configures_google: bool  # whether it has a provider of its own in place of the group's
    whole: bool  # False if there are resources that only Terraform can read
