"""Values that can tell where in the blueprint they were written."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import TYPE_CHECKING

from clusterwright.diagnostics import Diagnostic, Severity, Span
from clusterwright.hcl.convert import Path, to_string
from clusterwright.hcl.values import UNKNOWN, Null, Unknown, Value, is_number
from clusterwright.tuples import NamedTuple

if TYPE_CHECKING:  # only a mistake needs it
    from clusterwright.preview.origins import Origin

_FLAGS = {"true": True, "false": False}


def part_at(value: Value, path: Path) -> Value:
    """None for what is absent."""
    for step in path:
        if isinstance(value, dict):
            value = value.get(step if type(step) is str else str(step))
        elif isinstance(value, list) and isinstance(step, int) and -len(value) <= step < len(value):
            value = value[step]
        else:
            return UNKNOWN if isinstance(value, Unknown) else None
    return value


class Part:
    """A value, or a part of one. Reading is cheap; `origins` and all that needs them is for when a mistake is found."""

    __slots__ = ("_path", "_whence", "value")

    def __init__(
        self,
        value: Value,
        follow: "Callable[[Path], list[Origin]]",
        fallback: Span,
        in_code: Callable[[Path], Span | None] | None = None,
    ) -> None:
        self.value = value
        self._whence = follow, fallback, in_code
        self._path: Path = ()

    def at(self, *path: str | int) -> "Part":
        """Null if it is absent, and unknown inside an unknown."""
        part = object.__new__(Part)
        part.value, part._whence, part._path = part_at(self.value, path), self._whence, self._path + path
        return part

    __getitem__ = at

    def __iter__(self) -> "Iterator[Part]":
        """The items of a list, such as the nested blocks of one kind. Nothing, if they are unknown."""
        return map(self.at, range(len(self.value))) if isinstance(self.value, list) else iter(())

    @property
    def fallback(self) -> Span:
        """The id of the module that holds it."""
        return self._whence[1]

    def entries(self) -> "dict[str, Part]":
        return {key: self[key] for key in self.value} if isinstance(self.value, dict) else {}

    @property
    def is_unknown(self) -> bool:
        return isinstance(self.value, Unknown)

    @property
    def is_null(self) -> bool:
        return self.value is None or type(self.value) is Null

    @property
    def text(self) -> str | None:
        value = self.value
        if value is None or type(value) is str:
            return value
        return to_string(value) if isinstance(value, (int, Decimal)) else None

    @property
    def last_name(self) -> str:
        """Of a link or a path."""
        return (self.text or "").rpartition("/")[2]

    @property
    def number(self) -> int | Decimal | None:
        if isinstance(self.value, str) and self.value.isascii() and self.value.isdigit() and len(self.value) < 20:
            return int(self.value)
        return self.value if is_number(self.value) else None

    @property
    def flag(self) -> bool | None:
        return self.value if type(self.value) is bool else _FLAGS.get(self.text or "")

    def origins(self) -> "list[Origin]":
        """Nearest first, so the first of the kind `wiring` is where it enters its module."""
        return self._whence[0](self._path)

    @property
    def span(self) -> Span:
        """The text to edit."""
        return next((origin.span for origin in self._ranked()), None) or self.code_span

    @property
    def key_span(self) -> Span:
        return next((origin.key for origin in self._ranked()), None) or self.code_span

    @property
    def code_span(self) -> Span:
        """For what the blueprint has no part in: its argument, if the module is the user's to edit, else the id."""
        _, fallback, in_code = self._whence
        return (in_code and in_code(self._path)) or fallback

    def _ranked(self, message: str = "") -> "list[Origin]":
        from clusterwright.preview.origins import ranked

        return ranked(self.origins(), message)


class Resource(NamedTuple):
    """One copy of a resource, a data source or a fact."""

    type: str
    name: str
    module_id: str
    arguments: Part  # each kind of nested block is a list of objects
    stands_for: int  # more than 1 if a high count's other copies are left out

    def __call__(self, *path: str | int) -> Part:
        """As `arguments.at`, less a call: checks ask for some fifty parts of each module."""
        whole, part = self.arguments, object.__new__(Part)
        part.value, part._whence, part._path = part_at(whole.value, path), whole._whence, whole._path + path
        return part


def blame(code: str, message: str, hint: str, *parts: Part, severity: Severity = "error") -> Diagnostic:
    """Points at the first part that a module's settings give, else that a variable gives. The others are related."""
    from clusterwright.preview.origins import others

    found = (part._ranked(message) for part in parts)
    best = [min(origins, key=lambda each: (not each.is_written, not each.direct)) for origins in found if origins]
    best.sort(key=lambda origin: (not origin.is_written, not origin.direct, origin.kind == "variable"))
    return Diagnostic(code, message, best[0].span if best else parts[0].code_span, hint, severity, others(best))
