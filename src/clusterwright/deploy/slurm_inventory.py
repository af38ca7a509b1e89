"""Finds what a Slurm controller made at run time, by the cluster's identity and never by a name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from clusterwright.gcp.client import ApiError, Client, Query

Kind = Literal["instance group", "VM", "TPU node", "placement policy"]
Json = dict[str, Any]

_IDENTITY = "clusterwright_cluster"


@dataclass(frozen=True, order=True)
class Item:
    kind: Kind
    path: str

    @property
    def service(self) -> str:
        return "tpu_v2" if self.kind == "TPU node" else "compute"

    def __str__(self) -> str:
        *_, location, _, name = self.path.split("/")
        return f"{self.kind} {name} in {location}"


@dataclass
class Reading:
    """`unknown` says why there may be more than was found."""

    found: list[Item] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)


def relative_path(link: str) -> str:
    return link[link.index("projects/") :]


@dataclass(frozen=True)
class Inventory:
    client: Client
    project: str
    cluster: str
    tpu_zones: Sequence[str] = ()  # as projects/P/locations/Z

    def groups(self) -> Reading:
        return self._described("instance group", "instanceGroupManagers")

    def policies(self) -> Reading:
        return self._described("placement policy", "resourcePolicies")

    def nodes(self) -> Reading:
        reading = Reading()
        vms = self._everywhere("instances", reading.unknown, f'labels.{_IDENTITY} = "{self.cluster}"')
        reading.found += [Item("VM", relative_path(vm["selfLink"])) for vm in vms if self._is_node(vm)]
        for zone in dict.fromkeys(self.tpu_zones):
            for page in self._pages("tpu_v2", f"{zone}/nodes", {}, reading.unknown):
                reading.unknown += [f"{place} cannot be reached" for place in page.get("unreachable", [])]
                reading.found += [Item("TPU node", tpu["name"]) for tpu in page.get("nodes", []) if self._is_node(tpu)]
        return reading

    def bulk_inserts(self, unknown: list[str]) -> set[str]:
        """Those under way in the project. An operation does not say which cluster it is for."""
        operations = self._everywhere("operations", unknown, '(operationType = "bulkInsert") AND (status != "DONE")')
        return {operation["name"] for operation in operations}

    def users_of_policies(self) -> dict[str, list[Item]]:
        """Every VM that was seen to hold a policy, by the policy's path."""
        users: dict[str, list[Item]] = {}
        for vm in self._everywhere("instances", []):
            for policy in vm.get("resourcePolicies", []):
                users.setdefault(relative_path(policy), []).append(Item("VM", relative_path(vm["selfLink"])))
        return users

    def _is_node(self, resource: Json) -> bool:
        labels = resource.get("labels", {})
        return (labels.get(_IDENTITY), labels.get("slurm_instance_role")) == (self.cluster, "compute")

    def _described(self, kind: Kind, collection: str) -> Reading:
        reading = Reading()
        for resource in self._everywhere(collection, reading.unknown):
            if resource.get("description") == f"{_IDENTITY}={self.cluster}":
                reading.found.append(Item(kind, relative_path(resource["selfLink"])))
        return reading

    def _everywhere(self, collection: str, unknown: list[str], only: str = "") -> Iterator[Json]:
        query = {"returnPartialSuccess": "true", **({"filter": only} if only else {})}
        for page in self._pages("compute", f"projects/{self.project}/aggregated/{collection}", query, unknown):
            unreachable = list(page.get("unreachables", []))
            for scope, entry in page.get("items", {}).items():
                unreachable += [scope] * (entry.get("warning", {}).get("code") == "UNREACHABLE")
                yield from entry.get(collection, [])
            unknown += [f"{place} cannot be reached" for place in unreachable]

    def _pages(self, service: str, path: str, query: Query, unknown: list[str]) -> Iterator[Json]:
        try:
            yield from self.client.pages(service, path, query)
        except ApiError as error:
            if not error.may_pass:
                raise
            unknown.append(error.message)
