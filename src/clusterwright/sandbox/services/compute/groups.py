"""Managed instance groups and their health checks. Only a resize request makes a group's VMs.

A group's `private["members"]` holds each member's zone by its name, and `private["configs"]` its per-instance config.
A member's VM, if it has one, uses the group.
"""

from collections.abc import Iterable, Iterator

from clusterwright.gcp.locations import region_of, zones_in
from clusterwright.sandbox.discovery import Json
from clusterwright.sandbox.errors import already_exists, bad_request, invalid, required
from clusterwright.sandbox.filters import parse_filter
from clusterwright.sandbox.messages import Call
from clusterwright.sandbox.schema import merged, pruned
from clusterwright.sandbox.services.compute.common import BASE, Compute, project_of
from clusterwright.sandbox.services.compute.instances import Instances
from clusterwright.sandbox.services.compute.templates import find_template
from clusterwright.sandbox.store import Resource
from clusterwright.sandbox.values import check_name, fingerprint

_CHECK_DEFAULTS: Json = {"checkIntervalSec": 5, "timeoutSec": 5, "healthyThreshold": 2, "unhealthyThreshold": 2}
_REPAIR = {"forceUpdateOnRepair": "NO", "defaultActionOnFailure": "REPAIR", "onFailedHealthCheck": "DEFAULT_ACTION"}


class HealthChecks(Compute):
    type = "compute.healthCheck"
    plural = "healthChecks"

    def settle(self, resource: Resource, old: Json | None) -> tuple[()]:
        resource.body = _CHECK_DEFAULTS | resource.body
        body = resource.body
        field = body.get("type", "").lower().replace("_with_tls", "Tls") + "HealthCheck"
        if [name for name in body if name.endswith("HealthCheck")] != [field]:
            raise invalid("resource.type", body.get("type", ""), "Exactly the check of this type must be given.")
        if body["timeoutSec"] > body["checkIntervalSec"]:
            raise invalid("resource.timeoutSec", body["timeoutSec"], "Must not be greater than checkIntervalSec.")
        return ()


class GroupManagers(Compute):
    type = "compute.instanceGroupManager"
    scope = "zones"
    plural = "instanceGroupManagers"

    def settle(self, resource: Resource, old: Json | None) -> Iterator[str]:
        body = resource.body
        if body.get("targetSize", -1) < 0:
            raise required("resource.targetSize")
        if not body.get("versions") or (old and body.get("instanceTemplate") not in (None, old["instanceTemplate"])):
            body["versions"] = [{"instanceTemplate": body.get("instanceTemplate")}]
        for version in body["versions"]:
            template = find_template(self.store, resource, version.get("instanceTemplate"), "instanceTemplate")
            version["instanceTemplate"] = template.body["selfLink"]
            yield template.key
        body["instanceTemplate"] = body["versions"][0]["instanceTemplate"]
        for policy in body.get("autoHealingPolicies", []):
            if policy.get("healthCheck"):
                yield HealthChecks(self.store).link(resource, policy, "healthCheck").key
        if not any(body.get("resourcePolicies", {}).values()):  # Terraform sends it empty
            body["resourcePolicies"] = None
        body.setdefault("baseInstanceName", resource.name[:58])
        body.setdefault("listManagedInstancesResults", "PAGELESS")
        body["instanceLifecyclePolicy"] = _REPAIR | body.get("instanceLifecyclePolicy", {})
        body["instanceGroup"] = body["selfLink"].replace("/instanceGroupManagers/", "/instanceGroups/")
        if self.scope == "regions":
            self._settle_distribution(resource, old)
        self._settle_updates(resource)

    def _settle_distribution(self, group: Resource, old: Json | None) -> None:
        policy = group.body.setdefault("distributionPolicy", {})
        zones = [each.get("zone", "").rpartition("/")[2] for each in policy.get("zones", [])]
        for zone in zones:
            if region_of(zone) != group.location:
                raise invalid("resource.distributionPolicy.zones", zone, f"Must be a zone of {group.location}.")
        prefix = f"{BASE}projects/{project_of(group)}/zones/"
        policy["zones"] = [{"zone": prefix + zone} for zone in zones or zones_in(group.location)[:3]]
        if old and policy["zones"] != old["distributionPolicy"]["zones"]:
            raise invalid("resource.distributionPolicy.zones", zones, "This field cannot be changed.")
        even = policy.setdefault("targetShape", "EVEN") == "EVEN"
        updates = group.body.setdefault("updatePolicy", {})
        if updates.setdefault("instanceRedistributionType", "PROACTIVE") == "PROACTIVE" and (
            not even or _is_stateful(group)
        ):
            raise bad_request(
                "Instance redistribution must be NONE in a regional group that is stateful or whose shape is not EVEN."
            )

    def _settle_updates(self, group: Resource) -> None:
        zones, given = len(zones_of(group)), group.body.get("updatePolicy", {})
        method = given.get("replacementMethod", "RECREATE" if _is_stateful(group) else "SUBSTITUTE")
        defaults = {"type": "OPPORTUNISTIC", "minimalAction": "REPLACE", "replacementMethod": method}
        limits = {"maxSurge": {"fixed": 0 if method == "RECREATE" else zones}, "maxUnavailable": {"fixed": zones}}
        policy: Json = defaults | limits | given
        for field in limits:
            if 0 < policy[field].get("fixed", 0) < zones:
                why = "Must be 0, or at least the number of zones."
                raise invalid(f"resource.updatePolicy.{field}.fixed", policy[field]["fixed"], why)
        if method == "RECREATE" and (policy["maxSurge"].get("fixed") or policy["maxSurge"].get("percent")):
            raise bad_request("maxSurge must be 0 when the replacement method is RECREATE.")
        group.body["updatePolicy"] = policy

    def show(self, resource: Resource) -> Json:
        stateful = {"hasStatefulConfig": _is_stateful(resource), "perInstanceConfigs": {"allEffective": True}}
        status = {"isStable": True, "versionTarget": {"isReached": True}, "stateful": stateful}
        status["allInstancesConfig"] = {"effective": True}
        return super().show(resource) | {"status": status, "currentActions": {"none": resource.body["targetSize"]}}

    def release(self, resource: Resource) -> None:
        for vm in self.store.users(resource.key, Instances.type):
            Instances(self.store).remove(vm)

    def patch(self, call: Call) -> Json:
        group = self.need(call.subject)
        if call.body.get("fingerprint"):
            return super().patch(call)
        return self.change(group, merged(group.body, call.body)).body

    def resize(self, call: Call) -> Json:
        if not (call.query["size"].isdecimal() and len(call.query["size"]) < 6):
            raise invalid("size", call.query["size"], "Must be a whole number.")
        return self.amend(call, targetSize=int(call.query["size"]))

    def set_instance_template(self, call: Call) -> Json:
        return self.amend(call, instanceTemplate=call.body.get("instanceTemplate"), versions=None)

    def create_instances(self, call: Call) -> Json:
        group, configs = self.need(call.subject), call.body.get("instances", [])
        self._keep(group, configs)
        zones, first = zones_of(group), len(group.private.get("members", {}))
        return self.enrol(group, {each["name"]: zones[i % len(zones)] for i, each in enumerate(configs, first)})

    def enrol(self, group: Resource, zones: dict[str, str]) -> Json:
        members = group.private.setdefault("members", {})
        for name in zones.keys() & members.keys():
            raise already_exists(_member_path(group, name))
        members.update(zones)
        return self.change(group, group.body | {"targetSize": group.body["targetSize"] + len(zones)}).body

    def delete_instances(self, call: Call) -> Json:
        group, gone = self.need(call.subject), 0
        if not call.body.get("instances"):
            raise required("resource.instances")
        for link in call.body["instances"]:
            name = link.rpartition("/")[2]
            if name in group.private.get("members", {}):
                if vm := Instances(self.store).find(_member_path(group, name)):
                    Instances(self.store).remove(vm)
                del group.private["members"][name]
                group.private.get("configs", {}).pop(name, None)
                gone += 1
            elif not call.body.get("skipInstancesOnValidationError"):
                raise invalid("resource.instances", link, f"It is not a member of '{group.path}'.")
        return self.change(group, group.body | {"targetSize": max(0, group.body["targetSize"] - gone)}).body

    def list_managed_instances(self, call: Call) -> Json:
        group, listed = self.need(call.subject), []
        for name in group.private.get("members", {}):
            entry: Json = {"name": name, "instance": BASE + _member_path(group, name), "currentAction": "NONE"}
            entry["version"] = {"instanceTemplate": group.body["instanceTemplate"]}
            if vm := Instances(self.store).find(_member_path(group, name)):
                entry.update(id=vm.body["id"], instanceStatus=vm.body["status"])
            listed.append(entry)
        return {"managedInstances": list(filter(parse_filter(call.query.get("filter", "")), listed))}

    def list_per_instance_configs(self, call: Call) -> Json:
        return self.page(call, sorted(self.need(call.subject).private.get("configs", {}).items()))

    def update_per_instance_configs(self, call: Call) -> Json:
        group = self.need(call.subject)
        self._keep(group, call.body.get("perInstanceConfigs", []))
        return self.change(group, group.body).body

    def delete_per_instance_configs(self, call: Call) -> Json:
        group = self.need(call.subject)
        for name in call.body.get("names", []):
            group.private.get("configs", {}).pop(name, None)
        return self.change(group, group.body).body

    def apply_updates_to_instances(self, call: Call) -> Json:
        """Configs take effect at once."""
        return self.need(call.subject).body

    def _keep(self, group: Resource, configs: Iterable[Json]) -> None:
        for config in configs:
            check_name("resource.instances.name", config.get("name", ""))
            kept = config | {"status": "EFFECTIVE", "fingerprint": None}
            group.private.setdefault("configs", {})[config["name"]] = pruned(kept | {"fingerprint": fingerprint(kept)})


class RegionGroupManagers(GroupManagers):
    scope = "regions"


def zones_of(group: Resource) -> list[str]:
    if "zone" in group.body:
        return [group.location]
    return [each["zone"].rpartition("/")[2] for each in group.body["distributionPolicy"]["zones"]]


def _member_path(group: Resource, name: str) -> str:
    return f"projects/{project_of(group)}/zones/{group.private['members'][name]}/instances/{name}"


def _is_stateful(group: Resource) -> bool:
    holders = [group.body.get("statefulPolicy", {}), *group.private.get("configs", {}).values()]
    return any(any(holder.get("preservedState", {}).values()) for holder in holders)
