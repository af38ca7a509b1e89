"""What the caller changes in a blueprint: a deployment file, `--vars` and the like."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from pathlib import Path

from clusterwright.blueprint.expressions import UNREADABLE, scan
from clusterwright.blueprint.fields import Fields
from clusterwright.blueprint.model import Backend, Blueprint, Entry, Validator
from clusterwright.blueprint.scalars import resolve
from clusterwright.blueprint.structure import read_backend
from clusterwright.blueprint.tree import Node
from clusterwright.blueprint.yaml_reader import read_file, read_text
from clusterwright.diagnostics import Document, Located, Refused, Report, Span
from clusterwright.tuples import NamedTuple

# The csv module would take a stray quote as text, and so hide a quoting mistake.
_CSV_FIELD = r'(?:"((?:[^"]|"")*)"|([^",]*))(,|\Z)'


class Overrides(NamedTuple):
    deployment_file: Path | None = None
    variables: Sequence[str] | Mapping[str, object] = ()  # the flag's arguments, or a program's values
    backend_config: Sequence[str] | Mapping[str, str] = ()
    validation_level: str | None = None
    skip_validators: Sequence[str] = ()


def apply_overrides(blueprint: Blueprint, overrides: Overrides, report: Report) -> Blueprint:
    variables, backend = dict(blueprint.variables), blueprint.default_backend
    if overrides.deployment_file:
        root = read_file(overrides.deployment_file, report)
        if root.value is None:
            hint = "a deployment file holds `vars`, `terraform_backend_defaults` or both"
            report.warning("empty-file", "the deployment file is empty, so it changes nothing", root.span, hint)
        else:
            fields = Fields(root, "a deployment file", ("vars", "terraform_backend_defaults"), report)
            variables |= fields.values("vars")
            backend = read_backend(fields, "terraform_backend_defaults") or backend
    variables |= _variables(overrides.variables, report)
    if entries := _backend_entries(overrides.backend_config, report):
        kind = entries.pop("type").node if "type" in entries else Node("gcs", next(iter(entries.values())).key)
        backend = Backend(Located(str(kind.value), kind.span), entries)
    return blueprint._replace(
        variables=variables,
        default_backend=backend,
        validation_level=overrides.validation_level or blueprint.validation_level,
        validators=_skipping(blueprint.validators, overrides.skip_validators),
    )


def _variables(given: Sequence[str] | Mapping[str, object], report: Report) -> dict[str, Entry]:
    if isinstance(given, Mapping):
        return _python_entries("variables", given)
    variables = {}
    for name, text, key in _pairs("--vars", given, report):
        variables[name] = Entry(key, Node(UNREADABLE, key))
        with suppress(Refused):  # it is in the report, and the rest can still be checked
            variables[name] = Entry(key, scan(read_text("--vars", text, report, f"{name}="), report))
    return variables


def _backend_entries(given: Sequence[str] | Mapping[str, str], report: Report) -> dict[str, Entry]:
    if isinstance(given, Mapping):
        return _python_entries("backend_config", given)
    return {name: Entry(key, Node(text, key)) for name, text, key in _pairs("--backend-config", given, report)}


def _python_entries(keyword: str, values: Mapping[str, object]) -> dict[str, Entry]:
    keys = {name: _span(f"{keyword}[{name!r}]", repr(value)) for name, value in values.items()}
    return {name: Entry(key, _python_node(values[name], key)) for name, key in keys.items()}


def _python_node(value: object, span: Span) -> Node:
    """Text stays text: it is read neither as YAML nor for expressions."""
    if isinstance(value, Path):
        return Node(str(value), span)
    if value is None or isinstance(value, bool | int | str):
        return Node(value, span)
    if isinstance(value, float | Decimal) and Decimal(value).is_finite():
        return Node(resolve(str(value)), span)
    if isinstance(value, list | tuple):
        return Node([_python_node(item, span) for item in value], span)
    if isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
        return Node({key: _python_node(item, span) for key, item in value.items()}, span)
    raise TypeError(
        f"{span.document.name} holds a {type(value).__name__} that a blueprint cannot: "
        "give text, a path, a finite number, a bool, None, a list, or a mapping whose keys are text"
    )


def _skipping(validators: Sequence[Validator], names: Sequence[str]) -> tuple[Validator, ...]:
    present = {validator.name.value for validator in validators}
    added = [name for name in dict.fromkeys(names) if name not in present]
    return (
        *(validator._replace(skip=validator.skip or validator.name.value in names) for validator in validators),
        *(Validator(Located(name, _span("--skip-validators", name)), {}, skip=True) for name in added),
    )


def _pairs(flag: str, arguments: Sequence[str], report: Report) -> Iterator[tuple[str, str, Span]]:
    hint = f"""write {flag} NAME=VALUE; a value with a comma needs quotes round the pair: {flag} '"zones=[a,b]"'"""
    for argument in arguments:
        fields = _split(argument)
        if not argument.isascii():
            _refuse_pasted(flag, argument, report)
        if fields is None:
            report.error("flag", 'a `"` may only enclose a whole NAME=VALUE', _span(flag, argument), hint)
        elif wrong := [field for field in fields if "=" not in field or not field.partition("=")[0].strip()]:
            report.error("flag", f"`{wrong[0]}` is not NAME=VALUE", _span(flag, argument), hint)
        else:
            for name, _, text in (field.partition("=") for field in fields):
                yield name.strip(), text, _span(flag, f"{name.strip()}={text}")


def _refuse_pasted(flag: str, argument: str, report: Report) -> None:
    from clusterwright.blueprint import pasted

    if (offset := pasted.in_argument(argument)) is not None:
        report.append(pasted.diagnostic(argument[offset], Span(Document(flag, [argument]), 1, offset + 1)))
        raise Refused(report)  # what it was meant to set would be reported as missing


def _split(argument: str) -> list[str] | None:
    if '"' not in argument:  # which spares compiling the pattern
        return [field for field in argument.split(",") if field]
    fields, position = [], 0
    while found := re.compile(_CSV_FIELD).match(argument, position):
        fields.append(found[2] if found[1] is None else found[1].replace('""', '"'))
        if not found[3]:
            return [field for field in fields if field]
        position = found.end()
    return None


def _span(flag: str, text: str) -> Span:
    return Span(Document(flag, [text]), 1, 1, len(text))
