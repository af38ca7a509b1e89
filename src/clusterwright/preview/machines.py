"""Every set of like VMs that the blueprint would run, whoever starts them.

Besides Terraform's resources, the facts `vms` and `instance_set` are read. docs/diagnostics.md describes them.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache

from clusterwright.gcp.compute_types import TEMPLATES, VM_GROUPS
from clusterwright.hcl.values import Unknown, Value
from clusterwright.preview.parts import Part, Resource
from clusterwright.preview.preview import Preview
from clusterwright.tuples import NamedTuple

VM_MAKERS = ("google_compute_instance", "google_compute_instance_from_template", *VM_GROUPS)
_AUTOSCALERS = ("google_compute_autoscaler", "google_compute_region_autoscaler")


class Gpu(NamedTuple):
    type: Part  # a name, or a link that ends in one
    number: Part


class Disk(NamedTuple):
    type: Part  # null for the machine's default
    size_gb: Part
    image: Part
    boot: bool


class Interface(NamedTuple):
    network: Part
    subnetwork: Part
    nic_type: Part
    public: Part  # a flag: whether it has an external IPv4 address
    arguments: Part


class Placement(NamedTuple):
    compact: Part  # a flag
    max_distance: Part
    policy: Resource | None  # None if whatever starts the VMs makes the policies, as many as it needs


class Hardware:
    """What one VM is made of. `resource` is an instance, a template or a fact; or unknown, for a template elsewhere."""

    def __init__(self, resource: Resource, made: Mapping[str, Resource], instance_set: Resource | None = None) -> None:
        self.resource = resource
        self.machine_type = resource("machine_type")
        self._made = made
        self._boot_disk = instance_set("boot_disk") if instance_set else None
        self.described = instance_set or resource

    @cached_property
    def gpus(self) -> tuple[Gpu, ...]:
        """Those that are asked for. A machine type's own GPUs need not be: see `gcp.machines`."""
        asked = self.resource("guest_accelerator")
        return tuple(Gpu(gpu["type"], gpu["count"]) for gpu in asked if gpu["count"].number != 0)

    @cached_property
    def disks(self) -> tuple[Disk, ...]:
        """Without local SSDs, and without disks that exist already."""
        return (*self._instance_disks(), *self._template_disks())

    @cached_property
    def local_ssds(self) -> tuple[Part, ...]:
        """The block of each one that is asked for. Some machine types bring their own."""
        return (*self.resource("scratch_disk"), *filter(_is_local_ssd, self.resource("disk")))

    @property
    def local_ssd_count(self) -> Part:
        given = self.described("local_ssd_count")
        return given if given.number else _derived(len(self.local_ssds), next(iter(self.local_ssds), given))

    @property
    def image(self) -> Part:
        return next((disk.image for disk in self.disks if disk.boot), _derived(Unknown(), self.machine_type))

    @property
    def spot(self) -> Part:
        """A flag."""
        model, preemptible = (self.resource("scheduling", 0, name) for name in ("provisioning_model", "preemptible"))
        if model.text == "SPOT" or preemptible.flag:
            return _derived(True, model if model.text == "SPOT" else preemptible)
        return _derived(Unknown() if model.is_unknown or preemptible.is_unknown else False, model)

    @cached_property
    def interfaces(self) -> tuple[Interface, ...]:
        return tuple(
            Interface(nic["network"], nic["subnetwork"], nic["nic_type"], _has_any(nic["access_config"]), nic)
            for nic in self.resource("network_interface")
        )

    def _instance_disks(self) -> Iterator[Disk]:
        boot = self.resource("boot_disk", 0)
        described = self._boot_disk or boot["initialize_params"][0]
        if isinstance(described.value, dict):
            yield Disk(described["type"], described["size"], described["image"], True)
        for index, attachment in enumerate((boot, *self.resource("attached_disk"))):
            if (index or not self._boot_disk) and (disk := self._made.get(attachment["source"].last_name)):
                yield Disk(disk("type"), disk("size"), disk("image"), index == 0)

    def _template_disks(self) -> Iterator[Disk]:
        for index, disk in enumerate(self.resource("disk")):
            if disk["source"].is_null and not _is_local_ssd(disk):
                boot = index == 0 if disk["boot"].flag is None else disk["boot"].flag
                yield Disk(disk["disk_type"], disk["disk_size_gb"], disk["source_image"], bool(boot))


class VmSet(NamedTuple):
    module_id: str  # whose code starts them: for a Slurm nodeset, the controller
    subject: str  # what messages call them
    project: Part
    zones: tuple[Part, ...]  # any one VM may be in any of them; if there are none, anywhere in `region`
    region: Part
    hardware: Hardware
    idle: Part  # how many run when there is no work
    most: Part
    reservation: Part  # NAME or projects/PROJECT/reservations/NAME, perhaps with a block after it; or null
    future_reservation: Part
    placement: Placement | None
    tpu: Part  # the type of a TPU slice, whose VMs have no machine type; else null


@lru_cache(maxsize=1)
def vm_sets(preview: Preview) -> tuple[VmSet, ...]:
    reader = _Reader(preview)
    return (*reader.instances(), *reader.from_templates(), *reader.groups(), *reader.facts())


def templates(preview: Preview) -> Iterator[Hardware]:
    """Also those from which the blueprint starts nothing."""
    return (Hardware(template, {}) for template in preview.resources(*TEMPLATES))


class _Reader:
    def __init__(self, preview: Preview) -> None:
        self._preview = preview
        self._disks = _by_name(preview.resources("google_compute_disk", "google_compute_region_disk"))
        self._policies = _by_name(preview.resources("google_compute_resource_policy"))
        self._templates = _by_name(preview.resources(*TEMPLATES))
        self._templates_of: dict[str, list[Resource]] = {}
        for template in preview.resources(*TEMPLATES):
            self._templates_of.setdefault(template.module_id, []).append(template)

    def instances(self) -> Iterator[VmSet]:
        facts = {
            (fact.module_id, name): fact
            for fact in self._preview.facts("instance_set")
            if isinstance(names := fact("names").value, list)
            for name in names
            if isinstance(name, str)
        }
        told = set()
        for vm in self._preview.resources("google_compute_instance"):
            fact = facts.get((vm.module_id, vm("name").text or ""))
            if fact is None:
                size = _derived(vm.stands_for, vm("name"))
                yield self._set(vm, Hardware(vm, self._disks), (vm("zone"),), size, size)
            elif id(fact) not in told:
                told.add(id(fact))
                hardware = Hardware(vm, self._disks, fact)
                yield self._set(vm, hardware, (vm("zone"),), fact("size"), fact("size"), fact("subject").text)

    def from_templates(self) -> Iterator[VmSet]:
        for vm in self._preview.resources("google_compute_instance_from_template"):
            hardware = self._template(vm, vm("source_instance_template"))
            if not vm("machine_type").is_null:
                hardware.machine_type = vm("machine_type")
            size = _derived(vm.stands_for, vm("name"))
            yield self._set(vm, hardware, (vm("zone"),), size, size)

    def groups(self) -> Iterator[VmSet]:
        scalers = {each.module_id: each("autoscaling_policy", 0) for each in self._preview.resources(*_AUTOSCALERS)}
        limits = {fact.module_id: fact for fact in self._preview.facts("autoscaled")}
        members: dict[str, int] = {}
        for member in self._preview.resources(
            "google_compute_per_instance_config", "google_compute_region_per_instance_config"
        ):
            members[member.module_id] = members.get(member.module_id, 0) + member.stands_for
        groups = list(self._preview.resources(*VM_GROUPS))
        groups_in = Counter(group.module_id for group in groups)
        for group in groups:
            idle = most = group("target_size")
            # An autoscaler overrides a size, but its target is seldom known in advance.
            if (idle.is_null or groups_in[group.module_id] == 1) and (scaler := scalers.get(group.module_id)):
                idle, most = scaler["min_replicas"], scaler["max_replicas"]
            elif limit := limits.get(group.module_id):
                idle, most = limit("idle"), limit("most")
            elif idle.is_null:
                idle = most = _derived(members.get(group.module_id, 0), idle)
            if group.stands_for > 1 and idle.number is not None and most.number is not None:
                idle, most = (_derived(int(size.number or 0) * group.stands_for, size) for size in (idle, most))
            zones = tuple(group("distribution_policy_zones")) if "region" in group.type else (group("zone"),)
            for version, sizes in _shares(group, idle, most):
                yield self._set(group, self._template(group, version["instance_template"]), zones, sizes[0], sizes[1])

    def facts(self) -> Iterator[VmSet]:
        for fact in self._preview.facts("vms"):
            hardware = Hardware(fact, self._disks)
            yield self._set(fact, hardware, tuple(fact("zones")), fact("idle"), fact("most"), fact("subject").text)

    def _template(self, user: Resource, link: Part) -> Hardware:
        """A template's link is seldom known in advance, so its module and its name have to tell which is meant."""
        found = self._templates.get(link.last_name)
        if found is None and link.is_unknown:
            givers = [origin.name for origin in link.origins() if origin.kind == "wiring" and origin.direct]
            nearby, stem = self._templates_of.get([user.module_id, *givers][-1], []), f"{user('name').text}-"
            if len(nearby) > 1:
                nearby = [template for template in nearby if template("name_prefix").text == stem]
            found = nearby[0] if len(nearby) == 1 else None
        return Hardware(found or user._replace(arguments=_derived(Unknown(), link)), self._disks)

    def _set(
        self,
        starter: Resource,
        hardware: Hardware,
        zones: tuple[Part, ...],
        idle: Part,
        most: Part,
        subject: str | None = None,
    ) -> VmSet:
        zones = tuple(zone for zone in zones if not zone.is_null)
        region, reservation = starter("region"), starter("reservation")
        if region.is_null and zones:
            region = _derived(zones[0].text.rpartition("-")[0] if zones[0].text else Unknown(), zones[0])
        if reservation.is_null:
            reservation = hardware.resource("reservation_affinity", 0, "specific_reservation", 0, "values", 0)
        return VmSet(
            starter.module_id,
            subject or f"`{starter.module_id}`",
            starter("project"),
            zones,
            region,
            hardware,
            idle,
            most,
            reservation,
            starter("future_reservation"),
            self._placement(hardware),
            starter("tpu"),
        )

    def _placement(self, hardware: Hardware) -> Placement | None:
        resource, distance = hardware.resource, hardware.described("max_distance")
        if resource("compact").flag:
            return Placement(resource("compact"), distance, None)
        for link in resource("resource_policies"):
            policy = self._policies.get(link.last_name)
            if policy and isinstance((rule := policy("group_placement_policy", 0)).value, dict):
                collocation = rule["collocation"]
                compact = Unknown() if collocation.is_unknown else collocation.text == "COLLOCATED"
                distance = rule["max_distance"] if distance.is_null else distance
                return Placement(_derived(compact, collocation), distance, policy)
        return None


def _shares(group: Resource, *sizes: Part) -> Iterator[tuple[Part, list[Part]]]:
    """Each version of a group, with its part of each size. One of two versions has a size, and the other the rest."""
    versions = sorted(group("version"), key=lambda version: version["target_size"][0].is_null)
    if len(versions) != 2 or any(size.number is None for size in sizes):
        yield group("version", 0), list(sizes)
        return
    own, totals = versions[0]["target_size"][0], [int(size.number or 0) for size in sizes]
    fixed, percent = int(own["fixed"].number or 0) * group.stands_for, own["percent"].number or 0
    taken = [min(total, fixed or math.ceil(total * percent / 100)) for total in totals]
    yield versions[0], [_derived(part, size) for part, size in zip(taken, sizes, strict=True)]
    yield versions[1], [_derived(total - part, size) for total, part, size in zip(totals, taken, sizes, strict=True)]


def _derived(value: Value, source: Part) -> Part:
    return Part(value, lambda _: source.origins(), source.fallback)


def _has_any(blocks: Part) -> Part:
    return blocks if blocks.is_unknown else _derived(isinstance(blocks.value, list) and bool(blocks.value), blocks)


def _is_local_ssd(disk: Part) -> bool:
    return disk["disk_type"].text == "local-ssd" or disk["type"].text == "SCRATCH"


def _by_name(resources: Iterator[Resource]) -> dict[str, Resource]:
    return {name: resource for resource in resources if (name := resource("name").text)}
