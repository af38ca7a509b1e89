"""Filestore's tiers and the sizes that they take, in GiB."""

from clusterwright.tuples import NamedTuple


class Tier(NamedTuple):
    sizes: tuple[range, ...]
    regional: bool = False
    basic: bool = False
    prefix_length: int = 26  # of the address range that an instance reserves

    @property
    def longest_share_name(self) -> int:
        return 16 if self.basic else 63

    @property
    def share_name_pattern(self) -> str:
        return f"[a-z][a-z0-9_]{{0,{self.longest_share_name - 1}}}"

    def takes(self, capacity_gib: int) -> bool:
        return any(capacity_gib in band for band in self.sizes)

    def describe_sizes(self) -> str:
        return " or ".join(
            f"{band[0]} to {band[-1]} GiB" + (f" in steps of {band.step}" if band.step > 1 else "")
            for band in self.sizes
        )


_HDD = Tier((range(1024, 65434),), basic=True, prefix_length=29)
_SSD = Tier((range(2560, 65434),), basic=True, prefix_length=29)
_LOW_BAND = range(100, 10240)
SURE_LOW_BAND = range(1024, 10240, 256)  # some regions take only these
_HIGH_BAND = range(10240, 102401, 2560)

TIERS = {
    "BASIC_HDD": _HDD,
    "STANDARD": _HDD,
    "BASIC_SSD": _SSD,
    "PREMIUM": _SSD,
    "ZONAL": Tier((_LOW_BAND, _HIGH_BAND)),
    "REGIONAL": Tier((_LOW_BAND, _HIGH_BAND), regional=True),
    "HIGH_SCALE_SSD": Tier((_HIGH_BAND,), prefix_length=24),
    "ENTERPRISE": Tier((range(1024, 10241, 256),), regional=True),
}
