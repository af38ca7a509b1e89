"""The conditions of IAM bindings: comparisons of a resource's name or type, joined by &&, || and !."""

import ast
import re
from collections.abc import Mapping

_OPERATORS = {"&&": " and ", "||": " or ", "!": " not "}
_LIST_PREFIX = "storage.googleapis.com/objectListPrefix"


def holds(expression: str, attributes: Mapping[str, str]) -> bool:
    """False for an expression that is beyond the sandbox. It is parsed as Python, and never run."""
    text = re.sub(r""""[^"]*"|'[^']*'|&&|\|\||!(?!=)""", lambda found: _OPERATORS.get(found[0], found[0]), expression)
    try:
        return _value(ast.parse(f"({text})", mode="eval").body, attributes) is True
    except (SyntaxError, ValueError, KeyError, RecursionError):
        return False


def _value(node: ast.expr, attributes: Mapping[str, str]) -> str | bool:
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.Name("true" | "false" as word):
            return word == "true"
        case ast.Attribute(ast.Name("resource"), name):
            return attributes[name]
        case ast.BoolOp(operator, terms):
            return (all if isinstance(operator, ast.And) else any)(_value(term, attributes) is True for term in terms)
        case ast.UnaryOp(ast.Not(), term):
            return not _value(term, attributes)
        case ast.Compare(left, [ast.Eq() | ast.NotEq() as sign], [right]):
            return (_value(left, attributes) == _value(right, attributes)) == isinstance(sign, ast.Eq)
        case ast.Call(ast.Attribute(ast.Name("api"), "getAttribute"), [ast.Constant(name), ast.Constant(str(default))]):
            return attributes.get("listPrefix", default) if name == _LIST_PREFIX else default
        case ast.Call(ast.Attribute(subject, "startsWith" | "endsWith" as test), [ast.Constant(str(part))]):
            text = str(_value(subject, attributes))
            return text.startswith(part) if test == "startsWith" else text.endswith(part)
    raise ValueError(ast.dump(node))
