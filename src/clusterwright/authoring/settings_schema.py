"""One module's settings as JSON Schema.

"A list or an expression" is a list of types with a `pattern`, which binds only strings. With `anyOf`, an editor might
report a mistake deep in the list as "this is not an expression".
"""

from collections.abc import Iterable
from typing import Any

from clusterwright.authoring.choices import ITEM, KEY, Choices, Path, choices_in
from clusterwright.gcp.locations import known_regions
from clusterwright.gcp.machines import disk_sizes, known_machines
from clusterwright.hcl.printer import format_expression, to_expression
from clusterwright.hcl.types import (
    BOOL,
    NUMBER,
    STRING,
    CollectionType,
    MapType,
    ObjectType,
    TupleType,
    Type,
)
from clusterwright.modules.module import Module
from clusterwright.modules.shelf import Shelf
from clusterwright.preview.programs import ModuleCode

Schema = dict[str, Any]

_EXPRESSION = r"\$\(|^\(\([\s\S]*\)\)$"
# Quoted, or spelt in a way that not every YAML reader takes for a number.
_NUMBER = r"^[-+]?([0-9_.]+([eE][-+]?[0-9]+)?|0[xXoObB][0-9a-fA-F_]+)$"
_BOOL = r"^(true|false|1|0)$"
# With a list of types, an editor would offer `true` and `false` for every string.
TEXT: Schema = {"anyOf": [{"type": "string"}, {"not": {"type": ["object", "array"]}}]}
_ANYTHING: Schema = {"anyOf": [{}]}  # for `{}` an editor completes the key without its colon

_CLOUD_NAMES = {"machine_type": "machine_type", "disk_type": "disk_type", "region": "region"}
_CLOUD_NAMES |= {"zone": "zone", "zones": "zone"}


def reference(name: str) -> Schema:
    """Inside `allOf`, since draft 7 ignores what stands beside a `$ref`."""
    return {"allOf": [{"$ref": f"#/definitions/{name}"}]}


def offering(words: Iterable[str]) -> Schema:
    """Offered and never enforced, so that next year's machine passes. `examples` would all be shown on hover."""
    return {"defaultSnippets": [{"label": word, "body": word} for word in words]}


def cloud_definitions() -> dict[str, Schema]:
    return {
        "machine_type": offering(sorted(known_machines())),
        "disk_type": offering(sorted(disk_sizes())),
        "region": offering(sorted(known_regions())),
        "zone": offering(sorted(zone for zones in known_regions().values() for zone in zones)),
    }


def settings_schema(module: Module) -> Schema:
    """Nothing is `required`, since `use` or a variable may give any input."""
    program = ModuleCode(Shelf(), str(module.directory), module.kind, module.origin).program
    choices = choices_in(program)
    properties = {}
    for name, declared in module.interface.inputs.items():
        wanted = program.variables[name].type
        default = "Required, from here, `use` or a variable." if declared.required else f"Default: {declared.default}"
        description = f"{declared.description}\n\nType: {_brief(wanted)}. {default}".lstrip()
        properties[name] = {"description": description, **_value(wanted, (name,), choices)}
    for name, instead in module.interface.metadata.removed_inputs.items():
        properties[name] = {"not": {}, "doNotSuggest": True, "deprecationMessage": f"Removed: {instead}"}
    return {"type": ["object", "null"], "properties": properties, "additionalProperties": False}


def _value(wanted: Type, path: Path, choices: Choices) -> Schema:
    if wanted is STRING:
        if words := choices.get(path):
            return TEXT | offering(words)
        name = next(step for step in reversed(path) if step != ITEM)
        return TEXT | reference(_CLOUD_NAMES[name]) if name in _CLOUD_NAMES else TEXT
    if wanted is NUMBER:
        return _or_expression("number", "a number", _NUMBER)
    if wanted is BOOL:
        return _or_expression("boolean", "true, false", _BOOL)
    if isinstance(wanted, ObjectType):
        return _or_expression("object", "a mapping") | _attributes(wanted, path, choices)
    if isinstance(wanted, MapType):
        keys = {key: _value(wanted.element, (*path, key), choices) for key in choices.get((*path, KEY), ())}
        others = _value(wanted.element, (*path, ITEM), choices)
        return _or_expression("object", "a mapping") | {"properties": keys, "additionalProperties": others}
    if isinstance(wanted, CollectionType):
        return _or_expression("array", "a list") | {"items": _value(wanted.element, (*path, ITEM), choices)}
    if isinstance(wanted, TupleType):
        items = [_value(element, (*path, ITEM), choices) for element in wanted.elements]
        return _or_expression("array", "a list") | ({"items": items} if items else {})
    return _ANYTHING


def _attributes(wanted: ObjectType, path: Path, choices: Choices) -> Schema:
    properties = {}
    for name, inner in wanted.attributes.items():
        need = "Optional." if name in wanted.optional else "Required."
        if name in wanted.defaults:
            need = f"Default: {format_expression(to_expression(wanted.defaults[name]))}"
        properties[name] = {"description": f"Type: {_brief(inner)}. {need}", **_value(inner, (*path, name), choices)}
    required = [name for name in wanted.attributes if name not in wanted.optional]
    return {"properties": properties, "required": required, "additionalProperties": False}


def _or_expression(json_type: str, in_words: str, spelling: str = "") -> Schema:
    return {
        "type": [json_type, "string", "null"],
        "pattern": f"{_EXPRESSION}|{spelling}" if spelling else _EXPRESSION,
        "patternErrorMessage": f"Expected {in_words} or a $(...) expression.",
    }


def _brief(wanted: Type) -> str:
    """An object's attributes are offered one by one."""
    if isinstance(wanted, CollectionType):
        return f"{wanted.keyword}({_brief(wanted.element)})"
    return "object" if isinstance(wanted, ObjectType) else str(wanted)
