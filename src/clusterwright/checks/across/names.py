"""Two modules that would each make the same thing."""

from collections.abc import Iterator

from clusterwright.checks.across.networks import Networks
from clusterwright.checks.across.sources import elsewhere, entry_span
from clusterwright.diagnostics import Diagnostic, Severity, Span
from clusterwright.gcp.links import last_name
from clusterwright.preview.parts import Part, Resource
from clusterwright.tuples import NamedTuple


class _Kind(NamedTuple):
    noun: str
    name: str = "name"
    scope: tuple[str, ...] = ("project",)
    severity: Severity = "error"  # a warning where the second may only overwrite the first


_ZONAL, _REGIONAL, _LOCATED = ("project", "zone"), ("project", "region"), ("project", "location")
# Of the collisions between two modules only the first is reported, so what others are named after comes first.
_KINDS = {
    "google_project": _Kind("project", "project_id", ()),
    "google_compute_network": _Kind("network"),
    "google_compute_subnetwork": _Kind("subnetwork", scope=_REGIONAL),
    "google_container_cluster": _Kind("GKE cluster", scope=_LOCATED),
    "google_container_node_pool": _Kind("node pool", scope=(*_LOCATED, "cluster")),
    "google_compute_instance": _Kind("VM", scope=_ZONAL),
    "google_compute_instance_from_template": _Kind("VM", scope=_ZONAL),
    "google_sql_database_instance": _Kind("Cloud SQL instance"),
    "google_filestore_instance": _Kind("Filestore instance", scope=(*_LOCATED, "zone")),
    "google_lustre_instance": _Kind("Lustre instance", "instance_id", _LOCATED),
    "google_parallelstore_instance": _Kind("Parallelstore instance", "instance_id", _LOCATED),
    "google_storage_bucket": _Kind("bucket", scope=()),
    "google_service_account": _Kind("service account", "account_id"),
    "google_compute_firewall": _Kind("firewall rule"),
    "google_compute_disk": _Kind("disk", scope=_ZONAL),
    "google_compute_address": _Kind("address", scope=_REGIONAL),
    "google_compute_global_address": _Kind("address range"),
    "google_compute_router": _Kind("router", scope=_REGIONAL),
    "google_compute_route": _Kind("route"),
    "google_compute_image": _Kind("image"),
    "google_compute_instance_template": _Kind("instance template"),
    "google_compute_instance_group_manager": _Kind("instance group", scope=_ZONAL),
    "google_compute_region_instance_group_manager": _Kind("instance group", scope=_REGIONAL),
    "google_compute_resource_policy": _Kind("resource policy", scope=_REGIONAL),
    "google_compute_reservation": _Kind("reservation", scope=_ZONAL),
    "google_secret_manager_secret": _Kind("secret", "secret_id"),
    "google_pubsub_topic": _Kind("topic"),
    "google_pubsub_subscription": _Kind("subscription"),
    "google_bigquery_dataset": _Kind("dataset", "dataset_id"),
    "google_bigquery_table": _Kind("table", "table_id", ("project", "dataset_id")),
    "google_artifact_registry_repository": _Kind("repository", "repository_id", _LOCATED),
    "google_storage_bucket_object": _Kind("object", scope=("bucket",), severity="warning"),
    "local_file": _Kind("file", "filename", (), "warning"),
}
_CLUSTER = _Kind("Slurm cluster")

_Pairs = set[frozenset[str]]


def nothing_is_made_twice(networks: Networks) -> Iterator[Diagnostic]:
    preview = networks.preview
    reported: _Pairs = set()
    yield from _one_owner_of_each_connection(networks, reported)
    claims: dict[object, Resource] = {}
    for kind, resource in _named(networks):
        name = resource(kind.name).text
        scope = [_scope(networks, resource, each) for each in kind.scope]
        if not name or None in scope or resource("create_ignore_already_exists").flag:
            continue
        if resource.type == "local_file" and not name.startswith("/"):
            scope = [preview.expansion.instances[resource.module_id].group]
        first = claims.setdefault((kind.noun, name, *scope), resource)
        if first is not resource and _is_news(reported, first, resource):
            yield _collision(networks, kind, first, resource)
    yield from _no_twins(networks, reported)


def _named(networks: Networks) -> Iterator[tuple[_Kind, Resource]]:
    yield from ((_CLUSTER, cluster) for cluster in networks.preview.facts("slurm_cluster"))
    for type, kind in _KINDS.items():
        yield from ((kind, resource) for resource in networks.preview.resources(type))


def _scope(networks: Networks, resource: Resource, name: str) -> str | None:
    if resource.type == "google_filestore_instance" and name != "project":  # it takes either of the two
        return resource("location").text or resource("zone").text
    return networks.default(resource, name)


def _is_news(reported: _Pairs, first: Resource, second: Resource) -> bool:
    pair = frozenset((first.module_id, second.module_id))
    if pair in reported:
        return False
    reported.add(pair)
    return True


def _one_owner_of_each_connection(networks: Networks, reported: _Pairs) -> Iterator[Diagnostic]:
    owners: dict[tuple[str, str], Resource] = {}
    for connection in networks.preview.resources("google_service_networking_connection"):
        network, service = networks.id_of(connection("network"), connection), connection("service").text
        if not network or not service or network in networks.ambiguous:
            continue
        first = owners.setdefault((network, service), connection)
        if first is not connection and _is_news(reported, first, connection):
            one, other, span = first.module_id, connection.module_id, entry_span(connection("network"))
            message = (
                f"`{other}` and `{one}` would both own the private service access of the network "
                f"`{last_name(network)}`, which has one connection to {service}"
            )
            hint = f"remove `{other}`, and put `{one}` in the `use` of the modules that need it"
            related = elsewhere(span, [(f"`{one}`, the first owner", first.arguments.fallback)])
            yield Diagnostic("service-access-owners", message, span, hint, related=related)


def _no_twins(networks: Networks, reported: _Pairs) -> Iterator[Diagnostic]:
    """Of other types the scope is not known, so only those that agree in all that could be one are reported."""
    preview = networks.preview
    for type in preview.resource_types():
        if type in _KINDS or not type.startswith("google_"):
            continue
        kind = _Kind(f"`{type}`", severity="warning")
        claims: dict[object, Resource] = {}
        for resource in preview.resources(type):
            plain = {key: part for key, part in resource.arguments.entries().items() if key != "description"}
            if "name" not in plain or not plain["name"].text or any(part.is_unknown for part in plain.values()):
                continue
            texts = frozenset((key, part.value) for key, part in plain.items() if isinstance(part.value, str))
            first = claims.setdefault(texts, resource)
            if first.module_id != resource.module_id and _is_news(reported, first, resource):
                yield _collision(networks, kind, first, resource)


def _collision(networks: Networks, kind: _Kind, first: Resource, second: Resource) -> Diagnostic:
    name = second(kind.name)
    span, hint = _rename(networks, name, second.module_id)
    if first.module_id == second.module_id:
        message = f"`{first.module_id}` would make the {kind.noun} `{name.text}` twice"
    else:
        message = f"`{second.module_id}` and `{first.module_id}` would both make the {kind.noun} `{name.text}`"
    other = _rename(networks, first(kind.name), first.module_id)[0]
    related = elsewhere(span, [(f"the other {kind.noun}", other)])
    return Diagnostic("name-collision", message, span, hint, kind.severity, related)


def _rename(networks: Networks, name: Part, module_id: str) -> tuple[Span, str]:
    """If a variable or a default gave both the same name, the cure is a new setting of one module."""
    origins = name.origins()
    settings = [each for each in origins if each.kind == "setting" and each.direct]
    if chosen := min(settings, key=lambda each: (each.module_id != module_id, not _names(each.name)), default=None):
        return chosen.span, f"change {chosen}"
    inputs = networks.preview.expansion.instances[module_id].module.interface.inputs
    involved = (each.name for each in origins if each.module_id == module_id and _names(each.name))
    cure = next((each for each in (*involved, "name_prefix", "name") if each in inputs), None)
    return name.fallback, f"give `{module_id}` a `{cure}` of its own" if cure else "give one of them another name"


def _names(setting: str) -> bool:
    return setting.endswith(("name", "name_prefix")) and "deployment_name" not in setting
