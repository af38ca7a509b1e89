"""Regions and zones."""

import re
from collections.abc import Mapping
from functools import cache

from clusterwright.gcp.tables import row, rows

_REGION = (
    r"(africa|asia|australia|europe|me|northamerica|southamerica|us)-(central|east|west|(north|south)(east|west)?)\d\d?"
)


@cache
def known_regions() -> Mapping[str, tuple[str, ...]]:
    """Each region's zones."""
    return {region: tuple(f"{region}-{letter}" for letter in letters) for region, letters in rows("regions")}


def region_of(zone: str) -> str:
    return zone.rpartition("-")[0]


def zones_in(region: str) -> tuple[str, ...]:
    return known_regions().get(region) or tuple(f"{region}-{letter}" for letter in "abc")


def may_be_region(name: str) -> bool:
    """Also true of a region that is newer than our table."""
    return name in known_regions() or bool(re.fullmatch(_REGION, name))


def may_be_zone(name: str) -> bool:
    region, _, suffix = name.rpartition("-")
    return may_be_region(region) and (name in zones_in(region) or bool(re.fullmatch(r"ai\d[a-z]", suffix)))


@cache
def regions_offering(name: str) -> tuple[str, ...]:
    """For a type of machine or accelerator. Empty if it is not listed."""
    mask = int(found[1], 16) if (found := row("offers", name)) else 0
    return tuple(region for position, region in enumerate(known_regions()) if mask >> position & 1)
