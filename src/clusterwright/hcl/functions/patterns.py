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

_GROUP_REFERENCE = re.compile(r"\$(?:(\$)|\{(\w+)\}|(\w+))")


@lru_cache(maxsize=256)
def _compiled(pattern: str, index: int) -> Any:
    """Over bytes, since the binding would encode a string again for each match."""
    options = re2.Options()
    options.log_errors = False
    try:
        return re2.compile(pattern.encode(), options)
    except re2.error as error:
        reason = error.args[0].decode(errors="replace")
        hint = "patterns use RE2's syntax, which has no look-ahead and no back-references"
        raise ArgumentError(index, f"this is not a valid pattern: {reason}", hint) from None


def _matches(compiled: Any, data: bytes) -> Iterator[Any]:
    """Unlike Python, Terraform takes no empty match directly after another match."""
    position, previous_end, count = 0, -1, 0
    while position <= len(data) and (match := compiled.search(data, position)):
        start, end = match.span()
        if end > start or start != previous_end:
            check_items(count := count + 1)
            yield match
        position = previous_end = end
        if end == start:
            position += 1
            while position < len(data) and data[position] & 0xC0 == 0x80:  # the rest of a character
                position += 1


def _names(compiled: Any) -> dict[str, int]:
    return {name.decode() if isinstance(name, bytes) else name: at for name, at in compiled.groupindex.items()}


def _result_type(compiled: Any) -> Type:
    names = _names(compiled)
    if not names:
        return TupleType((STRING,) * compiled.groups) if compiled.groups else STRING
    if len(names) < compiled.groups:
        raise ArgumentError(0, "a pattern cannot have both named and unnamed groups", "write (?:...) for the others")
    return ObjectType(dict.fromkeys(names, STRING))


def _result(compiled: Any, match: Any) -> Value:
    def group(number: int) -> Value:
        found: bytes | None = match.group(number)
        return Null(STRING) if found is None else found.decode(errors="replace")

    if names := _names(compiled):
        return {name: group(number) for name, number in names.items()}
    return [group(number + 1) for number in range(compiled.groups)] if compiled.groups else group(0)


@define("regex", STRING, STRING)
def _regex(pattern: str, text: str) -> Value:
    compiled = _compiled(pattern, 0)
    _result_type(compiled)
    match = compiled.search(text.encode())
    if match is None:
        raise ArgumentError(1, f"{show(text)} does not match the pattern")
    return _result(compiled, match)


@define("regexall", STRING, STRING, returns=ListType(ANY))
def _regexall(pattern: str, text: str) -> Value:
    compiled = _compiled(pattern, 0)
    element = _result_type(compiled)
    return ListValue((_result(compiled, match) for match in _matches(compiled, text.encode())), element)


def contains_match(text: str, pattern: str) -> bool:
    """Raises `ArgumentError` if the pattern is not one."""
    return _compiled(pattern, 0).search(text.encode()) is not None


def replace_matches(text: str, pattern: str, replacement: str) -> str:
    """`$1`, `${1}` and `${name}` in the replacement stand for groups, and for nothing if there is no such group."""
    compiled, data = _compiled(pattern, 1), text.encode()
    groups = {str(number): number for number in range(compiled.groups + 1)} | _names(compiled)
    parts: list[bytes | int] = []
    position = 0
    for reference in _GROUP_REFERENCE.finditer(replacement):
        parts.append(replacement[position : reference.start()].encode())
        parts.append(b"$" if reference[1] else groups.get(reference[2] or reference[3], b""))
        position = reference.end()
    parts.append(replacement[position:].encode())
    result, position = bytearray(), 0
    for match in _matches(compiled, data):
        result += data[position : match.start()]
        for part in parts:
            result += part if isinstance(part, bytes) else match.group(part) or b""
            check_text(len(result))
        position = match.end()
    return (result + data[position:]).decode(errors="replace")
