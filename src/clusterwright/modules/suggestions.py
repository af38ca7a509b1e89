"""Why a source names no built-in module, and what to write instead."""

from collections.abc import Sequence

from clusterwright.diagnostics import UserError, nearest

_RENAMED = {
    "cloud-batch-job": "scheduler/batch-job-template",
    "cloud-batch-login-node": "scheduler/batch-login-node",
    "htcondor-configure": "scheduler/htcondor-setup",
    "spack-install": "scripts/spack-setup",
}

# Cluster Toolkit's modules by role, so that one which the library lacks is not taken for a misspelling.
_TOOLKIT_MODULES = {
    "compute": "gke-job-template gke-node-pool htcondor-execute-point mig notebook pbspro-execution resource-policy",
    "database": "bigquery-dataset bigquery-table",
    "file-system": "DDN-EXAScaler gke-persistent-volume gke-storage managed-lustre nfs-server parallelstore",
    "management": "kubectl-apply",
    "monitoring": "dashboard",
    "network": "gpu-rdma-vpc multivpc",
    "packer": "custom-image",
    "project": "new-project",
    "pubsub": "bigquery-sub topic",
    "remote-desktop": "chrome-remote-desktop",
    "scheduler": """
        batch-job-template batch-login-node gke-cluster htcondor-access-point htcondor-central-manager
        htcondor-pool-secrets htcondor-service-accounts htcondor-setup pbspro-client pbspro-server
        pre-existing-gke-cluster
    """,
    "scripts": """
        htcondor-install omnia-install pbspro-install pbspro-preinstall pbspro-qmgr ramble-execute ramble-setup
        spack-execute spack-setup windows-startup-script
    """,
}
_PUBLISHED = [f"{role}/{name}" for role, names in _TOOLKIT_MODULES.items() for name in names.split()]
_NOT_YET = "Clusterwright does not offer it yet"
_SEE_LIST = "`clusterwright modules list` shows the built-in modules"


def unknown_builtin(source: str, path: str, offered: Sequence[str]) -> UserError:
    """`path` is `source` without its prefix."""
    if successor := _RENAMED.get(_name(path)):
        caveat = "" if successor in offered else f", but {_NOT_YET}"
        return UserError(f"`{source}` has been renamed", f"its successor is `modules/{successor}`{caveat}")
    if path in _PUBLISHED:
        return UserError(
            f"`{source}` is a Cluster Toolkit module, but {_NOT_YET}",
            f"use a local or git source for it; {_SEE_LIST}",
        )
    match = _nearest_path(path, offered)
    if match is None:
        hint = _SEE_LIST
    elif match in offered:
        hint = f"did you mean `modules/{match}`?"
    else:
        hint = f"the nearest name is Cluster Toolkit's `modules/{match}`, but {_NOT_YET}"
    return UserError(f"there is no built-in module `{source}`", hint)


def resembles_builtin(path: str, offered: Sequence[str]) -> bool:
    return "/" in path and (_name(path) in _RENAMED or _nearest_path(path, offered) is not None)


def _nearest_path(path: str, offered: Sequence[str]) -> str | None:
    """By name alone, since the role is the easier half to get wrong."""
    by_name = {_name(known): known for known in [*offered, *_PUBLISHED]}
    return by_name.get(nearest(_name(path), by_name) or "")


def _name(path: str) -> str:
    return path.rpartition("/")[2]
