"""A regional group's resize requests: all of the VMs at once, for a limited time."""

import secrets

from clusterwright.sandbox.discovery import Json
from clusterwright.sandbox.errors import bad_request, invalid
from clusterwright.sandbox.messages import Call
from clusterwright.sandbox.services.compute.bulk import offering, place
from clusterwright.sandbox.services.compute.common import Compute, project_of
from clusterwright.sandbox.services.compute.groups import RegionGroupManagers, zones_of
from clusterwright.sandbox.services.compute.instances import Instances
from clusterwright.sandbox.services.compute.operations import failure
from clusterwright.sandbox.services.compute.templates import find_template, instance_body
from clusterwright.sandbox.services.projects import project_number
from clusterwright.sandbox.store import Resource
from clusterwright.sandbox.values import check_name

_MOST_VMS = 1000


class ResizeRequests(Compute):
    """One that finds no room stays accepted until it is cancelled."""

    type = "compute.instanceGroupManagerResizeRequest"
    scope = "regions"
    plural = "resizeRequests"

    def insert(self, call: Call) -> Json:
        groups, body = RegionGroupManagers(self.store), call.body
        group = groups.need(call.subject)
        check_name("resource.name", body.get("name", ""))
        properties = find_template(self.store, group, group.body["instanceTemplate"], "template").body["properties"]
        _check_group(group, properties)
        overrides = _common(group, properties)
        if duration := body.get("requestedRunDuration"):
            if not 600 <= int(duration.get("seconds", 0)) <= 604_800:
                raise invalid("resource.requestedRunDuration", duration, "Must be from 10 minutes to 7 days.")
            overrides["scheduling"] = {"maxRunDuration": duration, "instanceTerminationAction": "DELETE"}
        bodies = [instance_body(properties, overrides | {"name": name}) for name in _names(group, body)]
        room = dict.fromkeys(offering(zones_of(group), properties["machineType"]), len(bodies))
        attempt = place(call, bodies, len(bodies), room, "ANY_SINGLE_ZONE")
        if attempt.refusals:
            errors = failure(*attempt.refusals.values())["error"]
            body = body | {"state": "ACCEPTED", "status": {"lastAttempt": {"error": errors}}}
        else:
            body = body | {"state": "SUCCEEDED"}
            groups.enrol(group, {vm.name: vm.location for vm in attempt.made})
            for vm in attempt.made:
                Instances(self.store).join(vm, group)
        return self.add(f"{call.path}/{body['name']}", body, owner=group).body

    def cancel(self, call: Call) -> Json:
        if self.need(call.subject).body["state"] != "ACCEPTED":
            raise bad_request("Only a resize request that is still accepted can be cancelled.")
        return self.amend(call, state="CANCELLED")


def _check_group(group: Resource, properties: Json) -> None:
    if group.body["distributionPolicy"]["targetShape"] != "ANY_SINGLE_ZONE":
        raise bad_request("Resize requests need a regional group whose target shape is ANY_SINGLE_ZONE.")
    if group.body["instanceLifecyclePolicy"]["defaultActionOnFailure"] != "DO_NOTHING":
        raise bad_request("Resize requests need a group whose default action on failure is DO_NOTHING.")
    if properties["scheduling"]["preemptible"]:
        raise bad_request("Resize requests cannot create Spot VMs.")


def _common(group: Resource, properties: Json) -> Json:
    """The labels and metadata that a group adds to its template's."""
    common = group.body.get("allInstancesConfig", {}).get("properties", {})
    metadata = {item["key"]: item.get("value", "") for item in properties["metadata"].get("items", [])}
    metadata |= common.get("metadata", {})
    metadata["created-by"] = f"projects/{project_number(project_of(group))}/{group.path.split('/', 2)[2]}"
    items = [{"key": key, "value": value} for key, value in metadata.items()]
    return {"labels": common.get("labels", {}), "metadata": {"items": items}}


def _names(group: Resource, request: Json) -> list[str]:
    names = [each.get("name", "") for each in request.get("instances", [])]
    if bool(names) == bool(request.get("resizeBy")):
        raise bad_request("Exactly one of resizeBy and instances must be set.")
    if not 1 <= (count := len(names) or request["resizeBy"]) <= _MOST_VMS:
        raise invalid("resource.resizeBy", count, f"Must be from 1 to {_MOST_VMS}.")
    for name in names:
        check_name("resource.instances.name", name)
    suffixes = secrets.SystemRandom().sample(range(16**4), count)
    return names or [f"{group.body['baseInstanceName']}-{suffix:04x}" for suffix in suffixes]
