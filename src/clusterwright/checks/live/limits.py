"""A project's quotas: how much it may have, and what draws on them now."""

import math
from collections.abc import Iterator

from clusterwright.checks.live.cloud import Cloud, is_absence, path_of
from clusterwright.checks.live.demand import PREEMPTIBLE_MODELS, machine_in
from clusterwright.checks.live.holdings import Ownership, in_zones
from clusterwright.gcp import quotas
from clusterwright.gcp.client import ApiError, Json
from clusterwright.gcp.links import last_name
from clusterwright.gcp.quotas import Draw, Metric
from clusterwright.tuples import NamedTuple

_STOPPED = ("TERMINATED", "STOPPED", "SUSPENDED")


class Quota(NamedTuple):
    metric: Metric
    region: str  # "" for one of the whole project
    limit: float
    usage: float | None  # Service Usage does not tell


class Holding(NamedTuple):
    draw: Draw
    own: bool
    drawing: bool = True  # False for a stopped VM


class Quotas:
    def __init__(self, cloud: Cloud, project: str, ownership: Ownership) -> None:
        self._cloud = cloud
        self._project = project
        self._ownership = ownership

    def drawn_on(self, metrics: tuple[Metric, ...], region: str) -> Quota | None:
        """None if the project has no such quota."""
        for metric in metrics[:-1]:
            try:
                if (quota := self._quota(metric, region)) and quota.limit:
                    return quota
            except ApiError as error:
                if not is_absence(error):
                    raise
        return self._quota(metrics[-1], region)

    def holdings(self, metric: Metric, region: str) -> Iterator[Holding]:
        """Of the kind of resource that draws on this metric."""
        cloud, project, owns = self._cloud, self._project, self._ownership.owns
        if metric == quotas.NETWORKS:
            for network in cloud.items(project, "global", "networks", fields="name"):
                yield Holding(Draw((metric,), 1), owns("network", network))
        elif metric in quotas.ADDRESSES.values():
            for address in cloud.items(project, "regions", region, "addresses", fields="name,labels,addressType"):
                if drawn := quotas.ADDRESSES.get(address.get("addressType", "EXTERNAL")):
                    yield Holding(Draw((drawn,), 1), owns("address", address))
        elif metric in quotas.DISKS.values():
            own = set(map(id, self._ownership.own_disks(cloud, project, self._zones(region))))
            for disk in in_zones(cloud, project, self._zones(region), "disks"):
                if drawn := quotas.DISKS.get(last_name(disk["type"])):
                    yield Holding(Draw((drawn,), int(disk["sizeGb"])), id(disk) in own)
        else:
            for vm in in_zones(cloud, project, self._zones(region), "instances"):
                yield Holding(Draw((quotas.INSTANCES,), 1), owns("instance", vm))
                yield from (Holding(draw, owns("instance", vm), vm["status"] not in _STOPPED) for draw in self._of(vm))

    def open_reservations(self, region: str) -> Iterator[tuple[tuple[str, str], int]]:
        """A zone and machine type, with the room that any such VM may take. It is counted as usage already."""
        for each in in_zones(self._cloud, self._project, self._zones(region), "reservations"):
            if (shape := each.get("specificReservation")) and not each.get("specificReservationRequired"):
                machine = last_name(shape.get("instanceProperties", {}).get("machineType", ""))
                yield (last_name(each["zone"]), machine), int(shape.get("count", 0)) - int(shape.get("inUseCount", 0))

    def _of(self, vm: Json) -> Iterator[Draw]:
        if public := sum(bool(nic.get("accessConfigs")) for nic in vm.get("networkInterfaces", ())):
            yield Draw((quotas.IN_USE_ADDRESSES,), public)
        machine = machine_in(self._cloud, self._project, last_name(vm["zone"]), last_name(vm["machineType"]))
        if machine and vm.get("reservationAffinity", {}).get("consumeReservationType") != "SPECIFIC_RESERVATION":
            gpus = {last_name(g["acceleratorType"]): g["acceleratorCount"] for g in vm.get("guestAccelerators", ())}
            ssds = sum(disk.get("type") == "SCRATCH" for disk in vm.get("disks", ()))
            scheduling = vm.get("scheduling", {})
            preemptible = scheduling.get("preemptible") or scheduling.get("provisioningModel") in PREEMPTIBLE_MODELS
            yield from quotas.draws_of(machine, gpus, ssds, preemptible)

    def _zones(self, region: str) -> list[str]:
        return list(map(last_name, (self._cloud.find(self._project, "regions", region) or {}).get("zones", ())))

    def _quota(self, metric: Metric, region: str) -> Quota | None:
        region = region if metric.regional else ""
        holder = self._cloud.find(self._project, "regions", region) if region else self._cloud.project(self._project)
        if holder is None:
            return None
        if warning := holder.get("quotaStatusWarning"):
            raise ApiError(f"the compute API left out the quotas of {region}: {warning.get('message')}", 503)
        for each in holder.get("quotas", ()):
            if each.get("metric") == metric.name and not metric.dimension:
                return Quota(metric, region, _limit(each.get("limit", 0)), each.get("usage", 0))
        return self._from_service_usage(metric, region) if metric.usage_name else None

    def _from_service_usage(self, metric: Metric, region: str) -> Quota | None:
        steps = ("services", "compute.googleapis.com", "consumerQuotaMetrics")
        path = path_of(self._project, *steps, f"compute.googleapis.com/{metric.usage_name}")
        answer = self._cloud.billed("service_usage/v1beta1", self._project, path, {"view": "FULL"})
        here = {("region", region), metric.dimension}
        for limit in (each for each in answer.get("consumerQuotaLimits", ()) if "{region}" in each.get("unit", "")):
            # They come from the least specific to the most. A limit of 0 is left out.
            if buckets := [b for b in limit.get("quotaBuckets", ()) if {*b.get("dimensions", {}).items()} <= here]:
                return Quota(metric, region, _limit(int(buckets[-1].get("effectiveLimit", 0))), None)
        return None


def _limit(given: float) -> float:
    return math.inf if given < 0 else given
