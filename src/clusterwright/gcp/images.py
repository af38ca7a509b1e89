"""Public images, as of December 2026: from Google's page of operating system details, and SchedMD's list."""

import re
from functools import lru_cache

from clusterwright.tuples import NamedTuple

SIMULATED_BUILD = "simulated-build"  # in the sandbox: a metadata key of a build's VM, and a label of its image

_SLURM = "slurm-gcp-6-12-hpc-rocky-linux-8"

# Families in common use. A project has others too.
FAMILIES = {
    "almalinux-cloud": ("almalinux-8", "almalinux-9", "almalinux-9-arm64"),
    "centos-cloud": ("centos-stream-9",),
    "cloud-hpc-image-public": ("hpc-rocky-linux-8", "hpc-rocky-linux-9"),
    "cos-cloud": ("cos-stable", "cos-arm64-stable"),
    "debian-cloud": ("debian-12", "debian-12-arm64", "debian-13", "debian-13-arm64"),
    "rhel-cloud": ("rhel-8", "rhel-9", "rhel-9-arm64"),
    "rocky-linux-cloud": (
        *("rocky-linux-8", "rocky-linux-8-optimized-gcp", "rocky-linux-8-optimized-gcp-arm64"),
        *("rocky-linux-9", "rocky-linux-9-arm64", "rocky-linux-9-optimized-gcp", "rocky-linux-9-optimized-gcp-arm64"),
    ),
    "schedmd-slurm-public": (_SLURM, "slurm-gcp-6-12-hpc-rocky-linux-9", "slurm-gcp-6-11-ubuntu-2404-lts-arm64"),
    "ubuntu-os-cloud": ("ubuntu-2204-lts", "ubuntu-2204-lts-arm64", "ubuntu-2404-lts-amd64", "ubuntu-2404-lts-arm64"),
}
_OTHER_PUBLIC_PROJECTS = ("ml-images", "deeplearning-platform-release", "ubuntu-os-accelerator-images")

# A pattern for an image or a family, what became of it, and the family that follows it.
_RETIRED = (
    (r"^(slurm-gcp|schedmd-v5-slurm)-(5|2\d|6-(\d|1[01]))-(?!.*arm64)", "has been superseded", _SLURM),
    (r"^hpc-centos-7\b", "reached its end of life in June 2024", "hpc-rocky-linux-8"),
    (r"^centos-7\b", "reached its end of life in June 2024", "rocky-linux-9"),
    (r"^centos-(stream-)?8\b", "has reached its end of life", "centos-stream-9"),
    (r"\bdebian-(9|10)\b", "has reached its end of life", "debian-12"),
    (r"\bdebian-11\b", "reached its end of life in August 2026", "debian-12"),
    (r"^ubuntu-(minimal-)?(16|18|20)04\b", "has left standard support", "ubuntu-2204-lts"),
)


class Image(NamedTuple):
    project: str
    name: str  # of the image or the family

    @property
    def is_public(self) -> bool:
        return self.project in FAMILIES or self.project in _OTHER_PUBLIC_PROJECTS

    @property
    def is_arm(self) -> bool | None:
        """Only public images are sure to say so in their names."""
        return "arm64" in self.name or "aarch64" in self.name if self.project in FAMILIES else None

    @property
    def least_disk_gb(self) -> int:
        red_hat = self.project in FAMILIES and re.search(r"(rocky-linux|rhel|centos(-stream)?)-[789]\b", self.name)
        return 20 if red_hat else 0

    def retirement(self) -> "tuple[str, Image] | None":
        """What became of it, and its successor."""
        is_current = self.name in FAMILIES.get(self.project, ())
        for pattern, fate, family in _RETIRED if self.is_public and not is_current else ():
            if re.search(pattern, self.name):
                family += "-arm64" if self.is_arm and project_of(f"{family}-arm64") else ""
                return fate, Image(project_of(family) or self.project, family)
        return None


@lru_cache(maxsize=256)
def parse_image(text: str) -> Image | None:
    """None if the text names no project."""
    link = re.search(r"(?:^|/)projects/([^/]+)/global/images/(?:family/)?([^/]+)$", text)
    found = link or re.fullmatch(r"(?!family/)([^/]+)/([^/]+)", text)
    return Image(found[1], found[2]) if found else None


def project_of(family: str) -> str | None:
    return next((project for project, families in FAMILIES.items() if family in families), None)
