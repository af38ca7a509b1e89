"""Regular expressions. They are RE2's, as in Terraform, so no pattern takes more than linear time."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import re2  # type: ignore[import-untyped]

from clusterwright.hcl.convert import show
from clusterwright.hcl.functions.signature import ArgumentError, Family
from clusterwright.hcl.limits import check_items, check_text
from clusterwright.hcl.types import ANY, STRING, ListType, ObjectType, TupleType, Type
from clusterwright.hcl.values import ListValue, Null, Value

FUNCTIONS = Family()
define = FUNCTIONS.define

_OPTIONS = re2.Options()
_OPTIONS.log_errors = False


class _Pattern:
    """Over bytes, since the binding would encode a string again for each match."""

    def __init__(self, text: str, index: int) -> None:
        try:
            compiled = re2.compile(text.encode(), _OPTIONS)
        except re2.error as error:
            reason = error.args[0].decode(errors="replace")
            hint = "patterns use RE2's syntax, which has no look-ahead and no back-references"
            raise ArgumentError(index, f"this is not a valid pattern: {reason}", hint) from None
        self.search = compiled.search
        self.groups: int = compiled.groups
        named = compiled.groupindex.items() if self.groups else ()
        self.names: dict[str, int] = {name.decode() if isinstance(name, bytes) else name: at for name, at in named}

    def result_type(self) -> Type:
        if not self.names:
            return TupleType((STRING,) * self.groups) if self.groups else STRING
        if len(self.names) < self.groups:
            hint = "write (?:...) for the others"
            raise ArgumentError(0, "a pattern cannot have both named and unnamed groups", hint)
        return ObjectType(dict.fromkeys(self.names, STRING))

    def result(self, match: Any, data: bytes) -> Value:
        if self.names:
            return {name: _group(match, data, number) for name, number in self.names.items()}
        return [_group(match, data, at + 1) for at in range(self.groups)] if self.groups else _group(match, data, 0)


_compiled = lru_cache(maxsize=512)(_Pattern)


def _group(match: Any, data: bytes, number: int) -> Value:
    start, end = match.span(number)
    return Null(STRING) if start < 0 else data[start:end].decode(errors="replace")


def _matches(compiled: _Pattern, data: bytes) -> Iterator[Any]:
    """Unlike Python, Terraform takes no empty match directly after another match."""
    position, previous_end, count = 0, -1, 0
    while position <= len(data) and (match := compiled.search(data, position)):
        start, end = match.span()
        if end > start or start != previous_end:
            check_items(count := count + 1)
            yield match
        if end == len(data):
            return
        position = previous_end = end
        if end == start:
            position += 1
            while position < len(data) and data[position] & 0xC0 == 0x80:  # the rest of a character
                position += 1


@define("regex", STRING, STRING)
def _regex(pattern: str, text: str) -> Value:
    compiled, data = _compiled(pattern, 0), text.encode()
    if compiled.names:
        compiled.result_type()
    match = compiled.search(data)
    if match is None:
        raise ArgumentError(1, f"{show(text)} does not match the pattern")
    return compiled.result(match, data)


@define("regexall", STRING, STRING, returns=ListType(ANY))
def _regexall(pattern: str, text: str) -> Value:
    compiled, data = _compiled(pattern, 0), text.encode()
    element = compiled.result_type()
    return ListValue([compiled.result(match, data) for match in _matches(compiled, data)], element)


def contains_match(text: str, pattern: str) -> bool:
    """Raises `ArgumentError` if the pattern is not one."""
    return _compiled(pattern, 0).search(text.encode()) is not None


def replace_matches(text: str, pattern: str, replacement: str) -> str:
    """`$1`, `${1}` and `${name}` in the replacement stand for groups, and for nothing if there is no such group."""
    compiled, data = _compiled(pattern, 1), text.encode()
    parts = _parts(compiled, replacement) if "$" in replacement else [replacement.encode()]
    result, position = bytearray(), 0
    for match in _matches(compiled, data):
        start, end = match.span()
        result += data[position:start]
        for part in parts:
            result += part if isinstance(part, bytes) else match.group(part) or b""
            check_text(len(result))
        position = end
    return (result + data[position:]).decode(errors="replace")


def _parts(compiled: _Pattern, replacement: str) -> list[bytes | int]:
    """Texts, and the numbers of groups."""
    groups = {str(number): number for number in range(compiled.groups + 1)} | compiled.names
    parts: list[bytes | int] = []
    position = 0
    for reference in re.finditer(r"\$(?:(\$)|\{(\w+)\}|(\w+))", replacement):
        parts.append(replacement[position : reference.start()].encode())
        parts.append(b"$" if reference[1] else groups.get(reference[2] or reference[3], b""))
        position = reference.end()
    return [*parts, replacement[position:].encode()]
