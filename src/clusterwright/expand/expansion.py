"""What a blueprint means, once every input has its value."""

from collections.abc import Mapping
from typing import Literal

from clusterwright.blueprint.model import Blueprint, ModuleSpec
from clusterwright.blueprint.tree import Node
from clusterwright.diagnostics import Span
from clusterwright.hcl.evaluate import Scope
from clusterwright.hcl.syntax import Expr
from clusterwright.hcl.values import Value
from clusterwright.modules.module import Module
from clusterwright.modules.shelf import Shelf
from clusterwright.tuples import NamedTuple

Origin = Literal["settings", "use", "vars", "id", "machine"]


class Link(NamedTuple):
    """A setting's mention of a module's output."""

    module: str
    output: str
    span: Span


class Setting(NamedTuple):
    origin: Origin
    key: Span
    node: Node  # as the user wrote it
    expanded: Node  # as the expanded blueprint shows it
    value: Value  # holds an Unknown wherever only Terraform will know
    code: Expr  # what Terraform is given
    links: tuple[Link, ...]


class Instance(NamedTuple):
    """One module of the blueprint."""

    spec: ModuleSpec  # as written
    group: str
    module: Module
    settings: Mapping[str, Setting]
    doubtful: frozenset[str]  # inputs that may get another value once a reported mistake is put right
    links: tuple[Link, ...]  # of all its settings


class Expansion(NamedTuple):
    written: Blueprint
    blueprint: Blueprint  # expanded
    values: Mapping[str, Value]  # of the variables
    instances: Mapping[str, Instance]  # by id, less those whose source was reported as wrong
    backends: Mapping[str, Mapping[str, Value]]  # each group's evaluated configuration
    provider_code: Mapping[str, Mapping[str, Mapping[str, Expr]]]  # by group, provider and key
    staged: Mapping[str, set[Span]]  # each path given to ghpc_stage whose copy is needed
    scope: Scope  # in which settings are evaluated, with every module's outputs unknown
    used_variables: frozenset[str]
    complete: bool  # False if a part could not be read, so nothing can be called unused
    shelf: Shelf  # the files of its modules

    @property
    def deployment_name(self) -> str:
        return str(self.values["deployment_name"])


def output_name(module_id: str, output: str) -> str:
    """What a group's Terraform calls a module's output."""
    return f"{output}_{module_id}"
