"""Asks the cloud what still carries a deployment's identity. Nothing here deletes anything."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from clusterwright.cost.resources import price_resource
from clusterwright.cost.wording import describe
from clusterwright.deploy.cloud import listing
from clusterwright.deploy.cloud.identity import Identity, identity_of
from clusterwright.deploy.cloud.listing import Found, Kind, list_kinds
from clusterwright.deploy.cloud.vm_groups import member_paths
from clusterwright.deploy.terraform.held import Held
from clusterwright.diagnostics import UserError
from clusterwright.gcp.client import ApiError, Client, Json
from clusterwright.gcp.links import path_in
from clusterwright.gcp.prices import Price
from clusterwright.tuples import NamedTuple

# Controllers, Packer and VMs make these, so they need not be in any code or state.
_ALWAYS = (listing.VM, listing.DISK, listing.GROUP, listing.POLICY, listing.IMAGE, listing.BUCKET)
_MOST_NAMED = 40


class Leftover(NamedTuple):
    what: str
    path: str
    certain: bool  # False if only labels say that it is ours
    price: Price
    priced: bool  # False if the price is a lower bound


@dataclass(frozen=True)
class Leftovers:
    projects: Sequence[str]  # those that were asked
    found: Sequence[Leftover]
    unread: Sequence[str]


def find_leftovers(
    client: Client, identity: Identity, doomed: Collection[Held], spared: Collection[Held], tpus: bool
) -> Leftovers:
    """`doomed` is what was to be destroyed, and `spared` what the other groups hold."""
    kinds = [kind for kind in listing.KINDS if kind in _ALWAYS or identity.types.intersection(kind.types)]
    doomed_projects = {held.attributes.get("project_id") for held in doomed if held.type == "google_project"}
    projects = {each for each in identity.projects if not (each in doomed_projects and _is_deleted(client, each))}
    answer = list_kinds(client, projects, dict.fromkeys([*kinds, *[listing.TPU] * tpus]))
    ours, theirs = ({path for held in each for path in held.paths} for each in (doomed, spared))
    for group in (found for found in answer.found if found.kind is listing.GROUP):
        for paths in (paths for paths in (ours, theirs) if group.path in paths):
            paths.update(member_paths(client, group.path, answer.unread))
    living = identity_of(spared)
    theirs.update(found.path for found in answer.found if living.is_of_a_cluster(found))
    theirs.update(found.path for found in answer.found if _belongs_to(found, theirs))
    ours.update(found.path for found in answer.found if identity.is_of_a_cluster(found))
    left = []
    for found in (found for found in answer.found if found.path not in theirs):
        certain = found.path in ours or _belongs_to(found, ours)
        if certain or identity.has_the_labels(found):
            cost = price_resource(_type_of(found), _attributes(found), found.location)
            left.append(Leftover(str(found), found.path, certain, cost.price, not cost.unpriced))
    return Leftovers(sorted(projects), left, answer.unread)


def leftover_lines(leftovers: Leftovers) -> Iterator[str]:
    if certain := [each for each in leftovers.found if each.certain]:
        yield from _section("Still in the cloud", certain)
    if labelled := [each for each in leftovers.found if not each.certain]:
        yield from _section("Still in the cloud with this deployment's labels", labelled)
        yield "  Look before you delete these: a deployment of the same name, from another folder, has the same labels."
    if leftovers.unread:
        yield "There may be more. These could not be listed:"
        yield from (f"  {line}" for line in leftovers.unread)
    elif leftovers.projects and not leftovers.found:
        yield f"Checked {', '.join(leftovers.projects)}: nothing is left behind."


def _section(heading: str, found: Sequence[Leftover]) -> Iterator[str]:
    total, whole = sum((each.price for each in found), Price()), all(each.priced for each in found)
    yield f"{heading}: {_cost(total, whole)}"
    for each in sorted(found, key=lambda each: -each.price.hour)[:_MOST_NAMED]:
        yield f"  {each.what}: {_cost(each.price, each.priced)}"
    if len(found) > _MOST_NAMED:
        yield f"  and {len(found) - _MOST_NAMED} more, which cost less"


def _cost(price: Price, whole: bool) -> str:
    return describe(price, not whole) if price.hour else "free" if whole else "not priced"


def _is_deleted(client: Client, project: str) -> bool:
    try:
        return client.get("resource_manager", f"projects/{project}").get("lifecycleState") == "DELETE_REQUESTED"
    except UserError as error:
        return isinstance(error, ApiError) and error.status == 404


def _belongs_to(found: Found, vms: Collection[str]) -> bool:
    return found.kind is listing.DISK and any(path_in(user) in vms for user in found.body.get("users", ()))


def _type_of(found: Found) -> str:
    return found.kind.types[found.kind is listing.DISK and "/regions/" in found.path]


def _attributes(found: Found) -> Json:
    """Those that bear on the price, under Terraform's names. A VM's disks are listed apart from it."""
    body, settings = found.body, found.body.get("settings", {})
    scheduling = body.get("scheduling", {})
    by_kind: dict[Kind, Json] = {
        listing.VM: {
            "machine_type": body.get("machineType"),
            "current_status": body.get("status"),
            "scheduling": [
                {
                    "provisioning_model": scheduling.get("provisioningModel"),
                    "preemptible": scheduling.get("preemptible"),
                }
            ],
            "guest_accelerator": [
                {"type": gpu["acceleratorType"], "count": gpu["acceleratorCount"]}
                for gpu in body.get("guestAccelerators", ())
            ],
            "scratch_disk": [{} for disk in body.get("disks", ()) if disk.get("type") == "SCRATCH"],
            "network_interface": [
                {"access_config": [{} for _ in each.get("accessConfigs", ())]}
                for each in body.get("networkInterfaces", ())
            ],
        },
        listing.DISK: {
            "type": body.get("type"),
            "size": _number(body.get("sizeGb")),
            "provisioned_iops": _number(body.get("provisionedIops")),
            "provisioned_throughput": _number(body.get("provisionedThroughput")),
        },
        listing.ADDRESS: {"address_type": body.get("addressType"), "users": body.get("users", [])},
        listing.FORWARDING_RULE: {"load_balancing_scheme": body.get("loadBalancingScheme", "")},
        listing.FILESTORE: {
            "tier": body.get("tier"),
            "file_shares": [{"capacity_gb": _number(share.get("capacityGb"))} for share in body.get("fileShares", ())],
        },
        listing.LUSTRE: {
            "capacity_gib": _number(body.get("capacityGib")),
            "per_unit_storage_throughput": _number(body.get("perUnitStorageThroughput")),
        },
        listing.DATABASE: {
            "database_version": body.get("databaseVersion"),
            "settings": [
                {
                    "tier": settings.get("tier"),
                    "edition": settings.get("edition"),
                    "availability_type": settings.get("availabilityType"),
                    "disk_type": settings.get("dataDiskType"),
                    "disk_size": _number(settings.get("dataDiskSizeGb")),
                }
            ],
        },
    }
    return {"zone" if "/zones/" in found.path else "location": found.location, **by_kind.get(found.kind, {})}


def _number(text: str | None) -> int | None:
    """Google's APIs give 64-bit numbers as text."""
    return None if text is None else int(text)
