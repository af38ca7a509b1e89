"""The conda-forge builds that this release was tested with."""

import re
from pathlib import Path

from clusterwright.cache import cache_directory
from clusterwright.tuples import NamedTuple


class Package(NamedTuple):
    name: str  # on conda-forge
    version: str
    program: str  # the one file that we keep from it

    def __str__(self) -> str:
        return f"{self.name} {self.version}"

    @property
    def path(self) -> Path:
        return tools_directory() / f"{self.name}-{self.version}" / self.program


def tools_directory() -> Path:
    return cache_directory() / "tools"


def _provider(kind: str, version: str) -> Package:
    return Package(f"terraform-provider-{kind}", version, f"terraform-provider-{kind}")


PROGRAMS = {
    "terraform": Package("terraform", "1.15.5", "terraform"),
    "tofu": Package("opentofu", "1.11.5", "tofu"),
    # The last release that has the googlecompute plugin built in.
    "packer": Package("packer", "1.9.5", "packer"),
}

HELM = Package("kubernetes-helm", "4.2.0", "helm")
# The sandbox's GKE clusters.
API_SERVER = Package("kubernetes-server", "1.34.3", "kube-apiserver")
ETCD = Package("etcd", "3.4.16", "etcd")

_GOOGLE = _provider("google", "7.33.0")

# By source address, without the registry's host.
PROVIDERS = {
    "hashicorp/google": _GOOGLE,
    # conda-forge has no beta build. The GA one stands in, and refuses what only the beta one knows.
    "hashicorp/google-beta": _GOOGLE,
    "hashicorp/local": _provider("local", "2.9.0"),
    "hashicorp/null": _provider("null", "3.3.0"),
    "hashicorp/random": _provider("random", "3.9.0"),
    "hashicorp/time": _provider("time", "0.14.0"),
    "hashicorp/external": _provider("external", "2.4.0"),
    "hashicorp/helm": _provider("helm", "3.1.2"),
    "hashicorp/http": _provider("http", "3.6.0"),
    "hashicorp/kubernetes": _provider("kubernetes", "3.1.0"),
    "hashicorp/tls": _provider("tls", "4.3.0"),
    "alekc/kubectl": _provider("kubectl", "2.1.3"),
}

COMMON_PROVIDERS = tuple(f"hashicorp/{kind}" for kind in ("google", "google-beta", "local", "null", "random", "time"))

# A resource's type, a provider's block or argument, or the end of a source address.
_MENTION = re.compile(rb'\b(?:(?:resource|data|ephemeral|provider)\s+"|provider\s*=\s*|source\s*=\s*"\w\S*/)([a-z-]+)')
_JSON_MENTION = re.compile(rb'["/]([a-z-]+)')


def has_kubernetes(directory: Path) -> bool:
    """Whether any module makes a GKE cluster, looks one up, or applies objects to one."""
    marks = (b'"google_container_cluster"', b'"clusterwright", "kubernetes"')
    code = (path.read_bytes() for path in directory.rglob("*.tf") if path.is_file())
    return any(mark in text for text in code for mark in marks)


def providers_named_in(directory: Path) -> list[str]:
    """Errs on the generous side: one too many costs a download and nothing else."""
    words = {
        word.decode()
        for pattern, mention in (("*.tf", _MENTION), ("*.tf.json", _JSON_MENTION))
        for path in directory.rglob(pattern)
        if path.is_file()
        for word in mention.findall(path.read_bytes())
    }
    return [source for source in PROVIDERS if source.partition("/")[2] in words]
