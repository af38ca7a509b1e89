"""VMs."""

from collections.abc import Iterator

from clusterwright.sandbox.discovery import Json
from clusterwright.sandbox.errors import Refusal, bad_request, invalid
from clusterwright.sandbox.messages import Call
from clusterwright.sandbox.schema import merged
from clusterwright.sandbox.services.compute.attachments import settle_disks, settle_interfaces
from clusterwright.sandbox.services.compute.catalog import Projects, checked_metadata
from clusterwright.sandbox.services.compute.common import BASE, Compute, check_fingerprint, project_of
from clusterwright.sandbox.services.compute.guests import guest_attributes, serial_output
from clusterwright.sandbox.services.compute.machines import settle_machine, settle_placement
from clusterwright.sandbox.services.compute.placement import ResourcePolicies
from clusterwright.sandbox.store import Resource
from clusterwright.sandbox.values import check_name, fingerprint, now

_SHIELDED = {"enableSecureBoot": False, "enableVtpm": True, "enableIntegrityMonitoring": True}
_CHANGED_ONLY_WHEN_STOPPED = ("machineType", "serviceAccounts", "minCpuPlatform", "shieldedInstanceConfig")


class Instances(Compute):
    type = "compute.instance"
    scope = "zones"
    plural = "instances"

    def settle(self, resource: Resource, old: Json | None) -> Iterator[str]:
        body, machine = resource.body, settle_machine(resource)
        yield from settle_disks(self.store, resource, machine)
        yield from settle_interfaces(self.store, resource, machine)
        yield from settle_placement(self.store, resource, machine)
        body["metadata"] = checked_metadata(body.get("metadata", {}))
        tags = body.get("tags", {}).get("items", [])
        for tag in tags:
            check_name("resource.tags.items", tag)
        if len(tags) > 64:
            raise invalid("resource.tags.items", len(tags), "An instance can have at most 64 tags.")
        body["tags"] = {"items": tags, "fingerprint": fingerprint(tags)}
        for account in body.get("serviceAccounts", []):
            if account.get("email", "default") == "default":
                account["email"] = Projects(self.store).describe(project_of(resource))["defaultServiceAccount"]
            elif "@" not in account["email"]:
                raise invalid("resource.serviceAccounts.email", account["email"], "Must be an email address.")
        body["shieldedInstanceConfig"] = _SHIELDED | body.get("shieldedInstanceConfig", {})
        if not old:
            body.update(status="RUNNING", lastStartTimestamp=now(), cpuPlatform="Simulated")
        elif old["status"] != "TERMINATED":
            for field in _CHANGED_ONLY_WHEN_STOPPED:
                if body.get(field) != old.get(field):
                    raise _not_ready(resource, f"It must be stopped before its {field} can change.")

    def remove(self, resource: Resource) -> None:
        if resource.body.get("deletionProtection"):
            raise bad_request(
                f"The resource '{resource.path}' cannot be deleted while it is protected against deletion."
            )
        super().remove(resource)
        for entry in resource.body["disks"]:
            key = self.key(entry.get("source", "").removeprefix(BASE))
            if entry["autoDelete"] and not self.store.is_used(key):
                self.store.delete(key)

    def insert(self, call: Call) -> Json:
        return self.mark_to_boot(call, self.need(super().insert(call)["selfLink"].removeprefix(BASE))).body

    def get_guest_attributes(self, call: Call) -> Json:
        return guest_attributes(call, self.need(call.subject))

    def get_serial_port_output(self, call: Call) -> Json:
        return serial_output(call, self._running(call))

    def start(self, call: Call) -> Json:
        vm = self.need(call.subject)
        if vm.body["status"] == "RUNNING":
            return vm.body
        return self.amend(call, status="RUNNING", lastStartTimestamp=now())

    def reset(self, call: Call) -> Json:
        self._running(call)
        return self.amend(call, lastStartTimestamp=now())

    def stop(self, call: Call) -> Json:
        return self.amend(call, status="TERMINATED", lastStopTimestamp=now())

    def set_metadata(self, call: Call) -> Json:
        check_fingerprint(call.body.get("fingerprint"), self.need(call.subject).body["metadata"]["fingerprint"])
        return self.amend(call, metadata=call.body)

    def set_tags(self, call: Call) -> Json:
        check_fingerprint(call.body.get("fingerprint"), self.need(call.subject).body["tags"]["fingerprint"])
        return self.amend(call, tags=call.body)

    def set_machine_type(self, call: Call) -> Json:
        return self.amend(call, machineType=call.body.get("machineType"))

    def set_min_cpu_platform(self, call: Call) -> Json:
        return self.amend(call, minCpuPlatform=call.body.get("minCpuPlatform"))

    def set_service_account(self, call: Call) -> Json:
        return self.amend(call, serviceAccounts=[call.body] if call.body.get("email") else None)

    def set_scheduling(self, call: Call) -> Json:
        return self.amend(call, scheduling=call.body)

    def set_deletion_protection(self, call: Call) -> Json:
        return self.amend(call, deletionProtection=call.query.get("deletionProtection", "true") == "true")

    def update_shielded_instance_config(self, call: Call) -> Json:
        return self.amend(call, shieldedInstanceConfig=call.body)

    def update_display_device(self, call: Call) -> Json:
        return self.amend(call, displayDevice=call.body)

    def add_resource_policies(self, call: Call) -> Json:
        held = self.need(call.subject).body.get("resourcePolicies", [])
        return self.amend(call, resourcePolicies=held + (call.body.get("resourcePolicies") or []))

    def remove_resource_policies(self, call: Call) -> Json:
        vm = self.need(call.subject)
        ResourcePolicies(self.store).link_all(vm, call.body, "resourcePolicies")
        kept = [link for link in vm.body.get("resourcePolicies", []) if link not in call.body["resourcePolicies"]]
        return self.amend(call, resourcePolicies=kept)

    def attach_disk(self, call: Call) -> Json:
        return self.amend(call, disks=[*self.need(call.subject).body["disks"], call.body])

    def detach_disk(self, call: Call) -> Json:
        return self._edit(call, "disks", "deviceName", call.query["deviceName"], None)

    def set_disk_auto_delete(self, call: Call) -> Json:
        change = {"autoDelete": call.query["autoDelete"] == "true"}
        return self._edit(call, "disks", "deviceName", call.query["deviceName"], change)

    def add_access_config(self, call: Call) -> Json:
        return self._edit_interface(call, {"accessConfigs": [call.body]})

    def delete_access_config(self, call: Call) -> Json:
        return self._edit_interface(call, {"accessConfigs": None})

    def update_network_interface(self, call: Call) -> Json:
        moved = {"networkIP": None, "network": None} if call.body.get("subnetwork") else {}
        return self._edit_interface(call, moved | call.body)

    update_access_config = add_access_config

    def _running(self, call: Call) -> Resource:
        vm = self.need(call.subject)
        if vm.body["status"] != "RUNNING":
            raise _not_ready(vm, "It is not running.")
        return vm

    def _edit_interface(self, call: Call, change: Json) -> Json:
        return self._edit(call, "networkInterfaces", "name", call.query["networkInterface"], change)

    def _edit(self, call: Call, field: str, by: str, name: str, change: Json | None) -> Json:
        """Patches one entry of a list, or with no change removes it."""
        entries = self.need(call.subject).body[field]
        if all(entry[by] != name for entry in entries):
            raise invalid(f"{field}.{by}", name, "The instance has none of this name.")
        edited = [merged(entry, change) if entry[by] == name else entry for entry in entries]
        return self.amend(call, **{field: [entry for entry in edited if entry]})


def _not_ready(vm: Resource, why: str) -> Refusal:
    return Refusal(400, "resourceNotReady", f"The resource '{vm.path}' is not ready. {why}", "FAILED_PRECONDITION")
