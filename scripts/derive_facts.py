"""Rebuilds gcp/data/ from the tables of github.com/Cyclenerd/google-cloud-pricing-cost-calculator.

python scripts/derive_facts.py DIRECTORY DATE

DIRECTORY holds that project's tools/*.csv, and its pricing.yml as pricing.yml.gz. DATE is that of its commit, as
2026-08-20; prices take their date from the price list. The values of enumerations come from the discovery documents
that scripts/trim_discovery.py keeps.
"""

import csv
import gzip
import json
import re
import sys
from collections.abc import Iterable
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

import yaml

OUTPUT = Path(__file__).parent.parent / "src/clusterwright/gcp/data"
APIS = OUTPUT.parent.parent / "sandbox/apis"
CREDIT = "# Derived by scripts/derive_facts.py from data that is copyright {}, Apache-2.0 (see NOTICE), as of {}"

# From Google's page on accelerator-optimized machines: the GPU, and the local SSD disks that come with each GPU.
ACCELERATED = {
    "a2-highgpu": ("nvidia-tesla-a100", 0),
    "a2-megagpu": ("nvidia-tesla-a100", 0),
    "a2-ultragpu": ("nvidia-a100-80gb", 1),
    "a3-edgegpu": ("nvidia-h100-80gb", 2),
    "a3-highgpu": ("nvidia-h100-80gb", 2),
    "a3-megagpu": ("nvidia-h100-mega-80gb", 2),
    "a3-ultragpu": ("nvidia-h200-141gb", 4),
    "a4-highgpu": ("nvidia-b200", 4),
    "a4x-highgpu": ("nvidia-gb200", 1),
    "a4x-maxgpu": ("nvidia-gb300", 1),
}
PRICED_GPUS = {"l4": "nvidia-l4", "rtx6000": "nvidia-rtx-pro-6000"}
# Our name for each price by the GiB-month, and the price list's.
STORAGE = {
    "pd-standard": ("hdd", "month"),
    "pd-balanced": ("balanced", "month"),
    "pd-ssd": ("ssd", "month"),
    "pd-extreme": ("extreme", "month"),
    "hyperdisk-extreme": ("hyperdisk-extreme", "month"),
    "regional-pd-standard": ("hdd-replicated", "month"),
    "regional-pd-balanced": ("balanced-replicated", "month"),
    "regional-pd-ssd": ("ssd-replicated", "month"),
    "local-ssd": ("local", "month"),
    "spot-local-ssd": ("local", "month_spot"),
}
LICENCES = ("rhel", "rhel-sap", "sles", "sles-sap", "windows")
HOURS_A_MONTH = 730
# For each API, the fields whose values `check` knows.
ENUMERATIONS = {
    "compute": """
        AccessConfig.networkTier Address.addressType Address.purpose AdvancedMachineFeatures.performanceMonitoringUnit
        AttachedDisk.interface AttachedDisk.mode AttachedDisk.type ConfidentialInstanceConfig.confidentialInstanceType
        Firewall.direction FirewallLogConfig.metadata NetworkInterface.nicType NetworkInterface.stackType
        NetworkPerformanceConfig.totalEgressBandwidthTier NetworkRoutingConfig.routingMode
        ReservationAffinity.consumeReservationType ResourcePolicyGroupPlacementPolicy.collocation
        RouterNat.natIpAllocateOption RouterNat.sourceSubnetworkIpRangesToNat Scheduling.instanceTerminationAction
        Scheduling.onHostMaintenance Scheduling.provisioningModel Subnetwork.ipv6AccessType Subnetwork.purpose
        Subnetwork.role Subnetwork.stackType
    """,
    "file": """
        Instance.protocol Instance.tier NetworkConfig.connectMode NfsExportOptions.accessMode
        NfsExportOptions.squashMode
    """,
    "sql": "DatabaseInstance.databaseVersion Settings.availabilityType Settings.edition",
}


def read(path: Path) -> list[list[str]]:
    return list(csv.reader(path.read_text(encoding="utf-8").splitlines()[1:], delimiter=";"))


def write(name: str, credit: str, header: str, rows: Iterable[Iterable[object]]) -> None:
    lines = [credit, header, *(",".join(map(str, row)) for row in rows)]
    (OUTPUT / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def attachments(name: str, priced: dict[str, float]) -> tuple[str, str, int]:
    """The GPU's type, how many, and the number of bundled local SSD disks."""
    if match := re.match(r"(a\w+-\w+gpu)-(\d+)g", name):
        gpu, disks = ACCELERATED[match[1]]
        return gpu, match[2], 0 if name.endswith("nolssd") else disks * int(match[2])
    for key, gpu in PRICED_GPUS.items():
        if key in priced:
            return gpu, f"{priced[key]:g}", 0
    return "", "0", int(priced.get("local-ssd", 0)) // (3000 if name.startswith("z3-") else 375)


def gaps(source: Path, zones: list[list[str]]) -> Iterable[tuple[str, str]]:
    """For each family, the zones that lack it although another zone of their region has it."""
    offered: dict[str, set[str]] = {}
    for name, *_, zone in read(source / "machinetypezone.csv"):
        offered.setdefault(name.partition("-")[0], set()).add(zone)
    for family, having in sorted(offered.items()):
        regions = {zone.rpartition("-")[0] for zone in having}
        if lacking := sorted(zone for zone, region, *_ in zones if region in regions and zone not in having):
            yield family, " ".join(lacking)


def offers(source: Path, regions: list[str]) -> Iterable[tuple[str, str]]:
    """For each type of machine or accelerator, a bit for each row of regions.csv, the first row's lowest."""
    masks: dict[str, int] = {}
    for name, *_, region in read(source / "machinetyperegion.csv") + read(source / "acceleratortyperegion.csv"):
        masks[name] = masks.get(name, 0) | 1 << regions.index(region)
    return ((name, f"{mask:x}") for name, mask in masks.items())


def write_choices() -> None:
    apis = {name: json.loads((APIS / f"{name}.json").read_bytes()) for name in ENUMERATIONS}
    choices = [
        (field, " ".join(apis[name]["schemas"][schema]["properties"][attribute]["enum"]))
        for name, fields in ENUMERATIONS.items()
        for field in fields.split()
        for schema, attribute in [field.split(".")]
    ]
    day = date.fromisoformat(min(api["revision"] for api in apis.values()))
    write("choices.csv", CREDIT.format("Google LLC", day), "field,values", choices)


def figure(price: float | None, divisor: float = 1) -> str:
    return f"{price / divisor:.10g}" if price else ""


def shared(rows: Iterable[tuple[str, tuple[str, ...]]]) -> Iterable[tuple[str, ...]]:
    """Names whose fields are the same get one row."""
    names: dict[tuple[str, ...], list[str]] = {}
    for name, fields in rows:
        names.setdefault(fields, []).append(name)
    return ((" ".join(alike), *fields) for fields, alike in names.items())


def machine_rates(costs: dict[str, dict[str, float]], cpus: int, regions: list[str]) -> tuple[str, ...]:
    """By the vCPU, since the sizes of a series then have the same rates."""
    shares = {round(cost["month"] / cost["hour"] / HOURS_A_MONTH, 6) for cost in costs.values() if cost.get("hour")}
    (share,) = shares or {1}  # the sustained-use discount is the same everywhere
    hourly = (costs.get(region, {}).get(key) for key in ("hour", "hour_spot") for region in regions)
    return (figure(share), *(figure(price, cpus) for price in hourly))


def write_prices(prices: dict[str, Any], cpus: dict[str, int], regions: list[str]) -> None:
    credit = CREDIT.format("Nils Knieling", datetime.fromtimestamp(prices["about"]["timestamp"], UTC).date())
    compute = prices["compute"]
    machines = {
        name: entry["cost"] for name, entry in compute["instance"].items() if name in cpus and entry.get("cost")
    }
    write(
        "machine_prices.csv",
        credit,
        ",".join(("names", "share_paid_in_a_full_month", *regions, *(f"spot {region}" for region in regions))),
        shared((name, machine_rates(costs, cpus[name], regions)) for name, costs in machines.items()),
    )
    write(
        "licence_prices.csv",
        credit,
        ",".join(("names", *LICENCES)),
        shared(
            (name, tuple(figure(entry["cost"].get(system, {}).get("hour")) for system in LICENCES))
            for name, entry in compute["license"].items()
            if name in cpus
        ),
    )
    network = compute["network"]
    others = {name: (compute["storage"][key], unit) for name, (key, unit) in STORAGE.items()}
    others |= {"address": (network["ip"]["vm"], "hour"), "unused-address": (network["ip"]["unused"], "hour")}
    others |= {"full-nat": (network["nat"]["gateway"], "hour")}
    write(
        "other_prices.csv",
        credit,
        ",".join(("names", *regions)),
        (
            (name, *(figure(entry["cost"].get(region, {}).get(unit)) for region in regions))
            for name, (entry, unit) in others.items()
        ),
    )


def main(source: Path, day: date) -> None:
    credit = CREDIT.format("Nils Knieling", day)
    prices = yaml.load(gzip.decompress((source / "pricing.yml.gz").read_bytes()), yaml.CSafeLoader)
    priced = prices["compute"]["instance"]
    write(
        "machines.csv",
        credit,
        "name,cpus,memory_gib,shared_core,gpu,gpus,local_ssds",
        (
            (name, cpus, f"{float(memory):g}", int(shared == "True"), *attachments(name, priced.get(name, {})))
            for name, cpus, shared, memory, *_ in read(source / "machinetypes.csv")
        ),
    )
    zones, regions = read(source / "zones.csv"), [region for region, *_ in read(source / "regions.csv")]
    write(
        "regions.csv",
        credit,
        "name,zones",
        (  # the list of zones is older than the list of regions; a region opens with three
            (region, "".join(sorted(zone[-1] for zone, within, *_ in zones if within == region)) or "abc")
            for region in regions
        ),
    )
    write("offers.csv", credit, "name,regions", offers(source, regions))
    write("gaps.csv", credit, "family,zones", gaps(source, zones))
    write(
        "disks.csv",
        credit,
        "name,least_gb,most_gb",
        ((name, *re.findall(r"\d+", sizes)) for name, sizes, _ in read(source / "disktypes.csv")),
    )
    write_prices(prices, {name: int(cpus) for name, cpus, *_ in read(source / "machinetypes.csv")}, regions)
    write_choices()


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), date.fromisoformat(sys.argv[2]))
