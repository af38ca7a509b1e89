"""The cluster's own VMs and placement policies, found by its identity and never by their names."""

from __future__ import annotations

import functools
import json
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from ..credentials import Tokens
from ..google import Api, Compute, Json, Refusal, path_of, seconds_of
from ..system import Failure, log
from . import tpus
from .config import CLUSTER_LABEL, REVISION_LABEL, Cluster
from .reconcile import Vm

_VM_FIELDS = (
    "name,selfLink,status,creationTimestamp,labels,resourcePolicies,scheduling,resourceStatus/upcomingMaintenance"
)
_AT_ONCE = 16
Item = TypeVar("Item")
Result = TypeVar("Result")


def concurrently(work: Callable[[Item], Result], items: Iterable[Item], most: int = _AT_ONCE) -> list[Result]:
    with ThreadPoolExecutor(most) as pool:
        return list(pool.map(work, items))


class Cloud:
    def __init__(self, cluster: Cluster, compute: Compute | None = None) -> None:
        self.cluster = cluster
        self.identity = f"{CLUSTER_LABEL}={cluster.id}"  # the description of what takes no label
        self._tokens = Tokens(cluster.hybrid.credentials if cluster.hybrid else None)
        self._trace = "trace_api" in cluster.log_flags
        base = f"https://compute.{cluster.universe_domain}/compute/{cluster.compute_api}"
        self.compute = compute or Compute(base, self._tokens, self._trace)

    def api(self, service: str, version: str) -> Api:
        return Api(f"https://{service}.{self.cluster.universe_domain}/{version}", self._tokens, self._trace)

    @functools.cached_property
    def tpu(self) -> Api:
        return self.api("tpu", "v2")

    def everywhere(self, plural: str, fields: str, **query: str) -> Iterator[Json]:
        """Raises if a place where nodes may be cannot be read: unknown is not empty."""
        regions = {nodeset.region for nodeset in self.cluster.nodesets.values()}
        mask = f"nextPageToken,unreachables,items/*/warning/code,items/*/{plural}({fields})"
        path = f"projects/{self.cluster.project}/aggregated/{plural}"
        for page in self.compute.pages(path, fields=mask, returnPartialSuccess="true", maxResults="500", **query):
            scopes = page.get("items", {})
            silent = [name for name, scope in scopes.items() if scope.get("warning", {}).get("code") == "UNREACHABLE"]
            for place in (name.rpartition("/")[2] for name in [*silent, *page.get("unreachables", [])]):
                if place in regions or place.rpartition("-")[0] in regions:
                    raise Failure(f"Google cannot list the {plural} of {place}")
            for scope in scopes.values():
                yield from scope.get(plural, [])

    def vms(self) -> list[Vm]:
        wanted = f'(labels.{CLUSTER_LABEL} = "{self.cluster.id}") (labels.slurm_instance_role = "compute")'
        found = [_vm(item) for item in self.everywhere("instances", _VM_FIELDS, filter=wanted)]
        if not all(vm.revision for vm in found):
            found = self._with_groups(found)
        return found + (tpus.vms(self.tpu, self.cluster) if self.cluster.tpu_nodesets else [])

    def _with_groups(self, vms: list[Vm]) -> list[Vm]:
        """A resize request's VMs have only their template's labels, so their group's name ends with the revision."""
        groups = [path_of(group["selfLink"]) for group in self.own("instanceGroupManagers")]
        held = {vm: group for group, members in zip(groups, concurrently(self._members, groups)) for vm in members}
        return [
            vm._replace(group=group, revision=group.rpartition("-")[2]) if (group := held.get(vm.path)) else vm
            for vm in vms
        ]

    def _members(self, group: str) -> list[str]:
        """A group's list has one page unless the group asks for more."""
        try:
            members = self.compute.call("POST", f"{group}/listManagedInstances").get("managedInstances", [])
        except Refusal as refusal:
            if refusal.status != 404:
                raise
            return []
        return [path_of(member["instance"]) for member in members if "instance" in member]

    def own(self, plural: str, fields: str = "name") -> list[Json]:
        found = self.everywhere(plural, f"selfLink,description,creationTimestamp,{fields}")
        return [item for item in found if item.get("description") == self.identity]

    def delete(self, vms: Collection[Vm], wait: bool = False) -> None:
        """One that fails does not stop the others: the next pass finds it again."""
        started = concurrently(self._begin_deleting, {vm.path: vm for vm in vms}.values())
        if wait:
            concurrently(self.compute.finish, filter(None, started))

    def _begin_deleting(self, vm: Vm) -> Json | None:
        try:
            if tpus.is_slice(vm):
                tpus.remove(self.tpu, self.cluster, vm)
                return None
            if vm.group:
                body = {"instances": [vm.path], "skipInstancesOnValidationError": True}
                return self.compute.begin("POST", f"{vm.group}/deleteInstances", body)
            return self.compute.begin("DELETE", vm.path)
        except Refusal as refusal:
            if refusal.status != 404:
                log.warning("cannot delete %s: %s", vm.name, refusal)
            return None

    def boot_report(self, vm: Vm) -> Json:
        """Empty if there is none. A project may forbid guest attributes."""
        if tpus.is_slice(vm):
            return {}
        try:
            query = {"variableKey": "clusterwright/boot"}
            report = json.loads(self.compute.send("GET", f"{vm.path}/getGuestAttributes", None, query)["variableValue"])
        except (Refusal, ValueError, KeyError):
            return {}
        return report if isinstance(report, dict) else {}

    def console(self, vm: Vm) -> str:
        try:
            return "" if tpus.is_slice(vm) else str(self.compute.get(f"{vm.path}/serialPort").get("contents", ""))
        except Refusal as refusal:
            return f"(the serial port cannot be read: {refusal})"


def _vm(item: Json) -> Vm:
    scheduling = item.get("scheduling", {})
    return Vm(
        item["name"],
        path_of(item["selfLink"]),
        item["status"],
        seconds_of(item["creationTimestamp"]),
        revision=item["labels"].get(REVISION_LABEL, ""),
        spot=bool(scheduling.get("preemptible")) or scheduling.get("provisioningModel") == "SPOT",
        policy=next(map(path_of, item.get("resourcePolicies", [])), ""),
        maintenance=item.get("resourceStatus", {}).get("upcomingMaintenance", {}).get("windowStartTime", ""),
    )
