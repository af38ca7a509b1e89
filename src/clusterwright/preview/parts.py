"""Values that can tell where in the blueprint they were written."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import NamedTuple

from clusterwright.diagnostics import Diagnostic, Severity, Span
from clusterwright.hcl.convert import Path, to_string
from clusterwright.hcl.values import Unknown, Value, is_null, is_number
from clusterwright.preview.origins import Origin, others, ranked
from clusterwright.preview.tracing import part_at


class Part:
    """A value, or a part of one. Reading is cheap; `origins` and all that needs them is for when a mistake is found."""

    __slots__ = ("_follow", "_in_code", "_path", "fallback", "value")

    def __init__(
        self,
        value: Value,
        follow: Callable[[Path], list[Origin]],
        fallback: Span,
        in_code: Callable[[Path], Span | None] | None = None,
        path: Path = (),
    ) -> None:
        self.value = value
        self.fallback = fallback  # the id of the module that holds it
        self._follow = follow
        self._in_code = in_code
        self._path = path

    def __getitem__(self, step: str | int) -> Part:
        """Null if it is absent, and unknown inside an unknown."""
        return Part(part_at(self.value, (step,)), self._follow, self.fallback, self._in_code, (*self._path, step))

    def __iter__(self) -> Iterator[Part]:
        """The items of a list, such as the nested blocks of one kind. Nothing, if they are unknown."""
        return (self[index] for index in range(len(self.value) if isinstance(self.value, list) else 0))

    def entries(self) -> dict[str, Part]:
        return {key: self[key] for key in self.value} if isinstance(self.value, dict) else {}

    @property
    def is_unknown(self) -> bool:
        return isinstance(self.value, Unknown)

    @property
    def is_null(self) -> bool:
        return is_null(self.value)

    @property
    def text(self) -> str | None:
        return to_string(self.value) if isinstance(self.value, str | int | Decimal) else None

    @property
    def number(self) -> int | Decimal | None:
        if isinstance(self.value, str) and self.value.isascii() and self.value.isdigit() and len(self.value) < 20:
            return int(self.value)
        return self.value if is_number(self.value) else None

    @property
    def flag(self) -> bool | None:
        return {"true": True, "false": False}.get(self.text or "")

    def origins(self) -> list[Origin]:
        """Nearest first, so the first of the kind `wiring` is where it enters its module."""
        return self._follow(self._path)

    @property
    def span(self) -> Span:
        """The text to edit."""
        return next((origin.span for origin in ranked(self.origins())), None) or self.code_span

    @property
    def key_span(self) -> Span:
        return next((origin.key for origin in ranked(self.origins())), None) or self.code_span

    @property
    def code_span(self) -> Span:
        """For what the blueprint has no part in: its argument, if the module is the user's to edit, else the id."""
        return (self._in_code and self._in_code(self._path)) or self.fallback


class Resource(NamedTuple):
    """One copy of a resource, a data source or a fact."""

    type: str
    name: str
    module_id: str
    arguments: Part  # each kind of nested block is a list of objects
    stands_for: int  # more than 1 if a high count's other copies are left out

    def __call__(self, *path: str | int) -> Part:
        part = self.arguments
        for step in path:
            part = part[step]
        return part


def blame(code: str, message: str, hint: str, *parts: Part, severity: Severity = "error") -> Diagnostic:
    """Points at the first part that a module's settings give, else that a variable gives. The others are related."""
    found = (ranked(part.origins(), message) for part in parts)
    best = [min(origins, key=lambda each: (not each.is_written, not each.direct)) for origins in found if origins]
    best.sort(key=lambda origin: (not origin.is_written, not origin.direct, origin.kind == "variable"))
    return Diagnostic(code, message, best[0].span if best else parts[0].code_span, hint, severity, others(best))
