"""Which values an explanation must not show.

Terraform follows a secret forwards. Here it is followed backwards too, since the variable that fills a sensitive input
holds the same text.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache

from clusterwright.authoring.variable_blocks import VariableBlock
from clusterwright.blueprint.tree import as_expression
from clusterwright.expand.expansion import Expansion, Instance
from clusterwright.expand.secrecy import sensitive_names
from clusterwright.hcl.syntax import Call, Expr, Literal, ObjectExpr
from clusterwright.hcl.walk import descendants, references
from clusterwright.modules.dataflow import inputs_behind_outputs
from clusterwright.modules.module import Module

Name = tuple[str, ...]  # ("var", NAME), ("input", ID, NAME) or ("module", ID, OUTPUT)

_SECRET_NAME = re.compile(
    r"(password|passwd|passphrase|secret|token|credential|(api|private|access|secret)[-_]?key)s?$", re.I
)
_PUBLIC = ("var", "deployment_name")  # it names the folder, whatever else is made of it


def secrets_of(expansion: Expansion, blocks: Callable[[Module], Mapping[str, VariableBlock]]) -> set[Name]:
    code: dict[Name, Expr] = {("var", name): as_expression(e.node) for name, e in expansion.blueprint.variables.items()}
    declared: set[Name] = set()
    for module_id, instance in expansion.instances.items():
        code |= {("input", module_id, name): as_expression(each.expanded) for name, each in instance.settings.items()}
        inputs = blocks(instance.module).items()
        declared |= {("input", module_id, name) for name, block in inputs if block.sensitive or _sounds_secret(name)}
    declared |= {name for name in code if _sounds_secret(name[-1])}
    parts = [(name, part) for name, expr in code.items() for part in _secret_parts(expr)]
    declared |= {source for _, part in parts for source in _named(part)}
    sources = {name: _named(expr) for name, expr in code.items()}
    held = _reached(declared, lambda name: sources.get(name, set())) | {name for name, _ in parts}
    return _reached(held | _sensitive_outputs(expansion), _Readers(expansion.instances, sources))


class _Readers:
    """What is computed from a name."""

    def __init__(self, instances: Mapping[str, Instance], sources: Mapping[Name, set[Name]]) -> None:
        self._instances = instances
        self._flows = cache(inputs_behind_outputs)
        self._direct: dict[Name, set[Name]] = defaultdict(set)
        for reader, names in sources.items():
            for name in names:
                self._direct[name].add(reader)

    def __call__(self, name: Name) -> set[Name]:
        if name[0] != "input":
            return self._direct[name]
        _, module_id, setting = name
        behind = self._flows(self._instances[module_id].module.directory)
        return {("module", module_id, output) for output, inputs in behind.items() if setting in inputs}


def _sensitive_outputs(expansion: Expansion) -> set[Name]:
    return sensitive_names(expansion) | {
        ("module", module_id, name)
        for module_id, instance in expansion.instances.items()
        for name, output in instance.module.interface.outputs.items()
        if output.sensitive or _sounds_secret(name)
    }


def _reached(start: set[Name], neighbours: Callable[[Name], set[Name]]) -> set[Name]:
    reached, pending = set(start), list(start)
    while pending:
        fresh = neighbours(pending.pop()) - reached
        reached |= fresh
        pending += fresh
    return reached


def _named(expr: Expr) -> set[Name]:
    return {(each.root, *each.attributes[: 1 if each.root == "var" else 2]) for each in references(expr)} - {_PUBLIC}


def _sounds_secret(name: str) -> bool:
    return bool(_SECRET_NAME.search(name))


def _secret_parts(expr: Expr) -> Iterator[Expr]:
    for part in descendants(expr):
        if isinstance(part, Call) and part.name.removeprefix("core::") == "sensitive":
            yield part
        for key, item in part.items if isinstance(part, ObjectExpr) else ():
            if isinstance(key, Literal) and _sounds_secret(str(key.value)):
                yield item
