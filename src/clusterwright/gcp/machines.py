"""Machine types, and what each can be given."""

import re
from collections.abc import Mapping
from functools import cache

from clusterwright.gcp.tables import row, rows
from clusterwright.tuples import NamedTuple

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
_PROBABLY_HYPERDISK_ONLY = {"c4d", "c4n", "n4a", "n4d", "m4", "m4n", "x4"}
_GVNIC_ONLY = r"c3d?|c4\w?|n4\w?|h3|h4d|m[34]|z3|a3|a4x?|g4|t2a"
_ARM = {"t2a", "c4a", "n4a", "a4x"}
_ONE_THREAD_PER_CORE = {"c4a", "n4a", "t2a", "t2d", "h3", "h4d"}
_TIER_1_CPUS = {"c2": 30, "c3d": 30, "c2d": 32, "n2": 32, "c4a": 32, "c3": 44, "z3": 44}
_TIER_1_CPUS |= {"n2d": 48, "c4": 48, "c4d": 48, "m4": 56, "m3": 64}
_NO_TIER_1 = {"e2", "f1", "g1", "n1", "t2a", "t2d", "n4", "n4a", "n4d", "h3"}
_NOT_CONFIDENTIAL = {"e2", "f1", "g1", "n1", "n2", "c2", "t2a", "t2d", "m1", "m2", "m3", "a2", "g2", "h3"}
_NO_LOCAL_SSD = {"e2", "f1", "g1", "t2a", "t2d", "n4", "n4a", "n4d", "h3", "m2"}
_ONLY_BUNDLED_SSD = {"c3", "c3d", "c4", "c4a", "c4d", "h4d"}
# From Google's page on Local SSD. Each limit on vCPUs that a machine exceeds takes away the lowest count.
_LOCAL_SSD_COUNTS = {
    "n1": ((1, 2, 3, 4, 5, 6, 7, 8, 16, 24), ()),
    "n2": ((1, 2, 4, 8, 16, 24), (10, 20, 40, 80)),
    "n2d": ((1, 2, 4, 8, 16, 24), (16, 48, 80)),
    "c2": ((1, 2, 4, 8), (8, 16, 30)),
    "c2d": ((1, 2, 4, 8), (16, 32, 56)),
    "a2": ((1, 2, 4, 8), (12, 24, 48)),
    "m3": ((4, 8), (64,)),
}


class Machine(NamedTuple):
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
    def series(self) -> str:
        """Such as `a3-megagpu`."""
        return "-".join(self.name.split("-")[:2])

    @property
    def is_arm(self) -> bool:
        return self.family in _ARM

    @property
    def processor(self) -> str:
        """Who makes it. An E2 VM may get either Intel's or AMD's."""
        return "Arm" if self.is_arm else "AMD" if self.family.endswith("d") or self.family == "g4" else "Intel"

    @property
    def needs_gvnic(self) -> bool:
        return bool(re.fullmatch(_GVNIC_ONLY, self.family))

    @property
    def can_migrate(self) -> bool:
        return not (self.gpus or self.family == "h4d" or self.name.endswith("-metal"))

    @property
    def can_set_threads(self) -> bool:
        return self.family not in _ONE_THREAD_PER_CORE and not self.shared_core and self.cpus >= 2

    @property
    def cpus_for_tier_1(self) -> int:
        return _TIER_1_CPUS.get(self.family, 0)

    @property
    def too_small_for_tier_1(self) -> bool:
        return self.cpus < self.cpus_for_tier_1

    @property
    def lacks_tier_1(self) -> bool:
        return self.family in _NO_TIER_1

    @property
    def cannot_be_confidential(self) -> bool:
        return self.family in _NOT_CONFIDENTIAL

    @property
    def local_ssd_counts(self) -> tuple[int, ...] | None:
        """The numbers of local SSD disks, besides 0, that it can have. None if they are not known."""
        if self.local_ssds:
            return (self.local_ssds,)
        if self.family in _NO_LOCAL_SSD or (self.family in _ONLY_BUNDLED_SSD and "lssd" not in self.name):
            return ()
        if self.family not in _LOCAL_SSD_COUNTS:
            return None
        counts, limits = _LOCAL_SSD_COUNTS[self.family]
        return counts[sum(self.cpus > limit for limit in limits) :]

    @property
    def default_disk(self) -> str:
        return next(disk for disk in (_STANDARD, _BALANCED, _HYPERDISK) if not self.refuses_disk(disk, boot=True))

    def refuses_disk(self, disk_type: str, boot: bool) -> bool:
        """True only where it is known to. Some families attach a Hyperdisk that they cannot boot from."""
        refused = _REFUSED_BOOT_DISKS.get(self.series) or _REFUSED_BOOT_DISKS.get(self.family, ())
        return disk_type in refused and (boot or disk_type != _HYPERDISK)

    def probably_refuses_disk(self, disk_type: str) -> bool:
        if self.family in _PROBABLY_HYPERDISK_ONLY or self.name.endswith("-metal"):
            return disk_type.startswith("pd-")
        return self.family in ("m2", "m3", "z3") and disk_type == _STANDARD


def _machine(name: str, cpus: str, memory: str, shared: str, gpu: str, gpus: str, ssds: str) -> Machine:
    return Machine(name, int(cpus), float(memory), shared == "1", gpu, float(gpus), int(ssds))


@cache
def known_machines() -> Mapping[str, Machine]:
    return {fields[0]: _machine(*fields) for fields in rows("machines")}


@cache
def certain_machine(name: str) -> Machine | None:
    """A listed or custom type."""
    if fields := row("machines", name):
        return _machine(*fields)
    if custom := re.fullmatch(r"(?:[a-z]\d[a-z]?-)?custom-(\d{1,4})-(\d{3,8})(?:-ext)?", name):
        return Machine(name, int(custom[1]), int(custom[2]) / 1024)
    if shared := re.fullmatch(r"e2-custom-(?:micro|small|medium)-(\d{4})", name):
        return Machine(name, 2, int(shared[1]) / 1024, shared_core=True)
    return None


def find_machine(name: str) -> Machine | None:
    """A family that is newer than our table is sized by its name."""
    if known := certain_machine(name):
        return known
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
