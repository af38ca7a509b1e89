"""The vCPUs and memory that a custom machine type can have, from Google's page on general-purpose machines."""

from collections.abc import Collection

from clusterwright.tuples import NamedTuple

MEMORY_STEP_MB = 256


class Shapes(NamedTuple):
    cpus: Collection[int]
    cpus_in_words: str
    least_mb: float  # for each vCPU
    most_mb: int
    extends: bool = True  # whether `-ext` at the end of the name lifts `most_mb`


SHAPES = {
    "n1": Shapes((1, *range(2, 97, 2)), "1, or an even number up to 96", 921.6, 6656),
    "n2": Shapes((*range(2, 33, 2), *range(36, 129, 4)), "an even number to 32, or a multiple of 4 to 128", 512, 8192),
    "n2d": Shapes((2, 4, 8, *range(16, 97, 16)), "2, 4, 8, or a multiple of 16 up to 96", 512, 8192),
    "e2": Shapes(range(2, 33, 2), "an even number up to 32", 512, 8192, extends=False),
}
CUSTOM_FAMILIES = (*SHAPES, "n4", "n4a", "n4d", "g2")
