"""Machine types, and the disks that they boot from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from clusterwright.gcp.tables import rows

_STANDARD, _BALANCED, _SSD, _HYPERDISK = "pd-standard", "pd-balanced", "pd-ssd", "hyperdisk-balanced"
# By the start of the machine type's name. Only what Google's pages confirm is listed.
_REFUSED_BOOT_DISKS: dict[str, tuple[str, ...]] = {
    prefix: refused
    for prefixes, refused in (
        ("e2 n1 n2 n2d t2a t2d c2 c2d a2", (_HYPERDISK,)),
        ("c3 c3d m1 a3-highgpu a3-megagpu a3-edgegpu", (_STANDARD,)),
        ("g2", (_STANDARD, _HYPERDISK)),
        ("h3", (_STANDARD, _SSD)),
        ("c4 c4a n4 h4d a3-ultragpu a4 a4x g4", (_STANDARD, _BALANCED, _SSD)),
    )
    for prefix in prefixes.split()
}
_GVNIC_ONLY = re.compile(r"c3d?|c4\w?|n4\w?|h3|h4d|m[34]|z3|a3|a4x?|g4|t2a")
_ARM = {"t2a", "c4a", "n4a", "a4x"}
_ONE_THREAD_PER_CORE = {"c4a", "n4a", "t2a", "t2d", "h3", "h4d"}
_TIER_1_CPUS = {"c2": 30, "c3d": 30, "c2d": 32, "n2": 32, "c4a": 32, "c3": 44, "z3": 44}
_TIER_1_CPUS |= {"n2d": 48, "c4": 48, "c4d": 48, "m4": 56, "m3": 64}


@dataclass(frozen=True, slots=True)
class Machine:
    name: str
    cpus: int
    memory_gib: float
    shared_core: bool = False
    gpu: str = ""
    gpus: float = 0  # the smallest G4 types have part of one
    local_ssds: int = 0

    @property
    def family(self) -> str:
        family = self.name.partition("-")[0]
        return "n1" if family == "custom" else family

    @property
    def is_arm(self) -> bool:
        return self.family in _ARM

    @property
    def needs_gvnic(self) -> bool:
        return bool(_GVNIC_ONLY.fullmatch(self.family))

    @property
    def can_migrate(self) -> bool:
        return not (self.gpus or self.family == "h4d" or self.name.endswith("-metal"))

    @property
    def can_set_threads(self) -> bool:
        return self.family not in _ONE_THREAD_PER_CORE and not self.shared_core and self.cpus >= 2

    @property
    def too_small_for_tier_1(self) -> bool:
        return self.cpus < _TIER_1_CPUS.get(self.family, 0)

    @property
    def default_disk(self) -> str:
        return next(disk for disk in (_STANDARD, _BALANCED, _HYPERDISK) if not self.refuses_disk(disk, boot=True))

    def refuses_disk(self, disk_type: str, boot: bool) -> bool:
        """True only where it is known to. Some families attach a Hyperdisk that they cannot boot from."""
        series = "-".join(self.name.split("-")[:2])
        refused = _REFUSED_BOOT_DISKS.get(series) or _REFUSED_BOOT_DISKS.get(self.family, ())
        return disk_type in refused and (boot or disk_type != _HYPERDISK)


@cache
def known_machines() -> Mapping[str, Machine]:
    return {
        name: Machine(name, int(cpus), float(memory), shared == "1", gpu, float(gpus), int(ssds))
        for name, cpus, memory, shared, gpu, gpus, ssds in rows("machines")
    }


def find_machine(name: str) -> Machine | None:
    """A listed or custom type. A family that is newer than our table is sized by its name."""
    if known := known_machines().get(name):
        return known
    if custom := re.fullmatch(r"(?:[a-z]\d[a-z]?-)?custom-(\d{1,4})-(\d{3,8})(?:-ext)?", name):
        return Machine(name, int(custom[1]), int(custom[2]) / 1024)
    newer = re.fullmatch(r"([a-z]\d[a-z]?)-(?:standard|high[a-z]+|[a-z]+(?:mem|gpu))-(\d{1,4})g?(?:-[a-z]+)*", name)
    if newer and all(machine.family != newer[1] for machine in known_machines().values()):
        return Machine(name, int(newer[2]), 4 * int(newer[2]))
    return None


@cache
def disk_sizes() -> Mapping[str, tuple[int, int]]:
    """Each disk type's least and greatest size in GB."""
    return {name: (int(least), int(most)) for name, least, most in rows("disks")}


@cache
def zones_without(family: str) -> frozenset[str]:
    """Zones that lacked a family which their region has. The table is from 2023, so it is no ground for a refusal."""
    return frozenset(zone for name, zones in rows("gaps") if name == family for zone in zones.split())
