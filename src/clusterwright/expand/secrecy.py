"""What the blueprint marks as sensitive stays so in variables and later groups, where Terraform cannot follow it."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from clusterwright.blueprint.tree import as_expression
from clusterwright.expand.expansion import Expansion, Setting
from clusterwright.expand.outputs import FOR_LATER_GROUPS
from clusterwright.hcl.syntax import Expr, Literal
from clusterwright.hcl.walk import calls, references

Name = tuple[str, ...]  # ("var", NAME), ("input", ID, NAME) or ("module", ID, OUTPUT)

# An expanded blueprint marks every output that it passes on. The second wording is Cluster Toolkit's.
_ADDED_BY_EXPANSION = (FOR_LATER_GROUPS, "Automatically-generated output")


def sensitive_names(expansion: Expansion) -> set[Name]:
    """Errs on the safe side: an output counts if any sensitive input can reach it."""
    variables = {name: as_expression(entry.node) for name, entry in expansion.blueprint.variables.items()}
    found: set[Name] = {
        ("module", module_id, request.name.value)
        for module_id, instance in expansion.instances.items()
        for request in instance.spec.outputs
        if request.sensitive and not request.description.startswith(_ADDED_BY_EXPANSION)
    }

    def is_tainted(expr: Expr) -> bool:
        named = ((each.root, *each.attributes[: 1 if each.root == "var" else 2]) for each in references(expr))
        return any(call.name.removeprefix("core::") == "sensitive" for call in calls(expr)) or (
            bool(found) and not found.isdisjoint(named)
        )

    def may_be(setting: Setting) -> bool:
        """Only what the user wrote can start it."""
        return not isinstance(setting.code, Literal) and (setting.origin == "settings" or bool(found))

    @cache
    def flows(directory: Path) -> Mapping[str, set[str]]:
        from clusterwright.modules.dataflow import inputs_behind_outputs

        return inputs_behind_outputs(directory)

    while True:
        before = len(found)
        found |= {("var", name) for name, expr in variables.items() if is_tainted(expr)}
        for module_id, instance in expansion.instances.items():
            if inputs := {name for name, each in instance.settings.items() if may_be(each) and is_tainted(each.code)}:
                behind = flows(instance.module.directory)
                found |= {("module", module_id, output) for output in behind if behind[output] & inputs}
        if len(found) == before:
            return found
