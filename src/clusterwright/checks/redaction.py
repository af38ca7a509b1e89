"""Keeps secret values out of the words of diagnostics, which end up in CI logs and pull requests."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from clusterwright.blueprint.tree import Node
from clusterwright.diagnostics import Diagnostic
from clusterwright.hcl.convert import show, to_string
from clusterwright.hcl.evaluate import evaluate
from clusterwright.hcl.syntax import HclError
from clusterwright.hcl.values import Value, go_quote
from clusterwright.preview.preview import Preview
from clusterwright.preview.secrets import HIDDEN, Name, declared_secrets, secrets_of

_Line = tuple[str, int]
# A shorter secret may be an everyday word, such as a database's user, so it is hidden only in what is said about it.
_SHORTEST_DISTINCTIVE = 8


def without_secret_values(preview: Preview, diagnostics: Sequence[Diagnostic]) -> list[Diagnostic]:
    if not diagnostics or not (spellings := {each for text in _secret_texts(preview) for each in _spellings(text)}):
        return list(diagnostics)
    lines: set[_Line] | None = None
    shown = []
    for found in diagnostics:
        words = f"{found.message}\n{found.hint}".lower()
        if quoted := [each for each in spellings if each.lower() in words]:
            lines = lines or {line for name in secrets_of(preview) for line in _lines_of(preview, name)}
            if lines.isdisjoint((at.document.name, at.line) for at in (found.span, *(r.span for r in found.related))):
                quoted = [each for each in quoted if len(each) >= _SHORTEST_DISTINCTIVE]
        shown.append(_hiding(found, quoted) if quoted else found)
    return shown


def _hiding(found: Diagnostic, texts: list[str]) -> Diagnostic:
    choices = (
        re.escape(text) if len(text) >= _SHORTEST_DISTINCTIVE else rf"(?<![\w-]){re.escape(text)}(?![\w-])"
        for text in sorted(texts, key=len, reverse=True)
    )
    pattern = re.compile("|".join(choices), re.IGNORECASE)
    return replace(found, message=pattern.sub(HIDDEN, found.message), hint=pattern.sub(HIDDEN, found.hint))


def _spellings(text: str) -> Iterator[str]:
    """As messages give it: plain, on one line, escaped, or cut short."""
    return filter(str.strip, (text, " ".join(text.split()), go_quote(text)[1:-1], show(text)[1:-1]))


def _secret_texts(preview: Preview) -> Iterator[str]:
    names, parts = declared_secrets(preview)
    for name in names:
        if name[0] == "var":
            yield from _texts([preview.expansion.values.get(name[1])])
        elif name[0] == "input" and (frame := preview.wiring.frames.get(name[1])):
            if name[2] in frame.program.variables:
                yield from _texts([frame.given(name[2]), frame.before_validation(name[2])])
            else:
                yield from _texts([preview.expansion.instances[name[1]].settings[name[2]].value])
    for _, part in parts:
        try:
            yield from _texts([evaluate(part, preview.expansion.scope)])
        except HclError:
            continue


def _texts(values: Iterable[Value]) -> Iterator[str]:
    for value in values:
        if isinstance(value, list | dict):
            yield from _texts(value.values() if isinstance(value, dict) else value)
        elif isinstance(value, str | int | Decimal) and not isinstance(value, bool):
            yield to_string(value)


def _lines_of(preview: Preview, name: Name) -> Iterator[_Line]:
    if name[0] == "var" and (entry := preview.expansion.written.variables.get(name[1])):
        yield from _lines(entry.node)
    elif name[0] == "input" and (setting := preview.expansion.instances[name[1]].settings.get(name[2])):
        yield from _lines(setting.node)


def _lines(node: Node) -> Iterator[_Line]:
    yield node.span.document.name, node.span.line
    for item in node.value if isinstance(node.value, list) else node.entries.values():
        yield from _lines(item)
