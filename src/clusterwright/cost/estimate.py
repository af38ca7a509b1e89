"""What a blueprint costs, module by module."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from clusterwright.cost.gke import manifest
from clusterwright.cost.items import Item, Priced, Unpriced, region_at
from clusterwright.cost.network import NatUsers
from clusterwright.cost.owners import owned_vm_sets, set_in
from clusterwright.cost.resources import is_free, region_of_resource, resource_items
from clusterwright.cost.storage import claimed_storage, cloud_sql
from clusterwright.cost.unseen import uneven_copies, unseen
from clusterwright.cost.vms import vm_items
from clusterwright.gcp.prices import Price
from clusterwright.hcl.evaluate import evaluate
from clusterwright.preview.machines import VM_MAKERS, VmSet
from clusterwright.preview.parts import Resource
from clusterwright.preview.preview import Preview
from clusterwright.tuples import NamedTuple


class Charge(NamedTuple):
    what: str
    each: Price
    idle: int  # how many there are when no job runs
    full: int  # and with everything scaled to its limit


class Gap(NamedTuple):
    """Something that is billed, but not counted in full."""

    module_id: str
    what: str
    why: str
    when_idle: bool

    def __str__(self) -> str:
        return f"{self.module_id}: {self.what}: {self.why}"


@dataclass(frozen=True)
class Cost:
    charges: tuple[Charge, ...]
    unpriced: tuple[Gap, ...]

    @cached_property
    def idle(self) -> Price:
        return sum((charge.each * charge.idle for charge in self.charges), Price())

    @cached_property
    def full(self) -> Price:
        return sum((charge.each * charge.full for charge in self.charges), Price())

    @property
    def idle_is_lower_bound(self) -> bool:
        return any(gap.when_idle for gap in self.unpriced)

    @property
    def full_is_lower_bound(self) -> bool:
        return bool(self.unpriced)


@dataclass(frozen=True)
class Estimate(Cost):
    modules: Mapping[str, Cost]  # every one, in the blueprint's order


class _Entry(NamedTuple):
    module_id: str
    item: Item
    idle: int
    full: int


def estimate(preview: Preview) -> Estimate:
    """The preview must be of a blueprint without errors."""
    entries: dict[str, dict[Item, tuple[int, int]]] = {module_id: {} for module_id in preview.expansion.instances}
    for module_id, item, idle, full in _Survey(preview).entries():
        if full:
            idle_before, full_before = entries[module_id].get(item, (0, 0))
            entries[module_id][item] = (idle_before + idle, full_before + full)
    modules = {module_id: _cost(module_id, counts) for module_id, counts in entries.items()}
    whole = total(modules.values())
    return Estimate(whole.charges, whole.unpriced, modules)


def total(costs: Collection[Cost]) -> Cost:
    charges = tuple(charge for cost in costs for charge in cost.charges)
    return Cost(charges, tuple(gap for cost in costs for gap in cost.unpriced))


def _cost(module_id: str, counts: Mapping[Item, tuple[int, int]]) -> Cost:
    return Cost(
        tuple(Charge(*item, *numbers) for item, numbers in counts.items() if isinstance(item, Priced)),
        tuple(Gap(module_id, *item, idle > 0) for item, (idle, _) in counts.items() if isinstance(item, Unpriced)),
    )


class _Survey:
    def __init__(self, preview: Preview) -> None:
        self._preview = preview
        self._nat_users = NatUsers(preview)
        self._regions = {group: _provider_region(preview, group) for group in preview.expansion.provider_code}
        self._hosts = {fact.module_id for fact in preview.facts("vms", "instance_set") if fact("subject").text}
        self._sql_disks = {fact.module_id: fact("size") for fact in preview.facts("sql_disk")}
        # A module that fills its bucket itself keeps scripts or configuration there.
        self._uploaders = {upload.module_id for upload in preview.resources("google_storage_bucket_object")}

    def entries(self) -> Iterator[_Entry]:
        for payer, vms in owned_vm_sets(self._preview):  # first, since NAT is billed by them
            yield from self._vms(payer, vms)
        types = [type for type in self._preview.resource_types() if type not in VM_MAKERS and not is_free(type)]
        for resource in self._preview.resources(*types):
            yield from self._resource(resource)
        for claim in self._preview.facts("claimed_storage"):
            region = region_of_resource(claim, self._default_region(claim.module_id))
            copies = claim.stands_for
            yield from (_Entry(claim.module_id, item, copies, copies) for item in claimed_storage(claim, region))
        for fact in self._preview.facts("manifest"):
            yield from (_Entry(fact.module_id, item, 1, 1) for item in manifest(fact))
        for module_id in self._preview.expansion.instances:
            yield from (_Entry(module_id, item, 1, 1) for item in unseen(self._preview, module_id))
        yield from (_Entry(module_id, item, 1, 1) for module_id, item in uneven_copies(self._preview))

    def _vms(self, payer: str, vms: VmSet) -> Iterator[_Entry]:
        region = region_at(*vms.zones[:1], vms.region, default=self._default_region(vms.module_id))
        if self._preview.expansion.instances[vms.module_id].module.kind == "packer":
            yield _Entry(payer, _build_vm(vms, region), 0, 1)
            return
        idle = int(vms.idle.number or 0)
        full = max(idle, int(vms.most.number or 0))
        if vms.idle.number is None or vms.most.number is None:
            unknown = Unpriced("its VMs", "their number is not known before deployment")
            yield _Entry(payer, unknown, int(vms.idle.number is None), 1)
        reservation = vms.reservation.last_name or vms.future_reservation.last_name
        if reservation:
            yield _Entry(payer, Unpriced(f"the reservation {reservation}", "what no VM uses of it is billed too"), 1, 1)
        self._nat_users.add(vms, region, idle, full)
        items: Iterable[Item] = [Unpriced(f"TPU {vms.tpu.text or 'slice'}", "no list price")]
        if vms.tpu.is_null:
            items = vm_items(vms.hardware, region)
        yield from (_Entry(payer, item, idle, full) for item in items)

    def _resource(self, resource: Resource) -> Iterator[_Entry]:
        module_id, copies, region = resource.module_id, resource.stands_for, self._default_region(resource.module_id)
        if resource.type == "google_compute_router_nat":
            for item, idle, full in self._nat_users.charges(resource, region_of_resource(resource, region)):
                yield _Entry(module_id, item, idle * copies, full * copies)
        elif resource.type == "google_container_node_pool" and module_id in self._hosts:
            return  # its module's facts give the nodes
        elif resource.type == "google_sql_database_instance":
            items = cloud_sql(resource, region_of_resource(resource, region), self._sql_disks.get(module_id))
            yield from (_Entry(module_id, item, copies, copies) for item in items)
        elif resource.type != "google_storage_bucket" or module_id not in self._uploaders:
            size, within = resource("size"), self._preview.setting(module_id, "region").text or ""
            payer = set_in(size, module_id) if module_id in self._hosts and not size.is_null else module_id
            yield from (_Entry(payer, item, copies, copies) for item in resource_items(resource, region, within))

    def _default_region(self, module_id: str) -> str:
        return self._regions.get(self._preview.expansion.instances[module_id].group, "")


def _build_vm(vms: VmSet, region: str) -> Unpriced:
    """It lives for minutes, so it has no place in a monthly total."""
    items = list(vm_items(vms.hardware, region))
    hour = sum((item.price for item in items if isinstance(item, Priced)), Price()).hour
    rate = "at least " * any(isinstance(item, Unpriced) for item in items) + f"${hour:,.2f}"
    return Unpriced(f"its build VM, {vms.hardware.machine_type.last_name}", f"{rate} an hour, only while a build runs")


def _provider_region(preview: Preview, group: str) -> str:
    code = preview.expansion.provider_code[group].get("google", {})
    places = (evaluate(code[key], preview.expansion.scope) for key in ("zone", "region") if key in code)
    return region_at(default=next((place for place in places if isinstance(place, str)), ""))
