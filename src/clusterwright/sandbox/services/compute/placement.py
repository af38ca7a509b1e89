"""Resource policies, reservations and future reservations."""

from datetime import UTC, datetime, timedelta

from clusterwright.gcp.machines import find_machine
from clusterwright.sandbox.discovery import Json
from clusterwright.sandbox.errors import bad_request, invalid, required
from clusterwright.sandbox.messages import Call
from clusterwright.sandbox.schema import merged
from clusterwright.sandbox.services.compute.common import Compute
from clusterwright.sandbox.store import Resource


class ResourcePolicies(Compute):
    type = "compute.resourcePolicy"
    scope = "regions"
    plural = "resourcePolicies"

    def appear(self, path: str) -> Resource:
        return self.add(path, {"groupPlacementPolicy": {"collocation": "COLLOCATED"}}, preexisting=True)

    def settle(self, resource: Resource, old: Json | None) -> tuple[()]:
        if sum(field.endswith("Policy") for field in resource.body) > 1:
            raise bad_request("A resource policy holds only one kind of policy.")
        placement = resource.body.get("groupPlacementPolicy", {})
        if (distance := placement.get("maxDistance")) and (distance not in (1, 2, 3) or "gpuTopology" in placement):
            raise invalid("resource.groupPlacementPolicy.maxDistance", distance, "Must be 1 to 3, with no gpuTopology.")
        resource.body["status"] = "READY"
        return ()


class Reservations(Compute):
    """One that appears has room for any number of VMs of any type, in any project."""

    type = "compute.reservation"
    scope = "zones"
    plural = "reservations"

    def expected(self, path: str, origin: Resource | None) -> bool:
        return True

    def appear(self, path: str) -> Resource:
        body = {"specificReservationRequired": True, "specificReservation": {"count": "1000000"}}
        return self.add(path, body, preexisting=True)

    def settle(self, resource: Resource, old: Json | None) -> tuple[()]:
        if not resource.preexisting and not find_machine(machine := reserved_machine(resource)):
            raise invalid("resource.specificReservation.instanceProperties.machineType", machine, "Unknown type.")
        resource.body["status"] = "READY"
        resource.body.setdefault("shareSettings", {"shareType": "LOCAL"})
        return ()

    def show(self, resource: Resource) -> Json:
        used = {"specificReservation": {"inUseCount": str(self.store.count_users(resource.key))}}
        shared = {"shareSettings": {"shareType": "ORGANIZATION"}} if resource.preexisting else {}
        return dict(merged(resource.body, used)) | shared

    def release(self, resource: Resource) -> None:
        """Its VMs go on running."""

    def resize(self, call: Call) -> Json:
        reservation, size = self.need(call.subject), {"count": call.body.get("specificSkuCount")}
        return self.change(reservation, merged(reservation.body, {"specificReservation": size})).body


class FutureReservations(Compute):
    """One that appears began a day ago, lasts a year, and has made its reservation."""

    type = "compute.futureReservation"
    scope = "zones"
    plural = "futureReservations"

    def appear(self, path: str) -> Resource:
        start = datetime.now(UTC) - timedelta(days=1)
        times = {"startTime": start, "endTime": start + timedelta(days=365)}
        made = Reservations(self.store).look_up(path.replace("/futureReservations/", "/reservations/"))
        body = {
            "timeWindow": {name: f"{time:%Y-%m-%dT%H:%M:%SZ}" for name, time in times.items()},
            "planningStatus": "SUBMITTED",
            "specificReservationRequired": True,
            "status": {"procurementStatus": "FULFILLED", "autoCreatedReservations": [made.body["selfLink"]]},
        }
        return self.add(path, body, preexisting=True)

    def settle(self, resource: Resource, old: Json | None) -> tuple[()]:
        if not resource.body.get("timeWindow", {}).get("startTime"):
            raise required("resource.timeWindow.startTime")
        resource.body.setdefault("status", {"procurementStatus": "APPROVED"})
        return ()


def reserved_machine(reservation: Resource) -> str:
    return str(reservation.body.get("specificReservation", {}).get("instanceProperties", {}).get("machineType", ""))
