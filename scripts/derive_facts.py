"""Rebuilds gcp/data/ from the tables of github.com/Cyclenerd/google-cloud-pricing-cost-calculator.

python scripts/derive_facts.py DIRECTORY

DIRECTORY holds that project's tools/*.csv, and its pricing.yml as pricing.yml.gz.
"""

import csv
import gzip
import re
import sys
from collections.abc import Iterable
from pathlib import Path

import yaml

OUTPUT = Path(__file__).parent.parent / "src/clusterwright/gcp/data"
CREDIT = "# Derived by scripts/derive_facts.py from data that is copyright Nils Knieling, Apache-2.0. See NOTICE.\n"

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


def read(path: Path) -> list[list[str]]:
    return list(csv.reader(path.read_text(encoding="utf-8").splitlines()[1:], delimiter=";"))


def write(name: str, header: str, rows: Iterable[Iterable[object]]) -> None:
    lines = [header, *(",".join(map(str, row)) for row in rows)]
    (OUTPUT / name).write_text(CREDIT + "\n".join(lines) + "\n", encoding="utf-8")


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


def main(source: Path) -> None:
    prices = yaml.load(gzip.decompress((source / "pricing.yml.gz").read_bytes()), yaml.CSafeLoader)
    priced = prices["compute"]["instance"]
    write(
        "machines.csv",
        "name,cpus,memory_gib,shared_core,gpu,gpus,local_ssds",
        (
            (name, cpus, f"{float(memory):g}", int(shared == "True"), *attachments(name, priced.get(name, {})))
            for name, cpus, shared, memory, *_ in read(source / "machinetypes.csv")
        ),
    )
    zones = read(source / "zones.csv")
    write(
        "regions.csv",
        "name,zones",
        (  # the list of zones is older than the list of regions; a region opens with three
            (region, "".join(sorted(zone[-1] for zone, within, *_ in zones if within == region)) or "abc")
            for region, *_ in read(source / "regions.csv")
        ),
    )
    write("gaps.csv", "family,zones", gaps(source, zones))
    write(
        "disks.csv",
        "name,least_gb,most_gb",
        ((name, *re.findall(r"\d+", sizes)) for name, sizes, _ in read(source / "disktypes.csv")),
    )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
