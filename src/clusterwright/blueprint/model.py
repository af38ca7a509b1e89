"""A blueprint, as written or as expanded."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from clusterwright.blueprint.tree import Node
from clusterwright.diagnostics import Located, Span
from clusterwright.tuples import NamedTuple

VALIDATION_LEVELS = ("ERROR", "WARNING", "IGNORE")


class Entry(NamedTuple):
    """A variable or a setting."""

    key: Span
    node: Node


Entries = Mapping[str, Entry]


class Backend(NamedTuple):
    type: Located[str]
    configuration: Entries


class Provider(NamedTuple):
    source: str
    version: Located[str]
    configuration: Entries
    key: Span


class OutputRequest(NamedTuple):
    name: Located[str]
    description: str = ""
    sensitive: bool = False


class Validator(NamedTuple):
    name: Located[str]
    inputs: Entries
    skip: bool


class ModuleSpec(NamedTuple):
    id: Located[str]
    source: Located[str]  # "" if it was reported as wrong
    kind: Literal["terraform", "packer"]
    use: tuple[Located[str], ...]
    settings: Entries
    outputs: tuple[OutputRequest, ...]
    intact: bool  # False if a part was reported as wrong and left out
    renamed_from: tuple[Located[str], ...] = ()  # its earlier ids, oldest first

    @property
    def ids(self) -> list[Located[str]]:
        """Every id that it has had. Names in the cloud are made from the first."""
        return [*self.renamed_from, self.id]


class Group(NamedTuple):
    name: Located[str]
    modules: tuple[ModuleSpec, ...]
    backend: Backend | None
    providers: Mapping[str, Provider] | None

    @property
    def kind(self) -> Literal["terraform", "packer"]:
        return self.modules[0].kind if self.modules else "terraform"


class Blueprint(NamedTuple):
    directory: Path  # where relative paths given to ghpc_stage start
    name: Located[str]
    variables: Entries
    variables_span: Span
    variables_readable: bool  # False if `vars` itself was reported as wrong
    groups: tuple[Group, ...]
    default_backend: Backend | None
    providers: Mapping[str, Provider] | None
    modules_url: Located[str] | None
    modules_version: Located[str] | None
    validators: tuple[Validator, ...]
    validation_level: str
    expanded_by: Located[str] | None
    intact: bool  # False if a group or a module was reported as wrong and left out
