"""Reads a module's declarations from its blocks."""

from collections.abc import Iterator, Mapping

from clusterwright.hcl.printer import format_expression
from clusterwright.hcl.syntax import Call, Expr, GetAttr, HclError, Index, Literal, Name, ObjectExpr
from clusterwright.hcl.types import parse_type
from clusterwright.modules.blocks import RESOURCES, Argument, Declared, read_blocks
from clusterwright.modules.declarations import Declarations
from clusterwright.modules.files import METADATA_FILE
from clusterwright.modules.metadata import read_metadata
from clusterwright.modules.module import Input, Kind, Metadata, Output

RELATIVE = ("./", "../")


def read_declarations(files: Mapping[str, bytes], kind: Kind, label: str) -> Declarations:
    prefix = f"{label.rstrip('/')}/"
    blocks = read_blocks(files, kind, prefix)
    sources = [module_source(block) for block in blocks if block.type == "module"]
    return Declarations(
        inputs={block.labels[0]: _input(block) for block in blocks if block.type == "variable"},
        outputs={block.labels[0]: _output(block) for block in blocks if block.type == "output"},
        metadata=read_metadata(files[METADATA_FILE], prefix + METADATA_FILE) if METADATA_FILE in files else Metadata(),
        providers=tuple(sorted({name for block in blocks for name in _providers(block)} - {"terraform"})),
        relative_calls=tuple(sorted({source for source in sources if source.startswith(RELATIVE)})),
        calls_remote=any(not source.startswith(RELATIVE) for source in sources),
    )


def _input(block: Declared) -> Input:
    default = block.arguments.get("default")
    return Input(
        type=type_text(block),
        required=default is None,
        description=_constant(block, "description"),
        default=format_expression(default.expression) if default else None,
    )


def _output(block: Declared) -> Output:
    return Output(_constant(block, "description"), sensitive=_constant(block, "sensitive") == "true")


def type_text(block: Declared) -> str:
    argument = block.arguments.get("type")
    if argument is None:
        return "any"
    expression = argument.expression
    if expression in (Name("list"), Name("map")):  # Terraform still accepts these two without an element type
        expression = Call(format_expression(expression), (Name("any"),))
    try:
        parse_type(expression)
    except HclError as error:
        raise argument.error(f"the type of {block} is invalid: {error.message}", error) from None
    return format_expression(expression)


def _constant(block: Declared, name: str) -> str:
    """The argument's value as text, or "" if it is not set."""
    argument = block.arguments.get(name)
    if argument is None:
        return ""
    try:
        value = _value(argument.expression)
    except HclError as error:
        raise argument.error(f"`{name}` of {block} must be a constant: {error.message}") from None
    if isinstance(value, bool):
        return str(value).lower()
    return value.strip() if isinstance(value, str) else ""


def _value(expression: Expr) -> object:
    if isinstance(expression, Literal):  # nearly always, which saves loading the evaluator
        return expression.value
    from clusterwright.hcl.evaluate import Scope, evaluate

    return evaluate(expression, Scope({}))


def module_source(block: Declared) -> str:
    """Empty if it is computed, as OpenTofu allows."""
    argument = block.arguments.get("source")
    if argument is None:
        raise block.file.error(f"{block} has no `source`")
    match argument.expression:
        case Literal(str(source)):
            return source.replace("\\", "/")
    return ""


def _providers(block: Declared) -> Iterator[str]:
    if block.type == "required_providers":
        yield from block.arguments
    elif block.type == "provider":
        yield block.labels[0]
    elif block.type in RESOURCES:
        chosen = block.arguments.get("provider")
        yield _provider_name(chosen, chosen.expression) if chosen else block.labels[0].partition("_")[0]
    elif block.type == "module" and (passed := block.arguments.get("providers")):
        items = passed.expression.items if isinstance(passed.expression, ObjectExpr) else ()
        yield from (_provider_name(passed, reference) for _, reference in items)


def _provider_name(argument: Argument, reference: Expr) -> str:
    match reference:
        case GetAttr(source) | Index(source):
            return _provider_name(argument, source)
        case Name(name) | Literal(str(name)):
            return name.partition(".")[0]
    raise argument.error("a provider is written as NAME or NAME.ALIAS")
