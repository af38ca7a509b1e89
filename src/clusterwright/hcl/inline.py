"""Write an expression on one line, spaced as `terraform fmt` spaces it."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal

from clusterwright.hcl.lexer import is_identifier
from clusterwright.hcl.numbers import format_number, is_infinite
from clusterwright.hcl.syntax import (
    PRECEDENCE,
    Binary,
    Call,
    Conditional,
    Expr,
    For,
    GetAttr,
    Index,
    Literal,
    Name,
    ObjectExpr,
    Parens,
    Splat,
    SplatItem,
    Template,
    TemplateFor,
    TemplateIf,
    TupleExpr,
    Unary,
)

_UNARY, _TERM = 7, 8
_RESERVED_KEYS = frozenset(("for", "if", "in", "null", "true", "false"))
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"}
_NEEDS_A_LOOK = re.compile(r"[^ !#-\[\]-~]")


def format_expression(expr: Expr) -> str:
    if type(expr) is Name:  # these three are most of any code, and `match` is slow
        return expr.name
    if type(expr) is Literal:
        return _literal(expr.value)
    if type(expr) is GetAttr:
        if type(expr.source) is Name and expr.name.isidentifier():
            return f"{expr.source.name}.{expr.name}"
        if not is_identifier(expr.name):
            return f"{_source(expr.source, dot=False)}[{quote(expr.name)}]"
        return f"{_source(expr.source, dot=True)}.{expr.name}"
    match expr:
        case Call():
            return f"{expr.name}({', '.join(map(format_expression, expr.arguments))}{'...' * expr.expand_last})"
        case TupleExpr():
            return f"[{not_a_loop([format_expression(item) for item in expr.items], ', ')}]"
        case ObjectExpr(items):
            inner = ", ".join([f"{format_key(key)} = {format_expression(value)}" for key, value in items])
            return f"{{ {inner} }}" if items else "{}"
        case Template():
            return f'"{template_text(expr.parts, _escape)}"'
        case TemplateIf() | TemplateFor():
            return f'"{template_text((expr,), _escape)}"'
        case Index(source, key):
            return f"{_source(source, dot=False)}[{format_expression(key)}]"
        case Parens(inner_expr):
            return f"({format_expression(inner_expr)})"
        case Unary(operator, operand):
            return operator + _operand(operand, _UNARY if operator == "!" else _TERM)
        case Binary(operator, left, right):
            return f"{_operand(left, PRECEDENCE[operator])} {operator} {_operand(right, PRECEDENCE[operator] + 1)}"
        case Conditional(condition, if_true, if_false):
            return f"{_operand(condition, 1)} ? {format_expression(if_true)} : {format_expression(if_false)}"
        case Splat(source, each, legacy):
            if legacy:
                return f"{_source(source, dot=True)}.*{_legacy_steps(each)}"
            return f"{_source(source, dot=False)}[*]{format_expression(each)}"
        case For():
            inner = " ".join(for_clauses(expr))
            return f"[{inner}]" if expr.key is None else f"{{ {inner} }}"
    assert isinstance(expr, SplatItem), expr
    return ""


def quote(text: str) -> str:
    return f'"{_escape(text)}"'


def format_key(key: Expr) -> str:
    if isinstance(key, Literal) and isinstance(key.value, str):
        return key.value if is_identifier(key.value) and key.value not in _RESERVED_KEYS else quote(key.value)
    return format_expression(key) if isinstance(key, (Template, Parens)) else f"({format_expression(key)})"


def not_a_loop(items: list[str], separator: str) -> str:
    """Join a tuple's items. One that starts with the name `for` would read as a loop."""
    if items and items[0].startswith("for") and re.match(r"for(?![\w-])", items[0]):
        items = [f"({items[0]})", *items[1:]]
    return separator.join(items)


def for_clauses(expr: For) -> list[str]:
    result = format_expression(expr.value)
    if expr.key is not None:
        dots = "..." if expr.grouped else ""
        value = f"({result})" if result.startswith("-") else result
        result = f"{format_expression(expr.key)} => {value}{dots}"
    clauses = [f"{_for_head(expr)} :", result]
    if expr.condition is not None:
        clauses.append(_after_word("if", expr.condition))
    return clauses


def _for_head(expr: For | TemplateFor) -> str:
    names = expr.value_name if expr.key_name is None else f"{expr.key_name}, {expr.value_name}"
    return f"for {names} {_after_word('in', expr.collection)}"


def _after_word(word: str, expr: Expr) -> str:
    """`terraform fmt` spaces a keyword as it would a name: `if(a)`, `if[a][0]`, and `if - a` for a negation."""
    text = format_expression(expr)
    if text.startswith("-"):
        return f"{word}({text})"
    return word + text if text.startswith("(" if word == "in" else ("(", "[")) else f"{word} {text}"


def _sequence(sigil: str, code: str) -> str:
    """`${code}` or `%{code}`, with a space between two braces."""
    if code.startswith("-"):  # which `terraform fmt` would take for a subtraction
        code = f"({code})"
    return f"{sigil}{{{' ' * code.startswith('{')}{code}{' ' * code.endswith('}')}}}"


def _literal(value: bool | int | Decimal | str | None) -> str:
    if isinstance(value, str):
        return quote(value)
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    if is_infinite(value):
        return "(1 / 0)" if value > 0 else "(-1 / 0)"
    return format_number(value)


def _operand(expr: Expr, needed: int) -> str:
    text = format_expression(expr)
    if isinstance(expr, Binary):
        precedence = PRECEDENCE[expr.operator]
    elif isinstance(expr, Conditional):
        precedence = 0
    else:
        precedence = _UNARY if text.startswith(("-", "!")) else _TERM
    return f"({text})" if precedence < needed else text


def _source(expr: Expr, *, dot: bool) -> str:
    """What stands before `.name` or `[key]`. An open splat or a number would swallow that."""
    if type(expr) is Name or type(expr) is GetAttr:
        return format_expression(expr)
    is_open_splat = isinstance(expr, Splat) and (dot or not expr.legacy)
    is_number = (
        isinstance(expr, Literal) and isinstance(expr.value, (int, Decimal)) and not isinstance(expr.value, bool)
    )
    text = f"({format_expression(expr)})" if is_open_splat or is_number else _operand(expr, _TERM)
    return text + " " if not dot and text.endswith(('"', "*")) else text  # as `terraform fmt` has it


def _legacy_steps(each: Expr) -> str:
    if isinstance(each, GetAttr):
        return f"{_legacy_steps(each.source)}.{each.name}"
    if isinstance(each, Index):
        gap = " " if isinstance(each.source, Index) else ""  # `.0.1` would read as one number
        return f"{_legacy_steps(each.source)}{gap}.{format_expression(each.key)}"
    return ""


def escape_sigils(text: str) -> str:
    return text.replace("${", "$${").replace("%{", "%%{")


def _escape(text: str) -> str:
    return escape_sigils(_NEEDS_A_LOOK.sub(_escape_character, text))


def _escape_character(match: re.Match[str]) -> str:
    character = match[0]
    if character in _ESCAPES:
        return _ESCAPES[character]
    if character.isprintable():
        return character
    return f"\\u{ord(character):04x}" if ord(character) <= 0xFFFF else f"\\U{ord(character):08x}"


def template_text(parts: tuple[str | Expr, ...], escape: Callable[[str], str]) -> str:
    """What goes between a template's quotes."""
    pieces: list[tuple[bool, str]] = []
    _flatten_template(parts, pieces)
    runs: list[tuple[bool, str]] = []
    for is_text, text in pieces:
        if is_text and runs and runs[-1][0]:
            text = runs.pop()[1] + text
        runs.append((is_text, text))
    written = []
    for position, (is_text, text) in enumerate(runs, 1):
        if not is_text:
            written.append(text)
        elif position < len(runs) and text.endswith(sigil := runs[position][1][0]):
            # Directly before `${`, a `$` would turn it into text; so would a `%` before `%{`.
            kept = text.rstrip(sigil)
            written.append(f'{escape(kept)}${{"{text[len(kept) :]}"}}')
        else:
            written.append(escape(text))
    if len(parts) > 1 and len(pieces) == 1 and not pieces[0][0]:
        written.append('${""}')  # alone, the interpolation would keep its own type
    return "".join(written)


def _flatten_template(parts: Iterable[str | Expr], pieces: list[tuple[bool, str]]) -> None:
    for part in parts:
        if isinstance(part, str):
            if part:
                pieces.append((True, part))
        elif isinstance(part, TemplateIf):
            pieces.append((False, _sequence("%", _after_word("if", part.condition))))
            _flatten_template(part.if_true, pieces)
            if part.if_false:
                pieces.append((False, "%{else}"))
                _flatten_template(part.if_false, pieces)
            pieces.append((False, "%{endif}"))
        elif isinstance(part, TemplateFor):
            pieces.append((False, _sequence("%", _for_head(part))))
            _flatten_template(part.parts, pieces)
            pieces.append((False, "%{endfor}"))
        else:
            pieces.append((False, _sequence("$", format_expression(part))))
