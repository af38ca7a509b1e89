"""Stock-outs and quotas, which exist only as faults."""

from collections import Counter

from clusterwright.gcp.locations import region_of
from clusterwright.gcp.machines import Machine
from clusterwright.sandbox.errors import LateRefusal
from clusterwright.sandbox.faults import Fault, faults, strike
from clusterwright.sandbox.store import Store


def take_room(store: Store, project: str, zone: str, machine: Machine, reserved: bool) -> None:
    """For a VM that is about to run, and is not yet stored as running."""
    for fault in (*faults(store, "quota"), *(() if reserved else faults(store, "stockout"))):
        if fault.covers(project, zone) and fault.covers_machine(machine.name):
            pool = _pool(fault, project, zone)
            running = store.memo(f"running/{fault.number}", lambda: _running(store, fault))  # noqa: B023 (called now)
            if running[pool] >= (fault.limit or 0):
                strike(store, fault)
                raise _quota(region_of(zone), machine, fault) if fault.kind == "quota" else sold_out(project, zone)
            running[pool] += 1


def sold_out(project: str, zone: str) -> LateRefusal:
    message = (
        f"The zone 'projects/{project}/zones/{zone}' does not have enough resources available to fulfill the request. "
        "Try a different zone, or try again later."
    )
    return LateRefusal(503, "zoneResourcePoolExhausted", message)


def _pool(fault: Fault, project: str, zone: str) -> str:
    return f"{project}/{region_of(zone)}" if fault.kind == "quota" else zone


def _running(store: Store, fault: Fault) -> Counter[str]:
    return Counter(
        _pool(fault, project, vm.location)
        for vm in (store.scan("compute.instance") if fault.limit else ())
        if vm.body["status"] == "RUNNING"
        and fault.covers(project := vm.path.split("/")[1], vm.location)
        and fault.covers_machine(vm.body["machineType"].rpartition("/")[2])
    )


def _quota(region: str, machine: Machine, fault: Fault) -> LateRefusal:
    metric, each = "CPUS_PER_VM_FAMILY", machine.cpus
    if machine.gpus:
        metric, each = "GPUS_PER_GPU_FAMILY", max(1, int(machine.gpus))
    elif machine.family in ("n1", "e2"):
        metric = "CPUS"
    elif machine.family in ("n2", "n2d", "t2a", "t2d", "c2", "c2d", "c3", "m1", "m2", "m3"):
        metric = f"{machine.family.upper()}_CPUS"
    limit = float((fault.limit or 0) * each)
    refusal = LateRefusal(403, "quotaExceeded", f"Quota '{metric}' exceeded.  Limit: {limit} in region {region}.")
    quota = {
        "metricName": f"compute.googleapis.com/{metric.lower()}",
        "limitName": f"{metric.replace('_', '-')}-per-project-region",
        "limit": limit,
        "dimensions": {"region": region},
    }
    refusal.details = [{"quotaInfo": quota}]
    return refusal
