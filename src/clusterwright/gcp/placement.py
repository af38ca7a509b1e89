"""Compact placement, from Google's overview of placement policies."""

from clusterwright.gcp.machines import Machine

NO_COMPACT_PLACEMENT = ("e2", "n1", "f1", "g1", "t2a", "t2d")
PROBABLY_NO_COMPACT_PLACEMENT = ("n4", "n4a", "n4d", "c4a")
_NO_MAX_DISTANCE = ("n2", "n2d", "m1", "m2", "m3", "a4x")


def max_distances(machine: Machine) -> tuple[int, ...]:
    if machine.family in _NO_MAX_DISTANCE:
        return ()
    if machine.series == "a3-ultragpu":
        return (2,)
    return (2, 3) if machine.family in ("a3", "a4") and machine.series != "a3-edgegpu" else (1, 2, 3)


def most_vms(machine: Machine, max_distance: int | None) -> int:
    return {1: 22, 2: 256 if machine.family == "a3" else 150}.get(max_distance or 3, 1500)
