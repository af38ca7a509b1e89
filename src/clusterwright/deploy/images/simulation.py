"""A build in the sandbox: the VM that Packer would start is made but does not boot, and its disk becomes the image."""

import json
import re
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from clusterwright.deploy.images.record import Image
from clusterwright.deploy.images.template import Arguments, Builds
from clusterwright.diagnostics import UserError, listed
from clusterwright.gcp.client import ApiError, Client
from clusterwright.gcp.images import SIMULATED_BUILD, project_of
from clusterwright.gcp.locations import region_of
from clusterwright.gcp.operations import finish
from clusterwright.terminal import echo

_DEFAULT_SCOPES = [
    f"https://www.googleapis.com/auth/{name}" for name in ("userinfo.email", "compute", "devstorage.full_control")
]
_NAMED_BY_TIME = re.compile(r"\{\{ *timestamp *\}\}")
_RUNNER = re.compile(r"'download' '([^'/]+/o/[^']+)'")
_RUNS_ANSIBLE = re.compile(r"ansible-(?:pull|playbook)\b")


def simulate(client: Client, module_id: str, source: Arguments, builds: Builds, note: Callable[[Image], None]) -> None:
    if missing := [name for name in ("project_id", "zone") if name not in source]:
        raise UserError(f"the template of `{module_id}` gives no {listed(missing)}", "set it in the module's settings")
    name = f"packer-{uuid.uuid4()}"
    zone = f"projects/{source['project_id']}/zones/{source['zone']}"
    image = Image(
        source.get("image_project_id") or source["project_id"],
        _NAMED_BY_TIME.sub(str(int(time.time())), source.get("image_name", "packer-{{timestamp}}")),
        "",
    )
    metadata = {key: str(value) for key, value in source.get("metadata", {}).items()}
    script = metadata.get("startup-script", "")
    try:
        installs_slurm = _installs_slurm(client, script)
        told = {"source": source | {"metadata": None}, "replayed": not installs_slurm}
        told |= {"provisioners": builds.provisioners, "post_processors": builds.post_processors}
        vm = _vm(source, name, zone, metadata | {SIMULATED_BUILD: json.dumps(told)})
        finish(client, client.send("compute", f"{zone}/instances", vm))
        body = _image(source, image.name, f"{zone}/disks/{name}")
        finish(client, client.send("compute", image.path.rpartition("/")[0], body, {"forceCreate": "true"}))
        note(image._replace(id=client.get("compute", image.path)["id"], family=body["family"] or ""))
    except ApiError as error:
        hint = "Google Cloud would refuse it too; correct the module's settings"
        if error.status == 409:
            hint = "an image is never overwritten: change `image_name`, or leave it out and name the family"
        raise UserError(f"the simulated build of `{module_id}` failed: {error.message}", hint) from None
    finally:
        with suppress(ApiError):  # it may not have been made
            finish(client, client.delete("compute", f"{zone}/instances/{name}"))
    family = f", in the family {body['family']}" if body["family"] else ""
    echo(f"  {module_id}: simulated the build of {image}{family}; nothing was installed")
    if installs_slurm:
        echo("    Its startup script builds Slurm, which booted VMs have already, so they will not run it.")
    elif script:
        echo("    With --boot, each VM made from it runs its startup script first.")
    if kinds := dict.fromkeys(each["type"] for each in builds.provisioners):
        echo(f"    The sandbox runs no provisioner: {listed(kinds)}.")


def _installs_slurm(client: Client, script: str) -> bool:
    """By the recipe of the published images, which takes an hour and the internet."""
    texts, seen = [script], set[str]()
    for text in texts:
        paths = set(_RUNNER.findall(text)) - seen
        seen |= paths
        texts += [client.download("storage", f"b/{path}").decode(errors="replace") for path in paths]
    return any("slurm-gcp" in text and _RUNS_ANSIBLE.search(text) for text in texts)


def _source_image(source: Arguments) -> str:
    """The sandbox takes any image to exist, so the project cannot be found by trying each."""
    name = source.get("source_image") or source.get("source_image_family", "")
    projects, public = source.get("source_image_project_id"), project_of(re.sub(r"-v\d{8}$", "", name))
    project = public if public and (not projects or public in projects) else (projects or [source["project_id"]])[0]
    return f"projects/{project}/global/images/{'family/' * (not source.get('source_image'))}{name}"


def _interface(source: Arguments) -> dict[str, Any]:
    host = f"projects/{source.get('network_project_id') or source['project_id']}"
    region = source.get("region") or region_of(source["zone"])
    homes = {"network": f"{host}/global/networks/", "subnetwork": f"{host}/regions/{region}/subnetworks/"}
    given = {key: source[key] for key in homes if source.get(key)} or {"network": "default"}
    links = {key: name if "/" in name else homes[key] + name for key, name in given.items()}
    return links | {"accessConfigs": [] if source.get("omit_external_ip") else [{"type": "ONE_TO_ONE_NAT"}]}


def _vm(source: Arguments, name: str, zone: str, metadata: dict[str, str]) -> dict[str, Any]:
    """The defaults are those of Packer's plugin."""
    disk = {
        "sourceImage": _source_image(source),
        "diskSizeGb": str(source.get("disk_size", 20)),
        "diskType": f"{zone}/diskTypes/{source.get('disk_type', 'pd-standard')}",
    }
    gpus = {"acceleratorType": source.get("accelerator_type"), "acceleratorCount": source.get("accelerator_count")}
    return {
        "name": name,
        "machineType": f"{zone}/machineTypes/{source.get('machine_type', 'e2-standard-2')}",
        "disks": [{"boot": True, "autoDelete": True, "initializeParams": disk}],
        "networkInterfaces": [_interface(source)],
        "guestAccelerators": [gpus] if all(gpus.values()) else [],
        "scheduling": {"onHostMaintenance": source.get("on_host_maintenance", "MIGRATE")},
        "serviceAccounts": [
            {"email": source.get("service_account_email", "default"), "scopes": source.get("scopes", _DEFAULT_SCOPES)}
        ],
        "shieldedInstanceConfig": {
            "enableSecureBoot": source.get("enable_secure_boot", False),
            "enableVtpm": source.get("enable_vtpm", False),
            "enableIntegrityMonitoring": source.get("enable_integrity_monitoring", False),
        },
        "labels": source.get("labels", {}),
        "tags": {"items": source.get("tags", [])},
        "metadata": {"items": [{"key": key, "value": value} for key, value in metadata.items()]},
    }


def _image(source: Arguments, name: str, disk: str) -> dict[str, Any]:
    return {
        "name": name,
        "description": "A simulated build: nothing was installed.",
        "family": source.get("image_family"),
        "labels": source.get("image_labels", {}) | {SIMULATED_BUILD: "true"},
        "licenses": source.get("image_licenses"),
        "storageLocations": source.get("image_storage_locations"),
        "sourceDisk": disk,
    }
