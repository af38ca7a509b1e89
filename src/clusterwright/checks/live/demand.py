"""What a deployment would draw from quotas."""

from collections.abc import Iterator

from clusterwright.checks.live.cloud import Cloud
from clusterwright.checks.live.plan import Plan
from clusterwright.gcp import quotas
from clusterwright.gcp.client import Json
from clusterwright.gcp.links import last_name
from clusterwright.gcp.locations import region_of
from clusterwright.gcp.machines import Machine, find_machine, known_machines
from clusterwright.gcp.quotas import Draw
from clusterwright.preview.machines import VmSet
from clusterwright.preview.parts import Part, Resource
from clusterwright.tuples import NamedTuple

PREEMPTIBLE_MODELS = ("SPOT", "FLEX_START")


class Demand(NamedTuple):
    subject: str
    region: str
    draw: Draw  # of each one
    cause: Part  # the type or size that makes it so much
    idle: Part
    most: Part
    reservable: tuple[tuple[str, str], ...] = ()  # each zone and machine type whose open reservations it would use


def machine_in(cloud: Cloud, project: str, zone: str, name: str) -> Machine | None:
    """The cloud is asked about what our tables lack."""
    if name in known_machines() or "custom-" in name:
        return find_machine(name)
    if not (found := cloud.find(project, "zones", zone, "machineTypes", name)):
        return None
    gpu: Json = next(iter(found.get("accelerators", ())), {})
    return Machine(
        name,
        found["guestCpus"],
        found["memoryMb"] / 1024,
        shared_core=found.get("isSharedCpu", False),
        gpu=gpu.get("guestAcceleratorType", ""),
        gpus=gpu.get("guestAcceleratorCount", 0),
        local_ssds=found.get("bundledLocalSsds", {}).get("partitionCount", 0),
    )


def of_vms(plan: Plan, vms: VmSet, cloud: Cloud) -> Iterator[Demand]:
    hardware, zones = vms.hardware, [str(zone.text) for zone in plan.zones(vms)]
    region = region_of(zones[0]) if zones else vms.region.text
    if not region or not vms.tpu.is_null:
        return
    project, name, machine = str(plan.project(vms.project).text), last_name(hardware.machine_type.text or ""), None
    for zone in zones or [f"{region}-b"] if name else ():
        machine = machine or machine_in(cloud, project, zone, name)

    def demand(draw: Draw, cause: Part) -> Demand:
        return Demand(vms.subject, region, draw, cause, vms.idle, vms.most)

    yield demand(Draw((quotas.INSTANCES,), 1), vms.most)
    for interface in hardware.interfaces:
        if interface.public.flag:
            yield demand(Draw((quotas.IN_USE_ADDRESSES,), 1), interface.public)
    disks = [(disk.type, disk.size_gb) for disk in hardware.disks]
    if hardware.resource.type == "google_compute_instance":  # its other disks are resources of their own
        boot = hardware.resource("boot_disk", 0, "initialize_params", 0)
        disks = [(boot["type"], boot["size"])]
    for type, size in disks:
        if draw := _disk(machine.default_disk if type.is_null and machine else type.text, size):
            yield demand(draw, size)
    model = hardware.resource("scheduling", 0, "provisioning_model").text
    # A reservation has taken its quota already.
    if machine and vms.reservation.is_null and vms.future_reservation.is_null and not hardware.spot.is_unknown:
        gpus = {last_name(gpu.type.text): float(gpu.number.number or 0) for gpu in hardware.gpus if gpu.type.text}
        preemptible = bool(hardware.spot.flag) or model in PREEMPTIBLE_MODELS
        reservable = () if preemptible else tuple((zone, name) for zone in zones)
        for draw in quotas.draws_of(machine, gpus, len(hardware.local_ssds), preemptible):
            yield demand(draw, hardware.machine_type)._replace(reservable=reservable)


def of_resources(plan: Plan) -> Iterator[tuple[Part, Demand]]:
    """Each with its project."""

    def demand(resource: Resource, region: str, draw: Draw, cause: Part) -> tuple[Part, Demand]:
        count = Part(resource.stands_for, lambda _: [], cause.fallback)
        return plan.project(resource("project")), Demand(f"`{resource.module_id}`", region, draw, cause, count, count)

    for disk in plan.resources("google_compute_disk"):
        zone = (plan.variable("zone") if disk("zone").is_null else disk("zone")).text
        if zone and (draw := _disk("pd-standard" if disk("type").is_null else disk("type").text, disk("size"))):
            yield demand(disk, region_of(zone), draw, disk("size"))
    for address in plan.resources("google_compute_address"):
        region = (plan.variable("region") if address("region").is_null else address("region")).text
        kind = address("address_type")
        if region and (metric := quotas.ADDRESSES.get("EXTERNAL" if kind.is_null else kind.text or "")):
            yield demand(address, region, Draw((metric,), 1), kind)
    for network in plan.resources("google_compute_network"):
        yield demand(network, "", Draw((quotas.NETWORKS,), 1), Part(None, lambda _: [], network.arguments.fallback))


def _disk(type: str | None, size: Part) -> Draw | None:
    metric = quotas.DISKS.get(last_name(type or ""))
    return Draw((metric,), float(size.number)) if metric and size.number else None
