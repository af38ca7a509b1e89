"""What a set has put into a cluster. A ConfigMap holds it, so it is right even after a run that failed half-way."""

import json
from collections.abc import Iterable
from typing import Literal

from clusterwright.gcp.client import Json
from clusterwright.gcp.kubernetes import Kind, Kubernetes
from clusterwright.tuples import NamedTuple

CHART, DOWNLOAD = "chart", "download"  # the kinds of entries that are not objects

_CONFIG_MAPS = Kind("v1", "configmaps", True)
_NAMESPACE = "default"  # Autopilot lets nobody write to kube-system
_LABEL = "app.kubernetes.io/component"
_COMPONENT = "clusterwright-inventory"

# `adopted` is never deleted: mostly, it was there before any set had it. `leaving` is being removed.
State = Literal["made", "adopted", "leaving", "not fetched", "not validated"]


class Entry(NamedTuple):
    api_version: str
    kind: str
    namespace: str
    name: str
    state: State = "made"
    chart: Json | None = None  # what would have been installed, if it was not fetched

    @property
    def group(self) -> str:
        return self.api_version.rpartition("/")[0]

    @property
    def identity(self) -> tuple[str, ...]:
        """The same in every version of an API."""
        return self.group, self.kind, self.namespace, self.name

    def __str__(self) -> str:
        return f"{self.kind} `{'/'.join(filter(None, [self.namespace, self.name]))}`"


class Inventory:
    """Entries are in the order in which they were applied."""

    def __init__(self, api: Kubernetes, set_id: str) -> None:
        self.name = f"clusterwright-{set_id}"
        self._api = api
        self._path = _CONFIG_MAPS.path(_NAMESPACE, self.name)
        self.entries = {entry.identity: entry for entry in _entries(api.find(self._path) or {})}

    def others(self) -> list[Entry]:
        return [entry for name, entries in every_set(self._api).items() if name != self.name for entry in entries]

    def record(self, entries: Iterable[Entry]) -> None:
        self.entries |= {entry.identity: entry for entry in entries}
        self._save()

    def keep(self, identities: Iterable[tuple[str, ...]]) -> None:
        """Only these, in this order."""
        self.entries = {identity: self.entries[identity] for identity in identities}
        self._save()

    def _save(self) -> None:
        if not self.entries:
            self._api.delete(self._path)
            return
        lines = (
            json.dumps({k: v for k, v in each._asdict().items() if v is not None}) for each in self.entries.values()
        )
        body = {
            "apiVersion": "v1",
            "kind": "ConfigMap",
            "metadata": {"name": self.name, "labels": {_LABEL: _COMPONENT}},
            "data": {"entries": "\n".join(lines)},
        }
        self._api.apply(self._path, json.dumps(body), self.name)


def every_set(api: Kubernetes) -> dict[str, list[Entry]]:
    found = api.items(_CONFIG_MAPS.path(_NAMESPACE), f"{_LABEL}={_COMPONENT}")
    return {each["metadata"]["name"]: _entries(each) for each in found}


def _entries(config_map: Json) -> list[Entry]:
    return [Entry(**json.loads(line)) for line in config_map.get("data", {}).get("entries", "").splitlines()]
