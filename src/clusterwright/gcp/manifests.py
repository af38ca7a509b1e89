"""Splits a Kubernetes manifest into its objects.

Scalars keep their spelling, so it is Kubernetes that decides what `on`, `0644` or a date means, as it does for kubectl.
"""

from collections.abc import Iterator

import yaml

from clusterwright.diagnostics import UserError
from clusterwright.tuples import NamedTuple


class ManifestError(UserError):
    """Lines and columns count from 1."""

    def __init__(self, message: str, hint: str, line: int, column: int) -> None:
        super().__init__(message, hint)
        self.line = line
        self.column = column


class KubernetesObject(NamedTuple):
    api_version: str
    kind: str
    namespace: str  # empty if it names none
    name: str
    text: str
    line: int


def read_objects(text: str) -> list[KubernetesObject]:
    text = text.removeprefix("\ufeff")
    try:
        return [found for document in yaml.compose_all(text, yaml.CSafeLoader) for found in _objects(document)]
    except yaml.MarkedYAMLError as error:
        mark, problem = error.problem_mark, " ".join(filter(None, [error.problem, error.context]))
        line, column = (mark.line + 1, mark.column + 1) if mark else (1, 1)
        hint = "check the indentation, and quote text that has `: ` or starts with a sign"
        raise ManifestError(f"it is not valid YAML: {problem}", hint, line, column) from None
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        raise ManifestError(f"it is not valid YAML: {error.reason}", "remove that character", line, 1) from None


def _objects(node: yaml.Node, in_list: bool = False) -> Iterator[KubernetesObject]:
    if node.tag.endswith(":null"):
        return
    fields = _fields(node)
    if not in_list and _text(fields, "kind").endswith("List") and isinstance(fields.get("items"), yaml.SequenceNode):
        for item in fields["items"].value:
            yield from _objects(item, in_list=True)
        return
    metadata = _fields(fields["metadata"]) if "metadata" in fields else {}
    named = {"apiVersion": _text(fields, "apiVersion"), "kind": _text(fields, "kind")}
    for path, value in (named | {"metadata.name": _text(metadata, "name")}).items():
        if not value:
            hint = "give each object apiVersion, kind and metadata.name, and put `---` between objects"
            if value := _text(metadata, "generateName") if path == "metadata.name" else "":
                hint = f"an object that is kept up to date needs a fixed name: write `name: {value.rstrip('-')}`"
            raise _wrong(f"an object has no `{path}`", hint, node)
    text = yaml.serialize(node, Dumper=yaml.CSafeDumper, allow_unicode=True)
    namespace, name = _text(metadata, "namespace"), _text(metadata, "name")
    yield KubernetesObject(named["apiVersion"], named["kind"], namespace, name, text, node.start_mark.line + 1)


def _fields(node: yaml.Node) -> dict[str, yaml.Node]:
    own: dict[str, yaml.Node] = {}
    merged: dict[str, yaml.Node] = {}
    for key, value in _pairs(node):
        if key.value == "<<":
            for source in reversed(value.value) if isinstance(value, yaml.SequenceNode) else [value]:
                merged |= {name.value: item for name, item in _pairs(source)}
        elif key.value in own:
            raise _wrong(f"`{key.value}` is given twice", "remove one, or put `---` between two objects", key)
        else:
            own[key.value] = value
    return merged | own


def _pairs(node: yaml.Node) -> list[tuple[yaml.Node, yaml.Node]]:
    pairs = node.value if isinstance(node, yaml.MappingNode) else ()
    return [(key, value) for key, value in pairs if isinstance(key, yaml.ScalarNode)]


def _text(fields: dict[str, yaml.Node], name: str) -> str:
    node = fields.get(name)
    return node.value if isinstance(node, yaml.ScalarNode) and not node.tag.endswith(":null") else ""


def _wrong(message: str, hint: str, node: yaml.Node) -> ManifestError:
    return ManifestError(message, hint, node.start_mark.line + 1, node.start_mark.column + 1)
