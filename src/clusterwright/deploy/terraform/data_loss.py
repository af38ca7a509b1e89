"""Which of the things that a plan deletes hold data. It goes by resource type, so it covers anyone's modules."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from clusterwright.deploy.terraform.events import OUTSIDE_MODULES
from clusterwright.deploy.terraform.resource_changes import ResourceChange, at
from clusterwright.gcp.compute_types import TEMPLATES, VM_GROUPS
from clusterwright.gcp.images import parse_image
from clusterwright.tuples import NamedTuple

FILE_SYSTEMS = {
    "google_filestore_instance": "Filestore instance",
    "google_lustre_instance": "Lustre file system",
    "google_parallelstore_instance": "Parallelstore instance",
    "google_netapp_volume": "NetApp volume",
}
VMS = (
    "google_compute_instance",
    "google_compute_instance_from_template",
    "google_compute_instance_from_machine_image",
)
_MEMBERS = ("google_compute_per_instance_config", "google_compute_region_per_instance_config")
_DISKS = ("google_compute_disk", "google_compute_region_disk")
_STORES = FILE_SYSTEMS | {
    "google_storage_bucket": "bucket",
    "google_storage_folder": "folder of a bucket",
    "google_filestore_backup": "Filestore backup",
    "google_filestore_snapshot": "Filestore snapshot",
    "google_netapp_backup": "NetApp backup",
    "google_netapp_volume_snapshot": "NetApp snapshot",
    "google_compute_snapshot": "disk snapshot",
    "google_compute_instant_snapshot": "disk snapshot",
    "google_compute_machine_image": "machine image",
    "google_backup_dr_backup_vault": "backup vault",
    "google_sql_database_instance": "Cloud SQL instance",
    "google_sql_database": "Cloud SQL database",
    "google_bigquery_dataset": "BigQuery dataset",
    "google_bigquery_table": "BigQuery table",
    "google_pubsub_subscription": "Pub/Sub subscription",
    "google_alloydb_cluster": "AlloyDB cluster",
    "google_bigtable_instance": "Bigtable instance",
    "google_bigtable_table": "Bigtable table",
    "google_firestore_database": "Firestore database",
    "google_spanner_instance": "Spanner instance",
    "google_spanner_database": "Spanner database",
    "google_artifact_registry_repository": "Artifact Registry repository",
    "google_notebooks_instance": "notebook instance",
    "google_workbench_instance": "Workbench instance",
    "google_kms_crypto_key": "encryption key",
    "google_kms_crypto_key_version": "encryption key",
    "google_project": "project",
    "google_container_cluster": "GKE cluster",
    "kubernetes_persistent_volume_claim": "persistent volume claim",
    "kubernetes_persistent_volume_claim_v1": "persistent volume claim",
}
# A module that has left the blueprint is known by its state alone, so a bucket's label has to tell what it is for.
_MAKES_ITS_CONTENT_AGAIN = re.compile(r"startup-script|htcondor-setup|schedmd-slurm-gcp-v\d+-(controller|hybrid)")
_KEEPS_FILES_ON_LOCAL_SSD = "ddn-exascaler"
_SERVES_ITS_DISK = "nfs-server"
_STATE_DEVICE = "slurm-state"
_OF_A_CONTROLLER = "(with Slurm's queue, and any directory that the controller shares)"
_DELETED_WITH_ITS_VM = "ON_PERMANENT_INSTANCE_DELETION"


class Loss(NamedTuple):
    resource: ResourceChange
    what: str  # such as "bucket `results`"
    slurm_state: bool = False  # a cluster's queue is in it

    @property
    def module(self) -> str:
        """What --allow-data-loss has to name: for a resource outside every module, its TYPE.NAME."""
        each = self.resource
        return f"{each.type}.{each.name}" if each.module == OUTSIDE_MODULES else each.module

    def __str__(self) -> str:
        return f"{self.module}: {self.what}" + ", replaced by an empty one" * (self.resource.action == "replace")


def data_deleted(resources: Sequence[ResourceChange]) -> list[Loss]:
    """`resources` are all of one plan's, since what a disk is for shows in the VM that has it."""
    disks = _Disks(resources)
    return [loss for each in resources for loss in _lost_with(each, disks)]


def slurm_role(resource: ResourceChange) -> str:
    return str(at(resource.before, "labels", "slurm_instance_role") or "")


def _lost_with(resource: ResourceChange, disks: "_Disks") -> Iterator[Loss]:
    if resource.type == "terraform_data":
        yield from _kubernetes_objects(resource)
    elif resource.action == "update":
        yield from _lost_in_place(resource)
    elif not resource.deletes:
        return
    elif resource.before.get("deletion_policy") == "ABANDON":
        if resource.action == "replace" and at(resource.before, "labels", "ghpc_module") == _SERVES_ITS_DISK:
            yield Loss(resource, f"the shares on the disk `{resource.label}` (which is kept, but no longer served)")
    elif resource.type in _DISKS:
        yield from disks.lost_as_disk(resource)
    elif resource.type in VMS:
        yield from disks.lost_with_vm(resource)
    elif resource.type in (*VM_GROUPS, *_MEMBERS):
        yield from _stateful_disks(resource)
    elif resource.type in _STORES and not _is_made_from_code(resource):
        yield Loss(resource, f"{_STORES[resource.type]} `{resource.label}`")


def _kubernetes_objects(resource: ResourceChange) -> Iterator[Loss]:
    """What holds data is named in the resource's `input`. What a plan does not know yet is not sure to stay."""
    staying = () if resource.deletes else _named_data(resource.after)
    for name in _named_data(resource.before) if resource.action != "keep" else ():
        if name not in staying:
            kind, _, which = name.partition(" ")
            yield Loss(resource, f"what the {kind} `{which}` holds")


def _named_data(values: Mapping[str, Any]) -> list[str]:
    given = at(values, "input", "value") or values.get("input")  # a state wraps it, together with its type
    return [name for names in at(given, "clusterwright_data") or () for name in names or () if name]


def _is_made_from_code(resource: ResourceChange) -> bool:
    if resource.type == "google_storage_bucket":
        return bool(_MAKES_ITS_CONTENT_AGAIN.fullmatch(at(resource.before, "labels", "ghpc_module") or ""))
    return resource.type == "google_bigquery_table" and resource.before.get("type") in ("VIEW", "EXTERNAL")


def _lost_in_place(resource: ResourceChange) -> Iterator[Loss]:
    before, after = resource.before, resource.after
    if resource.type in VM_GROUPS and (after.get("target_size") or 0) < (before.get("target_size") or 0):
        yield from _stateful_disks(resource)
    elif resource.type == "google_bigquery_table" and after.get("schema") and not _is_made_from_code(resource):
        dropped = _columns(before.get("schema")) - _columns(after["schema"])
        yield from [Loss(resource, f"columns of the BigQuery table `{resource.label}`")] * bool(dropped)
    elif resource.type == "google_storage_bucket" and _expires_more(resource) and not _is_made_from_code(resource):
        yield Loss(resource, f"the objects in the bucket `{resource.label}` that its new lifecycle rule matches")
    elif resource.type == "google_sql_database_instance" and any(after.get(key) for key in _restores(resource)):
        yield Loss(resource, f"what the Cloud SQL instance `{resource.label}` holds, which a backup overwrites")


def _restores(instance: ResourceChange) -> set[str]:
    return {"restore_backup_context", "backupdr_backup"}.intersection(instance.changed)


def _expires_more(bucket: ResourceChange) -> bool:
    """Google applies a new rule to the objects that are there already."""
    earlier = list(_deleting_rules(bucket.before))
    return not all(
        any(old_age <= age and old.items() <= new.items() for old_age, old in earlier)
        for age, new in _deleting_rules(bucket.after)
    )


def _deleting_rules(bucket: Mapping[str, Any]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each one's age, and those of its other conditions that narrow it."""
    for rule in bucket.get("lifecycle_rule") or ():
        if at(rule, "action", 0, "type") == "Delete":
            given = (at(rule, "condition", 0) or {}).items()
            narrowing = {key: value for key, value in given if value and value != "ANY" and not key.startswith("send_")}
            yield narrowing.pop("age", 0), narrowing


def _columns(schema: str | None) -> set[str]:
    return {str(at(column, "name")).lower() for column in json.loads(schema or "[]") or ()}


def _stateful_disks(resource: ResourceChange) -> Iterator[Loss]:
    disks = resource.before.get("stateful_disk") or at(resource.before, "preserved_state", 0, "disk") or ()
    if any(disk.get("delete_rule") == _DELETED_WITH_ITS_VM for disk in disks):
        yield Loss(resource, f"the stateful disks of `{resource.label}`")


def _place(link: Any) -> str:
    """The same for a resource's id and for its link in any version of the API."""
    return str(link or "").rpartition("projects/")[2].partition("?")[0]


class _Disks:
    def __init__(self, resources: Sequence[ResourceChange]) -> None:
        vms = [each for each in resources if each.type in VMS and each.before]
        self._booting = {_place(at(vm.before, "boot_disk", 0, "source")): vm for vm in vms}
        attached = (disk for vm in vms for disk in vm.before.get("attached_disk") or ())
        self._devices = {_place(disk.get("source")): disk.get("device_name") for disk in attached}
        self._templates = {_place(each.before.get("self_link")): each for each in resources if each.type in TEMPLATES}
        self._with_state_disk = {each.module for each in resources if each.before and _is_state_disk(each)}

    def lost_as_disk(self, disk: ResourceChange) -> Iterator[Loss]:
        place = _place(disk.before.get("self_link") or disk.before.get("id"))
        if at(disk.before, "labels", "pbs_role") == "server":
            yield Loss(disk, f"boot disk `{disk.label}` (with PBS's queue and accounting logs)")
        elif place and (vm := self._booting.get(place)):
            if _keeps_state_on_boot_disk(vm):
                yield Loss(disk, f"boot disk `{disk.label}` {_OF_A_CONTROLLER}", slurm_state=True)
            else:
                yield from _shared_from_own_image(disk)
        elif at(disk.before, "labels", "htcondor_role") == "access-point":
            yield Loss(disk, f"disk `{disk.label}` (with HTCondor's queue, and /home unless that is mounted)")
        elif self._devices.get(place) == _STATE_DEVICE:
            yield Loss(disk, f"disk `{disk.label}` {_OF_A_CONTROLLER}", slurm_state=True)
        elif place in self._devices or not _is_idle_boot_disk(disk):
            yield Loss(disk, f"disk `{disk.label}`", slurm_state=_is_state_disk(disk))
        elif slurm_role(disk) == "controller" and disk.module not in self._with_state_disk:
            yield Loss(disk, f"boot disk `{disk.label}` {_OF_A_CONTROLLER}", slurm_state=True)
        else:
            yield from _shared_from_own_image(disk)

    def lost_with_vm(self, vm: ResourceChange) -> Iterator[Loss]:
        if _keeps_state_on_boot_disk(vm) and at(vm.before, "boot_disk", 0, "auto_delete"):
            yield Loss(vm, f"the boot disk of `{vm.label}` {_OF_A_CONTROLLER}", slurm_state=True)
        if at(vm.before, "labels", "ghpc_module") == _KEEPS_FILES_ON_LOCAL_SSD and vm.before.get("scratch_disk"):
            yield Loss(vm, f"the local SSDs of the file server `{vm.label}`")
        if vm.type != "google_compute_instance" and vm.before.get("attached_disk"):
            # Only what the VM was made from says whether they go with it. Out of sight, they are taken to.
            template = self._templates.get(_place(vm.before.get("source_instance_template")) or "none")
            if template is None or any(map(_is_deleted_data_disk, (template.before.get("disk") or ())[1:])):
                yield Loss(vm, f"the data disks of the VM `{vm.label}`")


def _shared_from_own_image(boot_disk: ResourceChange) -> Iterator[Loss]:
    """A controller leaves a shared directory on its boot disk if the image has files there, as one's own often has."""
    image = parse_image(boot_disk.before.get("image") or "")
    if slurm_role(boot_disk) == "controller" and not (image and image.is_public):
        what = "with anything added to a shared directory that came with its image, such as /opt/apps"
        yield Loss(boot_disk, f"boot disk `{boot_disk.label}` ({what})")


def _is_idle_boot_disk(disk: ResourceChange) -> bool:
    """One whose VM has gone or could not be made, as in a stock-out."""
    named = "boot" in re.split("[-_]", disk.name)
    return named and bool(disk.before.get("image")) and not disk.before.get("users")


def _is_state_disk(resource: ResourceChange) -> bool:
    return resource.type in _DISKS and resource.name == "state" and slurm_role(resource) == "controller"


def _is_deleted_data_disk(disk: dict[str, Any]) -> bool:
    return disk.get("auto_delete") is not False and disk.get("type") != "SCRATCH"


def _keeps_state_on_boot_disk(vm: ResourceChange) -> bool:
    """A controller with no state disk has the queue and /home there."""
    devices = (disk.get("device_name") for disk in vm.before.get("attached_disk") or ())
    return slurm_role(vm) == "controller" and _STATE_DEVICE not in devices
