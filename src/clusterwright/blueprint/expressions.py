"""`$(...)` and `((...))` in strings: reading them, and writing them back."""

import re
from functools import lru_cache

from clusterwright.blueprint.positions import span_of_character, span_within
from clusterwright.blueprint.tree import Node
from clusterwright.diagnostics import Refused, Report
from clusterwright.hcl.limits import LimitError
from clusterwright.hcl.printer import format_expression
from clusterwright.hcl.syntax import Expr, GetAttr, HclError, Name, Parens, Template
from clusterwright.hcl.walk import Reference, bound_names, references, replace_references

# Stands for an expression that was reported as wrong, so that what depends on it stays quiet.
UNREADABLE = Name("unreadable")
SHELL_HINT = "if this is for the shell, write \\$( so that it stays text"
MOST_EXPRESSIONS_IN_A_VALUE = 10_000

_MOST_MISTAKES_IN_A_VALUE = 100
_OPENING = re.compile(r"(?<!\\)(\\*)\$\(")
_PLAIN_REFERENCE = re.compile(r"(?a)(?!(?:true|false|null)\.)([a-z][\w-]*)\.([a-z]\w*)\)")
_RAW_HINT = "a string inside (( and )) is a Terraform expression; start it with \\(( to keep it as text"


@lru_cache(maxsize=1024)  # equal settings then share their code, which is written out once
def variable(name: str) -> Expr:
    return GetAttr(Name("var"), name)


@lru_cache(maxsize=1024)
def module_output(module_id: str, output: str) -> Expr:
    return GetAttr(GetAttr(Name("module"), module_id), output)


def scan(node: Node, report: Report) -> Node:
    """The same value with each expression parsed, in Terraform's names, and each escape resolved."""
    value = node.value
    if isinstance(value, list):
        return node._replace(value=[scan(item, report) for item in value])
    if isinstance(value, dict):
        return node._replace(value={key: scan(item, report) for key, item in value.items()})
    if not isinstance(value, str) or "(" not in value:
        return node
    if _is_raw(value):
        return Node(_raw(node, value, report), node.span, node.written)
    return Node(_interpolated(node, value, report), node.span, node.written)


def looks_like_expression(text: str) -> bool:
    return "$(" in text or _is_raw(text)


def write_back(value: str | Expr) -> str:
    """The string that `scan` reads as this value."""
    if isinstance(value, Expr):
        return f"(({format_expression(value)}))"
    if _is_escaped_raw(value):  # no escape spells a backslash in this place
        return write_back(Template((value,)))
    if "(" not in value:
        return value
    escaped = _OPENING.sub(lambda found: found[1] * 2 + "\\$(", value)
    return "\\" + escaped if _is_raw(value) else escaped


def _is_raw(text: str) -> bool:
    return text.startswith("((") and text.endswith("))")


def _is_escaped_raw(text: str) -> bool:
    return text.startswith("\\((") and text.endswith("))")


def _raw(node: Node, text: str, report: Report) -> Expr:
    from clusterwright.hcl.parser import parse_expression

    try:
        expr = parse_expression(text, 2, len(text) - 2)
    except HclError as error:
        if not _reported_by_cause(node, text, error, report):
            report.error("expression", error.message, span_within(node, error.start, error.end), _RAW_HINT)
        return UNREADABLE
    for reference in references(expr):
        if len(reference.attributes) < {"var": 1, "module": 2}.get(reference.root, len(text)):
            message = f"`{text[reference.start : reference.end]}` is neither var.NAME nor module.ID.OUTPUT"
            hint = "write var.NAME here, or use $(vars.NAME)" if reference.root == "vars" else _RAW_HINT
            report.error("expression", message, span_within(node, reference.start, reference.end), hint)
            return UNREADABLE
    return expr


def _interpolated(node: Node, text: str, report: Report) -> str | Expr:
    if text.count("$(") - text.count("\\$(") > MOST_EXPRESSIONS_IN_A_VALUE:
        message = f"this value holds more than {MOST_EXPRESSIONS_IN_A_VALUE:,} expressions"
        report.error("limit", message, node.span, "keep the text in a file of its own, and stage that with ghpc_stage")
        raise Refused(report)
    parts: list[str | Expr] = []
    most_reported = len(report) + _MOST_MISTAKES_IN_A_VALUE
    pending, position, line_end = "", int(_is_escaped_raw(text)), -1
    while opening := _OPENING.search(text, position):
        backslashes = len(opening[1])
        pending += text[position : opening.start()] + "\\" * (backslashes // 2)
        position = opening.end()
        if backslashes % 2:
            pending += "$("
            continue
        if line_end < position:
            line_end = newline if (newline := text.find("\n", position)) >= 0 else len(text)
        expr, position = _enclosed(node, text, position, line_end, report)
        if expr is UNREADABLE and len(report) >= most_reported:
            return UNREADABLE
        parts += [pending, expr]
        pending = ""
    if not parts:
        return pending + text[position:]
    parts = [part for part in (*parts, pending + text[position:]) if part != ""]
    if len(parts) == 1:
        return parts[0]
    return Template(
        tuple(part.replace("\r\n", "\n") if isinstance(part, str) else part for part in parts), end=len(text)
    )


def _enclosed(node: Node, text: str, start: int, line_end: int, report: Report) -> tuple[Expr, int]:
    """The expression that starts at `start`, and where the text goes on."""
    if plain := _PLAIN_REFERENCE.match(text, start, line_end):  # as nearly all are; it needs no parser
        source, _ = _in_terraform_names(Reference(plain[1], (), start))
        return GetAttr(source, plain[2], start=start, end=plain.end(2)), plain.end()
    from clusterwright.hcl.parser import parse_enclosed

    try:
        expr, closing = parse_enclosed(text, start, line_end)
    except HclError as error:
        if _reported_by_cause(node, text, error, report):
            return UNREADABLE, _matching_bracket(text, start, line_end)
        end = _matching_bracket(text, start, line_end)
        message = f"`$(` opens a blueprint expression, and this is not one: {error.message}"
        hint = f"an expression closes on its own line; {SHELL_HINT}"
        report.error("expression", message, span_within(node, start - 2, end), hint)
        return UNREADABLE, end
    span = (start - 2, closing + 1)
    if bare := next((found for found in references(expr) if not found.attributes), None):
        message = f"`{bare.root}` alone is neither vars.NAME nor MODULE_ID.OUTPUT"
        hint = "write vars.NAME" if bare.root == "vars" else f"for a variable write vars.{bare.root}; {SHELL_HINT}"
        report.error("expression", message, span_within(node, *span), hint)
    elif taken := bound_names(expr) & {"var", "module"}:
        message = f"Terraform reserves the name `{min(taken)}`, which this `for` uses"
        report.error("expression", message, span_within(node, *span), "choose another name")
    else:
        if isinstance(expr, Parens) and not any(references(expr)):
            message = "this looks like shell arithmetic, but it is worked out as a blueprint expression"
            report.warning("expression", message, span_within(node, *span), SHELL_HINT)
        return replace_references(expr, _in_terraform_names), closing + 1
    return UNREADABLE, closing + 1


def _reported_by_cause(node: Node, text: str, error: HclError, report: Report) -> bool:
    if isinstance(error, LimitError):
        report.error("limit", error.message, span_within(node, error.start, error.start + 1), error.hint)
        raise Refused(report) from None
    from clusterwright.blueprint import pasted

    offset = pasted.in_expression(text, error.start, error.end)
    if offset is not None:
        report.append(pasted.diagnostic(text[offset], span_of_character(node, offset)))
    return offset is not None


def _matching_bracket(text: str, start: int, line_end: int) -> int:
    depth = 1
    for position in range(start, line_end):
        depth += {"(": 1, ")": -1}.get(text[position], 0)
        if not depth:
            return position + 1
    return line_end


def _in_terraform_names(reference: Reference) -> tuple[Expr, int]:
    start, end = reference.start, reference.start + len(reference.root)
    if reference.root == "vars":
        return Name("var", start=start, end=end), 0
    return GetAttr(Name("module", start=start, end=end), reference.root, start=start, end=end), 0
