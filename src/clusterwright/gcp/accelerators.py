"""GPUs and TPUs."""

import math
from functools import cache

from clusterwright.gcp.tables import rows

# From Google's page on GPU machine types: for each number that an N1 VM can take, the most vCPUs that it may have.
ADDED_TO_N1 = {
    "nvidia-tesla-t4": {1: 48, 2: 48, 4: 96},
    "nvidia-tesla-p4": {1: 24, 2: 48, 4: 96},
    "nvidia-tesla-p100": {1: 16, 2: 32, 4: 96},
    "nvidia-tesla-v100": {1: 12, 2: 24, 4: 48, 8: 96},
}

_FLAT = ("2x2", "4x4", "4x8", "8x8", "8x16", "16x16")
_CUBIC = ("2x2x1", "2x2x2", "2x2x4", "2x4x4", "4x4x4", "4x4x8", "4x8x8", "8x8x8", "8x8x16", "8x16x16")
# For each version: how its types' names begin, what the number in a name counts for each chip, and its topologies.
TPU_VERSIONS = {
    "V2": ("v2", 2, _FLAT),
    "V3": ("v3", 2, (*_FLAT, "16x32", "32x32")),
    "V4": ("v4", 2, _CUBIC),
    "V5P": ("v5p", 2, _CUBIC),
    "V5LITE_POD": ("v5litepod", 1, ("1x1", "2x4", *_FLAT)),
    "V6E": ("v6e", 1, ("1x1", "2x4", *_FLAT)),
}


def known_gpus() -> list[str]:
    return [name for name, _ in rows("offers") if name.startswith("nvidia-")]


def chips_in(topology: str) -> int:
    return math.prod(map(int, topology.split("x")))


@cache
def tpu_types() -> dict[str, dict[str, str]]:
    """Each named type's version and topology."""
    return {
        f"{prefix}-{per_chip * chips_in(topology)}": {"type": version, "topology": topology}
        for version, (prefix, per_chip, topologies) in TPU_VERSIONS.items()
        for topology in topologies
    }
