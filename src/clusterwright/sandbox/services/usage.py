"""Service Usage. An enabled API counts as preexisting, because a destroy rightly leaves it on."""

import re
from urllib.parse import parse_qs, urlsplit

from clusterwright.gcp.locations import known_regions
from clusterwright.sandbox.collection import Collection, Service
from clusterwright.sandbox.discovery import Json
from clusterwright.sandbox.errors import Refusal, bad_request
from clusterwright.sandbox.faults import faults, host_of
from clusterwright.sandbox.messages import Call
from clusterwright.sandbox.operations import Operations, long_running
from clusterwright.sandbox.services.compute.capacity import quota_limits
from clusterwright.sandbox.services.projects import find_project
from clusterwright.sandbox.store import Resource

_LARGEST_BATCH = 20
_LARGEST_LOOK_UP = 30


class Services(Collection):
    type = "serviceusage.service"
    items_field = "services"
    page_size = 200

    def get(self, call: Call) -> Json:
        return self._state(call, call.parameters["servicesId"])

    def batch_get(self, call: Call) -> Json:
        names = parse_qs(urlsplit(call.request.target).query).get("names", [])
        parent = f"projects/{call.parameters['v1Id1']}/services/"
        if not 0 < len(names) <= _LARGEST_LOOK_UP or not all(name.startswith(parent) for name in names):
            raise bad_request(f"A single request can get between 1 and {_LARGEST_LOOK_UP} services, all in {parent}.")
        return {"services": [self._state(call, name.removeprefix(parent)) for name in names]}

    def list(self, call: Call) -> Json:
        return self.page_under(call, f"{self._project(call).path}/services/")

    def enable(self, call: Call) -> Json:
        return {"service": self._switch(call, call.parameters["servicesId"], "ENABLED")}

    def disable(self, call: Call) -> Json:
        return {"service": self._switch(call, call.parameters["servicesId"], "DISABLED")}

    def batch_enable(self, call: Call) -> Json:
        names = call.body.get("serviceIds") or []
        if not 0 < len(names) <= _LARGEST_BATCH:
            raise bad_request(f"A single request can enable between 1 and {_LARGEST_BATCH} services.")
        return {"services": [self._switch(call, name, "ENABLED") for name in names]}

    def _state(self, call: Call, name: str) -> Json:
        """An API answers whether or not it was enabled, so only a fault makes it count as disabled."""
        project, off = self._project(call).name, faults(self.store, "api-disabled")
        disabled = any(host_of(fault.service or "") == name and fault.covers(project, "global") for fault in off)
        return self._describe(call, name)[1] | {"state": "DISABLED" if disabled else "ENABLED"}

    def _switch(self, call: Call, name: str, state: str) -> Json:
        path, body = self._describe(call, name)
        self.store.delete(self.key(path))
        return self.add(path, body | {"state": state}, preexisting=True).body if state == "ENABLED" else body

    def _describe(self, call: Call, name: str) -> tuple[str, Json]:
        if not re.fullmatch(r"[-a-z0-9.]+\.(googleapis\.com|goog|google\.com)", name):
            raise Refusal(403, "forbidden", f"Not found or permission denied for service(s): {name}.")
        project = self._project(call)
        parent = f"projects/{project.body['projectNumber']}"
        body = {"name": f"{parent}/services/{name}", "parent": parent, "config": {"name": name}, "state": "DISABLED"}
        return f"{project.path}/services/{name}", body

    def _project(self, call: Call) -> Resource:
        return find_project(self.store, call.parameters["v1Id1"])


class QuotaMetrics(Collection):
    """Without a fault, a quota has no limit, and there is no quota of its own for Spot VMs."""

    type = "serviceusage.quotaMetric"

    def get(self, call: Call) -> Json:
        project, name = (
            find_project(self.store, call.parameters["v1beta1Id1"]),
            call.parameters["consumerQuotaMetricsId"],
        )
        buckets: list[Json] = [{} if "/preemptible_" in name else {"effectiveLimit": "-1"}]
        for region in known_regions():
            for metric, limit in quota_limits(self.store, project.name, region).items():
                if metric.dimension and name == f"compute.googleapis.com/{metric.usage_name}":
                    dimensions = dict([("region", region), metric.dimension])
                    buckets.append({"effectiveLimit": str(limit) if limit else None, "dimensions": dimensions})
        family = "".join(f"/{{{kind}}}" for kind in ("vm_family", "gpu_family") if name.endswith(kind))
        unit = "1/{project}/{region}" + family
        return {"metric": name, "consumerQuotaLimits": [{"metric": name, "unit": unit, "quotaBuckets": buckets}]}


SERVICE = Service(
    "serviceusage",
    {"services": Services, "services.consumerQuotaMetrics": QuotaMetrics, "operations": Operations},
    long_running,
)
