"""cluster.json: what Terraform tells a cluster's VMs. It holds no secret."""

from __future__ import annotations

import hashlib
import json
from typing import Any, NamedTuple

from ..system import Failure

FORMAT = 1
CLUSTER_LABEL = "clusterwright_cluster"
GUEST_LABEL = "clusterwright_joins"  # on VMs whose module cannot know the cluster's identity
REVISION_LABEL = "slurm_revision"


class Mount(NamedTuple):
    local_mount: str
    fs_type: str
    export: str | None  # the path on the controller, if that is the server
    script: str


class Script(NamedTuple):
    name: str
    content: str
    timeout: float


class Setup(NamedTuple):
    mounts: tuple[Mount, ...] = ()
    scripts: tuple[Script, ...] = ()

    def then(self, later: Setup) -> Setup:
        return Setup(self.mounts + later.mounts, self.scripts + later.scripts)


class Controller(NamedTuple):
    name: str
    address: str | None

    @property
    def host(self) -> str:
        return self.address or self.name


class Nodeset(NamedTuple):
    name: str
    static: int
    dynamic: int
    node_conf: dict[str, str | None]  # None leaves a key out
    template: str
    region: str
    zones: list[str]  # empty for all of the region
    preferred_zones: list[str]
    denied_zones: list[str]
    target_shape: str
    placement: bool
    max_distance: int | None
    accelerator_topology: str | None
    reservation: str | None
    future_reservation: str | None
    flex: dict[str, Any] | None
    instance_properties: dict[str, Any] | None
    maintenance_interval: str | None
    maintenance_reservation: bool
    opportunistic_maintenance: bool
    metadata: dict[str, str]
    setup: Setup


class TpuNodeset(NamedTuple):
    name: str
    static: int
    dynamic: int
    project: str
    zone: str
    node_type: str | None
    accelerator_config: dict[str, str] | None
    tf_version: str
    preemptible: bool
    preserve: bool
    reserved: bool
    data_disks: list[str]
    docker_image: str
    subnetwork: str
    public_ip: bool
    service_account: dict[str, Any]
    labels: dict[str, str]
    metadata: dict[str, str]
    setup: Setup


class Partition(NamedTuple):
    name: str
    nodesets: list[str]
    exclusive: bool
    conf: dict[str, str | None]


class Hybrid(NamedTuple):
    install_dir: str
    slurm_bin_dir: str | None
    log_dir: str | None
    credentials: str | None


class Cluster(NamedTuple):
    digest: str
    name: str
    id: str
    project: str
    universe_domain: str
    compute_api: str
    controllers: list[Controller]
    port: str
    hybrid: Hybrid | None
    auth: str
    key_mount: dict[str, str] | None
    state_disk: str | None
    database_secret: str | None
    bigquery_load: bool
    debug: bool
    log_flags: list[str]
    cloud_parameters: dict[str, Any]
    templates: dict[str, str | None]
    hooks: dict[str, list[dict[str, str]]]
    external_hooks: bool
    gpu_check: list[str]
    setup: dict[str, Setup]  # by role, each with the mounts of the whole cluster first
    nodesets: dict[str, Nodeset]
    dynamic_nodesets: dict[str, str]  # name to feature
    tpu_nodesets: dict[str, TpuNodeset]
    partitions: dict[str, Partition]

    @property
    def scaled(self) -> dict[str, Nodeset | TpuNodeset]:
        """The nodesets whose VMs the controller makes."""
        return {**self.nodesets, **self.tpu_nodesets}

    def node_setup(self, nodeset: str) -> Setup:
        known = self.scaled.get(nodeset)
        return self.setup["compute"].then(known.setup if known else Setup())

    def node_names(self, nodeset: Nodeset | TpuNodeset) -> list[str]:
        """The static ones come first."""
        return [f"{self.name}-{nodeset.name}-{index}" for index in range(nodeset.static + nodeset.dynamic)]

    def revision(self, nodeset: Nodeset | TpuNodeset) -> str:
        """Changes when a running VM is no longer what the nodeset would start."""
        fields = {**nodeset._asdict(), "setup": self.node_setup(nodeset.name), "auth": self.auth}
        for name in _LEAVE_VMS_ALONE:
            fields.pop(name, None)
        fields["setup"] = (fields["setup"].mounts, [script.content for script in fields["setup"].scripts])
        fields["controllers"] = self.controllers
        return hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()[:12]


_LEAVE_VMS_ALONE = (
    "static",
    "dynamic",
    "preferred_zones",
    "target_shape",
    "maintenance_reservation",
    "opportunistic_maintenance",
    "preserve",
)


def read_setup(given: dict[str, Any]) -> Setup:
    return Setup(
        tuple(Mount(**mount) for mount in given.get("mounts", ())),
        tuple(Script(**script) for script in given.get("scripts", ())),
    )


def read_cluster(content: bytes) -> Cluster:
    try:
        return _cluster_in(content)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise Failure(f"cluster.json is not as a deploy writes it: {error!r}") from None


def _cluster_in(content: bytes) -> Cluster:
    given = json.loads(content)
    if given["format"] != FORMAT:
        raise Failure(f"cluster.json has format {given['format']}, and this runtime reads format {FORMAT}")
    shared = read_setup({"mounts": given["mounts"]})
    given.update(
        digest=hashlib.sha256(content).hexdigest(),
        controllers=[Controller(**entry) for entry in given["controllers"]],
        hybrid=given["hybrid"] and Hybrid(**given["hybrid"]),
        setup={role: shared.then(read_setup(setup)) for role, setup in given["setup"].items()},
        nodesets={entry["name"]: Nodeset(**_with_setup(entry)) for entry in given["nodesets"]},
        tpu_nodesets={entry["name"]: TpuNodeset(**_with_setup(entry)) for entry in given["tpu_nodesets"]},
        dynamic_nodesets={entry["name"]: entry["feature"] for entry in given["dynamic_nodesets"]},
        partitions={entry["name"]: Partition(**entry) for entry in given["partitions"]},
    )
    return Cluster(*(given[name] for name in Cluster._fields))


def _with_setup(nodeset: dict[str, Any]) -> dict[str, Any]:
    return {**nodeset, "setup": read_setup(nodeset["setup"])}
