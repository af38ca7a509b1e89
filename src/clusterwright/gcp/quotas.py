"""Which of Compute Engine's quotas a VM or a disk draws on. From cloud.google.com/compute/resource-usage, 2026-10."""

import math
from collections.abc import Iterator, Mapping

from clusterwright.gcp.machines import Machine
from clusterwright.tuples import NamedTuple

_SHARED_POOL = {"n1", "e2", "f1", "g1"}
_OWN_POOL = {"n2", "n2d", "t2a", "t2d", "c2", "c2d", "c3", "m1", "m2", "m3"}
_OLDER_GPUS = {"K80", "P4", "P4_VWS", "P100", "P100_VWS", "V100", "T4", "T4_VWS", "A100", "A100_80GB"}
_GPU_NAMES = {"H100_80GB": "H100", "H100_MEGA_80GB": "H100_MEGA", "H200_141GB": "H200"}
_LOCAL_SSD_GB = 375  # some machines have larger ones, so this is the least that is drawn


class Metric(NamedTuple):
    name: str  # as Compute Engine's errors give it
    usage_name: str = ""  # in Service Usage, for one that `regions.get` may not list
    dimension: tuple[str, str] | None = None
    regional: bool = True

    def __str__(self) -> str:
        return f"{self.name} ({self.dimension[1]})" if self.dimension else self.name


class Draw(NamedTuple):
    metrics: tuple[Metric, ...]  # the first that the project has been granted any of, else the last
    amount: float


INSTANCES = Metric("INSTANCES")
IN_USE_ADDRESSES = Metric("IN_USE_ADDRESSES")
NETWORKS = Metric("NETWORKS", regional=False)
ADDRESSES = {"EXTERNAL": Metric("STATIC_ADDRESSES"), "INTERNAL": Metric("INTERNAL_ADDRESSES")}
DISKS = {
    "pd-standard": Metric("DISKS_TOTAL_GB"),
    "pd-balanced": Metric("SSD_TOTAL_GB"),
    "pd-ssd": Metric("SSD_TOTAL_GB"),
    "hyperdisk-balanced": Metric("HDB_TOTAL_GB", "hyperdisk_balanced_total_storage"),
}


def cpu_metric(family: str) -> Metric:
    if family in _SHARED_POOL or family in _OWN_POOL:
        return Metric("CPUS" if family in _SHARED_POOL else f"{family.upper()}_CPUS")
    return Metric("CPUS_PER_VM_FAMILY", "cpus_per_vm_family", ("vm_family", family.upper()))


def gpu_metrics(accelerator: str) -> tuple[Metric, ...]:
    model = _model(accelerator)
    own = Metric(f"NVIDIA_{model}_GPUS")
    if model in _OLDER_GPUS or model.endswith("_VWS"):
        return (own,)
    by_family = Metric("GPUS_PER_GPU_FAMILY", "gpus_per_gpu_family", ("gpu_family", f"NVIDIA_{model}"))
    return (own, by_family) if model == "L4" else (by_family,)


def draws_of(machine: Machine, gpus: Mapping[str, float], local_ssds: int, preemptible: bool) -> Iterator[Draw]:
    """For one running VM, apart from its disks and addresses. `gpus` and `local_ssds` are those asked for."""

    def either(preferred: Metric, *standard: Metric) -> tuple[Metric, ...]:
        return (preferred, *standard) if preemptible else standard

    if not machine.gpus:  # a machine that comes with GPUs needs no quota of CPUs
        cpus = 1 if machine.shared_core else machine.cpus
        yield Draw(either(Metric("PREEMPTIBLE_CPUS"), cpu_metric(machine.family)), cpus)
        yield Draw((Metric("CPUS_ALL_REGIONS", regional=False),), cpus)
    for accelerator, count in (gpus or ({machine.gpu: math.floor(machine.gpus)} if machine.gpus else {})).items():
        if accelerator.startswith("nvidia-") and count:
            name = f"PREEMPTIBLE_NVIDIA_{_model(accelerator)}_GPUS"
            yield Draw(either(Metric(name, name.lower()), *gpu_metrics(accelerator)), count)
            yield Draw((Metric("GPUS_ALL_REGIONS", regional=False),), count)
    if ssds := 0 if machine.gpus and machine.local_ssds else max(local_ssds, machine.local_ssds):
        family = ("vm_family", machine.family.upper())
        by_family = Metric("LOCAL_SSD_TOTAL_GB_PER_VM_FAMILY", "local_ssd_total_storage_per_vm_family", family)
        if machine.family != "g4":
            yield Draw(either(Metric("PREEMPTIBLE_LOCAL_SSD_GB"), by_family), ssds * _LOCAL_SSD_GB)


def _model(accelerator: str) -> str:
    model = accelerator.removeprefix("nvidia-").removeprefix("tesla-").replace("-", "_").upper()
    return _GPU_NAMES.get(model, model)
