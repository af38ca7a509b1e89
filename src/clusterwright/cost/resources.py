"""The price of one Terraform resource. A type that is neither in PRICERS nor known to be free is unpriced."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from clusterwright.cost import gke, network, storage, vms
from clusterwright.cost.items import Item, Priced, Unpriced, region_at
from clusterwright.diagnostics import Document, Span
from clusterwright.gcp.prices import Price
from clusterwright.preview.parts import Part, Resource
from clusterwright.tuples import NamedTuple

# Each takes a resource and its region.
PRICERS: Mapping[str, Callable[[Resource, str], Iterable[Item]]] = {
    "google_compute_instance": vms.instance,
    "google_compute_disk": storage.disk_resource,
    "google_compute_region_disk": storage.disk_resource,
    "google_filestore_instance": storage.filestore,
    "google_sql_database_instance": storage.cloud_sql,
    "google_lustre_instance": storage.lustre,
    "google_parallelstore_instance": storage.unpriced("Parallelstore", "no list price"),
    "google_storage_bucket": storage.unpriced("a bucket", "it is billed by what it holds"),
    "google_bigquery_table": storage.unpriced("a BigQuery table", "it is billed by what it holds, and by queries"),
    "google_pubsub_topic": storage.unpriced("a Pub/Sub topic", "it is billed by its messages"),
    "google_pubsub_subscription": storage.unpriced("a Pub/Sub subscription", "it is billed by its messages"),
    "google_workbench_instance": storage.unpriced("a notebook's disks and management fee", "no list price"),
    "google_container_cluster": gke.cluster,
    "google_compute_address": network.address,
    "google_compute_global_address": network.address,
    "google_compute_forwarding_rule": network.forwarding_rule,
    "google_compute_router_nat": network.lone_nat,
}
# These cost nothing by the hour. A secret and an object cost cents a month.
_FREE = re.compile(
    r"""(terraform|null|random|local|time|tls|archive|template|cloudinit)_\w+
    | google_(
        \w+_iam_(member|binding|policy|custom_role|audit_config) | project(_service(_identity)?)? | folder
        | service_account(_key)? | service_networking_\w+ | secret_manager_\w+ | tags_\w+ | os_login_\w+
        | storage_(bucket_(object|acl|access_control)|folder|managed_folder) | sql_(database|user|ssl_cert)
        | bigquery_(connection|dataset) | monitoring_(dashboard|notification_channel)
        | pubsub_schema | billing_budget | resource_manager_lien | access_context_manager_\w+
        | project_(usage_export_bucket|default_service_accounts) | compute_project_default_network_tier
        | compute_(
            network(_peering\w*|_attachment)? | subnetwork | firewall | route | router | resource_policy
            | attached_disk | shared_vpc_\w+ | project_metadata(_item)? | instance_group(_named_port|_membership)?
            | (region_)?(instance_template|per_instance_config|autoscaler|health_check)
        )
    )""",
    re.VERBOSE,
)
_NOWHERE = Span(Document(""), 1, 1)


class ResourceCost(NamedTuple):
    price: Price  # a lower bound, if anything is unpriced
    unpriced: tuple[Unpriced, ...]


def is_free(type: str) -> bool:
    return bool(_FREE.fullmatch(type))


def resource_items(resource: Resource, default_region: str, module_region: str = "") -> Iterator[Item]:
    """A zone that is chosen during the deploy is taken to be one of the module's region."""
    if pricer := PRICERS.get(resource.type):
        chosen = module_region if resource("zone").is_unknown else ""
        yield from pricer(resource, chosen or region_of_resource(resource, default_region))
    elif not is_free(resource.type):
        yield Unpriced(resource.type, "no list price for this type of resource")


def region_of_resource(resource: Resource, default: str) -> str:
    return region_at(resource("zone"), resource("location"), resource("region"), default=default)


def price_resource(type: str, attributes: Mapping[str, Any], region: str = "") -> ResourceCost:
    """`attributes` are as in Terraform's state or plan. `region` is for a resource that names no place."""
    arguments = Part(dict(attributes), lambda _: [], _NOWHERE)
    items = list(resource_items(Resource(type, "", "", arguments, 1), region))
    price = sum((item.price for item in items if isinstance(item, Priced)), Price())
    return ResourceCost(price, tuple(item for item in items if isinstance(item, Unpriced)))
