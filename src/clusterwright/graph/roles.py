"""What part a module plays, from the folder that it is in or else from what it makes."""

from collections.abc import Collection
from pathlib import PurePosixPath

from clusterwright.graph.model import Role
from clusterwright.modules.module import Module

_BY_FOLDER = {
    "network": Role.NETWORK,
    "project": Role.ACCESS,
    "iam": Role.ACCESS,
    "security": Role.ACCESS,
    "file-system": Role.STORAGE,
    "storage": Role.STORAGE,
    "database": Role.DATABASE,
    "scripts": Role.SOFTWARE,
    "packer": Role.SOFTWARE,
    "management": Role.SOFTWARE,
    "scheduler": Role.SCHEDULER,
    "compute": Role.COMPUTE,
    "remote-desktop": Role.COMPUTE,
    "monitoring": Role.OTHER,
}
# By the start of a resource's type after `google_`. The first that fits wins: a VM often brings a firewall rule.
_BY_RESOURCE = {
    Role.SCHEDULER: ("container_cluster",),
    Role.COMPUTE: ("compute_instance", "compute_region_instance", "container_node_pool", "tpu_", "workbench_"),
    Role.DATABASE: ("sql_", "bigquery_", "spanner_", "alloydb_", "redis_"),
    Role.STORAGE: ("filestore_", "lustre_", "parallelstore_", "netapp_", "storage_bucket ", "compute_disk"),
    Role.NETWORK: ("compute_network", "compute_subnetwork", "compute_firewall", "compute_router", "dns_"),
    Role.SOFTWARE: ("compute_image", "artifact_registry_", "storage_bucket_object"),
    Role.ACCESS: ("service_account", "project", "secret_manager_", "kms_"),
}
_BY_OUTPUT = {"network_storage": Role.STORAGE, "subnetwork_self_link": Role.NETWORK, "startup_script": Role.SOFTWARE}


def role_of(module: Module, resource_types: Collection[str], has_vms: bool) -> Role:
    if module.kind == "packer":
        return Role.SOFTWARE
    if role := _BY_FOLDER.get(_path(module).parent.name):
        return role
    made = [f"{name.removeprefix('google_')} " for name in resource_types]
    made += ["compute_instance"] * has_vms
    by_resource = (role for role, starts in _BY_RESOURCE.items() if any(name.startswith(starts) for name in made))
    by_output = (role for name, role in _BY_OUTPUT.items() if name in module.interface.outputs)
    return next(by_resource, None) or next(by_output, Role.OTHER)


def kind_of(module: Module) -> str:
    return _path(module).name.removesuffix(".git")


def _path(module: Module) -> PurePosixPath:
    """Without the user, password and query of a remote source."""
    if module.origin == "remote":
        return PurePosixPath(module.subdirectory or module.source.partition("?")[0].rpartition("@")[2])
    return PurePosixPath(module.source)
