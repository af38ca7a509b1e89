"""From what a blueprint would make to what its diagram says."""

from collections import defaultdict

from clusterwright.cost.estimate import Cost, estimate
from clusterwright.cost.owners import owned_vm_sets
from clusterwright.cost.wording import credit, describe, dollars
from clusterwright.graph.captions import Captions
from clusterwright.graph.discretion import Discretion
from clusterwright.graph.model import Card, Diagram, Group, Role
from clusterwright.graph.roles import kind_of, role_of
from clusterwright.preview.machines import VmSet
from clusterwright.preview.parts import Resource
from clusterwright.preview.preview import Preview


def diagram_of(preview: Preview, with_cost: bool = True) -> Diagram:
    """The preview must be of a blueprint without errors."""
    expansion, discretion = preview.expansion, Discretion(preview)
    cards = _Cards(preview, discretion)
    total = estimate(preview) if with_cost else None
    groups = tuple(
        Group(
            group.name.value,
            tuple(cards.card(spec.id.value, total and total.modules[spec.id.value]) for spec in group.modules),
        )
        for group in expansion.blueprint.groups
    )
    place = discretion.variable("zone") or discretion.variable("region")
    subtitle = f"Blueprint {expansion.blueprint.name.value}" + (f" in {place}" if place else "")
    diagram = Diagram(expansion.deployment_name, subtitle, groups)
    if total is None or not (total.charges or total.unpriced):
        return diagram
    bound = ["+ marks a lower bound: clusterwright cost lists what is not priced."] * bool(total.unpriced)
    return diagram._replace(totals=_totals(total), footnotes=(f"{credit()}.", *bound))


class _Cards:
    def __init__(self, preview: Preview, discretion: Discretion) -> None:
        self._instances = preview.expansion.instances
        self._preview = preview
        self._discretion = discretion
        self._resources: dict[str, list[Resource]] = defaultdict(list)
        for resource in preview.resources(*preview.resource_types()):
            self._resources[resource.module_id].append(resource)
        self._vms: dict[str, list[VmSet]] = defaultdict(list)
        for owner, vms in owned_vm_sets(preview):
            self._vms[owner].append(vms)

    def card(self, module_id: str, cost: Cost | None) -> Card:
        instance, resources, vms = self._instances[module_id], self._resources[module_id], self._vms[module_id]
        role = role_of(instance.module, {resource.type for resource in resources}, bool(vms))
        uses = dict.fromkeys((*(used.value for used in instance.spec.use), *(link.module for link in instance.links)))
        uses.pop(module_id, None)
        captions = Captions(self._preview, module_id, self._discretion.reader(module_id))
        headlines, details = captions.machines(vms)
        if role in (Role.STORAGE, Role.DATABASE):  # elsewhere a bucket or a disk is a means to an end
            headlines += captions.stores(resources)
        details += captions.ranges(resources) + captions.mounts()
        kind = kind_of(instance.module)
        return Card(module_id, role, kind, (*uses,), (*headlines,), (*details,), _by_the_hour(cost) if cost else "")


def _by_the_hour(cost: Cost) -> str:
    if not cost.full.hour:
        return "not priced" if cost.unpriced else ""
    idle, full = (dollars(price.hour) if price.hour else "$0" for price in (cost.idle, cost.full))
    return f"{idle if idle == full else f'{idle} to {full}'}{'+' * cost.full_is_lower_bound} an hour"


def _totals(cost: Cost) -> tuple[str, ...]:
    idle, full = describe(cost.idle, cost.idle_is_lower_bound), describe(cost.full, cost.full_is_lower_bound)
    return (f"Cost: {idle}",) if idle == full else (f"Idle: {idle}", f"Full scale: {full}")
