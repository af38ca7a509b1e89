"""The part of a blueprint that is about to be deployed, as the live checks read it."""

from collections.abc import Collection, Iterator
from functools import cached_property

from clusterwright.blueprint.tree import Node
from clusterwright.checks.validators import is_on
from clusterwright.expand.expansion import Instance
from clusterwright.hcl.evaluate import evaluate
from clusterwright.hcl.syntax import Expr, HclError
from clusterwright.hcl.values import Unknown, Value
from clusterwright.hcl.walk import references
from clusterwright.preview.machines import VmSet, vm_sets
from clusterwright.preview.origins import Origin
from clusterwright.preview.parts import Part, Resource
from clusterwright.preview.preview import Preview


class Plan:
    def __init__(self, preview: Preview, groups: Collection[str] | None = None) -> None:
        self.preview = preview
        self.expansion = preview.expansion
        self.instances: dict[str, Instance] = {
            module_id: instance
            for module_id, instance in self.expansion.instances.items()
            if groups is None or instance.group in groups
        }

    @property
    def all_vms(self) -> tuple[VmSet, ...]:
        return vm_sets(self.preview)

    @cached_property
    def vms(self) -> list[VmSet]:
        """Those that can run, and whose project is known."""
        return [
            vms
            for vms in self.all_vms
            if vms.module_id in self.instances and vms.most.number != 0 and self.project(vms.project).text
        ]

    def resources(self, *types: str) -> Iterator[Resource]:
        return (resource for resource in self.preview.resources(*types) if resource.module_id in self.instances)

    def variable(self, name: str) -> Part:
        """Null if there is none."""
        entry, fallback = self.expansion.written.variables.get(name), self.expansion.written.variables_span
        if entry is None:
            return Part(None, lambda _: [], fallback)
        origin = Origin("variable", name, "", entry.node.span, entry.key)
        return Part(self.expansion.values.get(name), lambda _: [origin], fallback)

    def project(self, given: Part) -> Part:
        """What is left out comes from the provider, which takes it from the variable."""
        return self.variable("project_id") if given.is_null else given

    def zones(self, vms: VmSet) -> tuple[Part, ...]:
        """Nothing if one of them is unknown."""
        zones = vms.zones or ((self.variable("zone"),) if vms.region.is_null else ())
        return zones if all(zone.text for zone in zones) else ()

    def setting(self, module_id: str, name: str) -> Part:
        """Null if the module has none of this name."""
        instance = self.expansion.instances[module_id]
        if instance.spec.kind == "terraform":
            return self.preview.setting(module_id, name)
        if not (setting := instance.settings.get(name)):
            return Part(None, lambda _: [], instance.spec.id.span)
        if setting.origin == "vars":
            return self.variable(name)
        return self._written(setting.value, setting.node, name)

    def listed(self, validator: str) -> list[dict[str, Part]]:
        """The inputs of each of its entries in `validators`. An entry takes the place of the default."""
        entries = (each for each in self.expansion.written.validators if each.name.value == validator)
        return [{name: self.written(node, name) for name, (_, node) in entry.inputs.items()} for entry in entries]

    def inputs(self, validator: str, *names: str) -> Iterator[tuple[Part, ...]]:
        """Those of its entries, else the variables of these names. Only where all are known."""
        if self.is_on(validator):
            for given in self.listed(validator) or [{name: self.variable(name) for name in names}]:
                if all(name in given and given[name].text is not None for name in names):
                    yield tuple(given[name] for name in names)

    def is_on(self, validator: str) -> bool:
        return is_on(self.expansion.written, validator)

    def is_default(self, validator: str) -> bool:
        return self.is_on(validator) and not self.listed(validator)

    def written(self, node: Node, name: str) -> Part:
        """A single value outside the modules, which can read only variables."""
        return self._written(self._value(node), node, name)

    def _value(self, node: Node) -> Value:
        if not isinstance(node.value, Expr):
            return Unknown() if isinstance(node.value, list | dict) else node.value
        try:
            return evaluate(node.value, self.expansion.scope)
        except HclError:
            return Unknown()

    def _written(self, value: Value, node: Node, name: str) -> Part:
        named = [each for each in references(node.value) if each.root == "var"] if isinstance(node.value, Expr) else []
        if len(named) == 1 and (variable := self.variable(named[0].attributes[0])).value == value:
            return variable
        return Part(value, lambda _: [Origin("setting", name, "", node.span, node.span)], node.span)
