"""From an offset in a scalar's value to its place in the file.

Folding and indentation only change white space, so the n-th visible character of the value is the n-th visible
character of the source, once quotes and escapes are read.
"""

import re
from collections.abc import Iterator
from itertools import islice

from clusterwright.blueprint.tree import Node
from clusterwright.diagnostics import Span

_ANCHOR_AND_TAG = r"(?:[&!]\S*\s*)*"
_BLANK_ESCAPE = r"\\(?:[ntrvfNLP_\s]|$|(?:x|u00)(?:0[9a-dA-D]|20))"
_VISIBLE = {"'": r"(''|\S)", '"': _BLANK_ESCAPE + r"|(\\x..|\\u.{4}|\\U.{8}|\\.|\S)"}


def span_within(node: Node, start: int, end: int) -> Span:
    """Where `start:end` of the node's text stands; cut short if it runs over a line."""
    if node.written is None:
        return node.span
    text = node.written.text
    first = min(_count_visible(text[:start]), max(0, _count_visible(text) - 1))
    places = list(islice(_places(node, node.written.style), first, first + max(1, _count_visible(text[start:end]))))
    if not places:
        return node.span
    line, column, _ = places[0]
    last = max(stop for on_line, _, stop in places if on_line == line)
    return Span(node.span.document, line, column + 1, last - column)


def span_of_character(node: Node, offset: int) -> Span:
    """As `span_within`, for a character that may be blank."""
    following = span_within(node, offset, offset + 1)
    character = node.written.text[offset] if node.written else ""
    line = "".join(following.document.lines[following.line - 1 : following.line])
    column = line.rfind(character, 0, following.column) + 1 if character.isspace() else 0
    return following._replace(column=column, length=1) if column else following


def _count_visible(text: str) -> int:
    return sum(map(len, text.split()))


def _places(node: Node, style: str) -> Iterator[tuple[int, int, int]]:
    pattern = re.compile(_VISIBLE.get(style, r"(\S)"))
    column, started = node.span.column - 1, False
    lines = node.span.document.lines
    for number in range(node.span.line, len(lines) + 1):
        line = lines[number - 1]
        indent = len(line) - len(line[column:].lstrip())
        if not started and (properties := re.compile(_ANCHOR_AND_TAG).match(line, indent)):
            column = properties.end()
            started = line[column : column + 1] not in ("", "#")
            column = column + len(style) if started and style not in ("|", ">") else len(line)
        yield from ((number, *found.span(1)) for found in pattern.finditer(line, column) if found[1])
        column = 0
