"""What a nodeset's reservation asks of the VMs that use it."""

from __future__ import annotations

import time
from typing import NamedTuple

from ..google import Compute, Json, Refusal, path_of, seconds_of
from .config import Nodeset


class Reservation(NamedTuple):
    affinity: Json
    policies: list[str]  # its own placement policies, which replace ours
    takes_our_policy: bool
    is_bound: bool  # its VMs need the provisioning model RESERVATION_BOUND


class Closed(Refusal):
    """Outside the window of a future reservation."""


def reservation_of(compute: Compute, nodeset: Nodeset) -> Reservation | None:
    path = _open_future_reservation(compute, nodeset) if nodeset.future_reservation else nodeset.reservation
    if not path:
        return None
    parts = path_of(path).split("/")
    project, (name, *block) = parts[1], parts[parts.index("reservations") + 1 :]
    zone = parts[3] if parts[2] == "zones" else nodeset.zones[0] if nodeset.zones else nodeset.preferred_zones[0]
    affinity = {
        "consumeReservationType": "SPECIFIC_RESERVATION",
        "key": "compute.googleapis.com/reservation-name",
        "values": ["/".join(["projects", project, "reservations", name, *block])],
    }
    try:
        found = compute.get(f"projects/{project}/zones/{zone}/reservations/{name}")
    except Refusal as refusal:
        if refusal.status != 403 or refusal.reason == "accessNotConfigured":
            raise
        found = {}  # one that another project shares can be used without being read
    dense = found.get("deploymentType") == "DENSE"
    bound = dense or found.get("reservationMode") == "CALENDAR"
    return Reservation(affinity, list(found.get("resourcePolicies", {}).values()), dense, bound)


def _open_future_reservation(compute: Compute, nodeset: Nodeset) -> str:
    future = compute.get(path_of(nodeset.future_reservation or ""))
    window, made = future.get("timeWindow", {}), future.get("status", {}).get("autoCreatedReservations")
    start = seconds_of(window["startTime"]) if "startTime" in window else 0
    length = float(window.get("duration", {}).get("seconds", "inf"))
    end = seconds_of(window["endTime"]) if "endTime" in window else start + length
    if time.time() >= end:
        raise Closed(400, "", f"the future reservation {future['name']} has ended")
    if time.time() < start or not made:
        raise Closed(400, "", f"the future reservation {future['name']} begins at {window.get('startTime')}")
    return str(made[0])
