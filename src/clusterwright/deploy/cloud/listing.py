"""Lists a project's resources, kind by kind. What could not be read is part of the answer."""

from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from clusterwright.diagnostics import UserError
from clusterwright.gcp.aggregated import list_everywhere
from clusterwright.gcp.client import ApiError, Client, Json
from clusterwright.gcp.links import last_name, path_in
from clusterwright.tuples import NamedTuple

_WORKERS = 8


class Kind(NamedTuple):
    noun: str
    types: tuple[str, ...]  # Terraform's; the first is the usual one
    service: str
    path: str  # below projects/PROJECT
    items: str = "items"
    fields: str = ""  # of one item, where most of it is of no use

    @property
    def aggregated(self) -> bool:
        return self.path.startswith("aggregated/")


def _compute(noun: str, path: str, *types: str, fields: str = "") -> Kind:
    names = tuple(f"google_compute_{name}" for name in types)
    return Kind(noun, names, "compute", path, path.removeprefix("aggregated/") if path[0] == "a" else "items", fields)


_COMMON = "name,selfLink,creationTimestamp"
VM = _compute(
    "VM",
    "aggregated/instances",
    "instance",
    "instance_from_template",
    fields=f"{_COMMON},labels,status,machineType,scheduling,guestAccelerators,networkInterfaces,disks/type",
)
DISK = _compute("disk", "aggregated/disks", "disk", "region_disk")
ADDRESS = _compute("address", "aggregated/addresses", "address", "global_address")
FORWARDING_RULE = _compute("forwarding rule", "aggregated/forwardingRules", "forwarding_rule", "global_forwarding_rule")
TEMPLATE = _compute(
    "instance template",
    "aggregated/instanceTemplates",
    "instance_template",
    "region_instance_template",
    fields=f"{_COMMON},properties/labels",
)
GROUP = _compute(
    "instance group", "aggregated/instanceGroupManagers", "instance_group_manager", "region_instance_group_manager"
)
POLICY = _compute("resource policy", "aggregated/resourcePolicies", "resource_policy")
IMAGE = _compute("image", "global/images", "image")
NETWORK = _compute("network", "global/networks", "network")
SUBNETWORK = _compute("subnetwork", "aggregated/subnetworks", "subnetwork")
FIREWALL = _compute("firewall rule", "global/firewalls", "firewall")
ROUTER = _compute("router", "aggregated/routers", "router")
ROUTE = _compute("route", "global/routes", "route")
BUCKET = Kind("bucket", ("google_storage_bucket",), "storage", "")
FILESTORE = Kind(
    "Filestore instance", ("google_filestore_instance",), "filestore", "locations/-/instances", "instances"
)
LUSTRE = Kind("Lustre instance", ("google_lustre_instance",), "lustre", "locations/-/instances", "instances")
DATABASE = Kind("Cloud SQL instance", ("google_sql_database_instance",), "sql", "instances")
DATASET = Kind("BigQuery dataset", ("google_bigquery_dataset",), "big_query", "datasets", "datasets")
TPU = Kind("TPU node", ("google_tpu_v2_vm",), "tpu_v2", "locations/-/nodes", "nodes")
GKE_CLUSTER = Kind("GKE cluster", ("google_container_cluster",), "container", "locations/-/clusters", "clusters")
KINDS = (
    *(VM, DISK, ADDRESS, FORWARDING_RULE, TEMPLATE, GROUP, POLICY, IMAGE, NETWORK, SUBNETWORK, FIREWALL, ROUTER, ROUTE),
    *(BUCKET, FILESTORE, DATABASE, DATASET, TPU, GKE_CLUSTER),
    _compute("snapshot", "global/snapshots", "snapshot"),
    _compute("reservation", "aggregated/reservations", "reservation"),
    _compute("health check", "aggregated/healthChecks", "health_check", "region_health_check"),
    Kind("secret", ("google_secret_manager_secret",), "secret_manager", "secrets", "secrets"),
    LUSTRE,
    Kind("notebook", ("google_workbench_instance",), "workbench", "locations/-/instances", "instances"),
    Kind("Parallelstore", ("google_parallelstore_instance",), "parallelstore", "locations/-/instances", "instances"),
)
KIND_OF_TYPE = {name: kind for kind in KINDS for name in kind.types}


@dataclass(frozen=True)
class Found:
    kind: Kind
    project: str
    body: Json

    @property
    def name(self) -> str:
        return str(self.body.get("name") or self.body["datasetReference"]["datasetId"]).rpartition("/")[2]

    @property
    def path(self) -> str:
        """As Terraform's `id` has it, and as `terraform import` takes it."""
        if self.kind is BUCKET:
            return self.name
        if self.kind.service == "compute":
            return path_in(self.body["selfLink"])
        if self.kind is GKE_CLUSTER:
            return f"projects/{self.project}/locations/{self.body['location']}/clusters/{self.name}"
        # Some services give the project's number.
        full = self.body.get("name", "")
        return f"projects/{self.project}/" + (full.split("/", 2)[2] if "/" in full else f"{self.kind.path}/{self.name}")

    @property
    def location(self) -> str:
        match self.path.split("/"):
            case [_, _, "zones" | "regions" | "locations", place, _, *_]:
                return place
        return str(self.body.get("region") or self.body.get("location") or "").lower()

    @property
    def labels(self) -> Mapping[str, str]:
        holder = self.body.get("properties") or self.body.get("settings") or self.body
        return holder.get("labels") or holder.get("userLabels") or holder.get("resourceLabels") or {}

    def __str__(self) -> str:
        return f"{self.kind.noun} {self.name} in {self.project}" + f"/{self.location}" * bool(self.location)


@dataclass
class Listing:
    found: list[Found] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # what could not be listed, and why
    may_pass: bool = False  # whether asking again could tell more


def list_kinds(client: Client, projects: Iterable[str], kinds: Iterable[Kind]) -> Listing:
    wanted = list(kinds)
    asked = [(project, kind) for project in sorted(projects) for kind in wanted]
    whole, nouns = Listing(), dict[tuple[str, str], list[str]]()
    with ThreadPoolExecutor(_WORKERS) as workers:
        for (project, kind), part in zip(asked, workers.map(lambda each: _list(client, *each), asked), strict=True):
            whole.found += part.found
            whole.may_pass |= part.may_pass
            for why in dict.fromkeys(part.unread):
                nouns.setdefault((project, why), []).append(kind.noun)
    whole.unread = [f"{', '.join(each)} in {project}: {why}" for (project, why), each in nouns.items()]
    return whole


def _list(client: Client, project: str, kind: Kind) -> Listing:
    listing, unreachable = Listing(), list[str]()
    try:
        for body in _bodies(client, project, kind, unreachable):
            listing.found.append(Found(kind, project, body))
    except UserError as error:
        listing.unread.append(error.message)
        listing.may_pass = isinstance(error, ApiError) and error.may_pass
    else:
        listing.may_pass = bool(unreachable)
    listing.unread += [f"{last_name(place)} cannot be reached" for place in unreachable]
    return listing


def _bodies(client: Client, project: str, kind: Kind, unreachable: list[str]) -> Iterator[Json]:
    if kind.aggregated:
        yield from list_everywhere(client, project, kind.items, unreachable, kind.fields)
        return
    path, query = ("b", {"project": project}) if kind is BUCKET else (f"projects/{project}/{kind.path}", {})
    for page in client.pages(kind.service, path, query):
        yield from page.get(kind.items, ())
        # Each API has its own way to say that an answer is partial.
        unreachable += [*page.get("unreachable", ()), *page.get("missingZones", ())]
        warnings = page.get("warnings", ())
        unreachable += [each.get("region", "a region") for each in warnings if "UNREACHABLE" in each["code"]]
