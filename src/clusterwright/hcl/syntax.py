"""The syntax tree. `start` and `end` are offsets into the parsed text, and take no part in equality."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal

MAX_DEPTH = 100  # of a tree; keeps every recursive pass well inside Python's stack

PRECEDENCE = {
    "||": 1,
    "&&": 2,
    "==": 3, "!=": 3,
    "<": 4, "<=": 4, ">": 4, ">=": 4,
    "+": 5, "-": 5,
    "*": 6, "/": 6, "%": 6,
}  # fmt: skip


class HclError(Exception):
    """Text that does not parse, or an expression that has no value."""

    def __init__(self, message: str, start: int = 0, end: int = 0, hint: str | Callable[[], str] = "") -> None:
        super().__init__(message)
        self.message = message
        self.start = start
        self.end = end
        self._hint = hint

    @property
    def hint(self) -> str:
        """Looking for a near name is slow, and `try` throws most failures away."""
        return self._hint if isinstance(self._hint, str) else self._hint()


@dataclass(frozen=True, slots=True, kw_only=True)
class Expr:
    start: int = field(default=0, compare=False, repr=False)
    end: int = field(default=0, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Literal(Expr):
    """Null, a bool, a number, or a string with nothing to interpolate."""

    value: bool | int | Decimal | str | None


@dataclass(frozen=True, slots=True)
class Template(Expr):
    """A quoted string or heredoc. A `str` part is text with its escapes resolved."""

    parts: tuple[str | Expr, ...]


@dataclass(frozen=True, slots=True)
class Name(Expr):
    name: str


@dataclass(frozen=True, slots=True)
class GetAttr(Expr):
    source: Expr
    name: str


@dataclass(frozen=True, slots=True)
class Index(Expr):
    source: Expr
    key: Expr


@dataclass(frozen=True, slots=True)
class Call(Expr):
    name: str
    arguments: tuple[Expr, ...]
    expand_last: bool = False


@dataclass(frozen=True, slots=True)
class Conditional(Expr):
    condition: Expr
    if_true: Expr
    if_false: Expr


@dataclass(frozen=True, slots=True)
class TupleExpr(Expr):
    items: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class ObjectExpr(Expr):
    """A bare word as a key is a `Literal` string."""

    items: tuple[tuple[Expr, Expr], ...]


@dataclass(frozen=True, slots=True)
class Parens(Expr):
    inner: Expr


@dataclass(frozen=True, slots=True)
class Unary(Expr):
    operator: str
    operand: Expr


@dataclass(frozen=True, slots=True)
class Binary(Expr):
    operator: str
    left: Expr
    right: Expr


@dataclass(frozen=True, slots=True)
class SplatItem(Expr):
    """The element that a splat is looking at."""


@dataclass(frozen=True, slots=True)
class Splat(Expr):
    """`source[*].a[0]`, where `each` is `.a[0]` applied to a `SplatItem`. The legacy form is `source.*.a`."""

    source: Expr
    each: Expr
    legacy: bool = False


@dataclass(frozen=True, slots=True)
class For(Expr):
    """`[for k, v in collection : value if condition]`; with a `key`, `{for ... : key => value}`."""

    key_name: str | None
    value_name: str
    collection: Expr
    key: Expr | None
    value: Expr
    condition: Expr | None = None
    grouped: bool = False


@dataclass(frozen=True, slots=True)
class TemplateIf(Expr):
    """`%{ if }` as a part of a template."""

    condition: Expr
    if_true: tuple[str | Expr, ...]
    if_false: tuple[str | Expr, ...] = ()


@dataclass(frozen=True, slots=True)
class TemplateFor(Expr):
    """`%{ for }` as a part of a template."""

    key_name: str | None
    value_name: str
    collection: Expr
    parts: tuple[str | Expr, ...]


@dataclass(frozen=True, slots=True)
class Attribute:
    name: str
    value: Expr
    start: int = field(default=0, compare=False, repr=False)
    end: int = field(default=0, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Block:
    type: str
    labels: tuple[str, ...]
    body: Body
    start: int = field(default=0, compare=False, repr=False)
    end: int = field(default=0, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class BlankLine:
    """Only written, never parsed."""


Body = tuple[Attribute | Block | BlankLine, ...]
