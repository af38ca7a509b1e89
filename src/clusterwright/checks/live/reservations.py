"""Reservations exist, and fit the VMs that name them."""

import re
from collections.abc import Iterator
from functools import partial

from clusterwright.checks.live.cloud import Cloud
from clusterwright.checks.live.plan import Plan
from clusterwright.checks.live.questions import Answers, Finding, Question, growth
from clusterwright.diagnostics import listed, suggest
from clusterwright.gcp.client import ApiError, Json
from clusterwright.gcp.links import last_name
from clusterwright.preview.machines import VmSet
from clusterwright.preview.parts import Part
from clusterwright.tuples import NamedTuple

VALIDATOR = "test_reservation_exists"
_VARIABLE = re.compile(r"(.*_)?reservation(_name)?")
_LINK = re.compile(r"(?:.*?projects/([^/]+)/(?:zones/[^/]+/)?(?:reservations|futureReservations)/)?([^/]+)(?:/.*)?")


class _Use(NamedTuple):
    project: Part
    link: Part
    zones: tuple[Part, ...]
    vms: VmSet | None = None
    future: bool = False


def questions(plan: Plan) -> Iterator[Question]:
    if not plan.is_on(VALIDATOR):
        return
    made = {
        each("name").text
        for each in plan.preview.resources("google_compute_reservation", "google_compute_future_reservation")
    }
    owners = dict(_owners_in_settings(plan))
    for use in _uses(plan):
        found = _LINK.fullmatch(use.link.value) if isinstance(use.link.value, str) else None
        if found and found[2] not in made and use.project.text and use.zones and all(zone.text for zone in use.zones):
            owner = found[1] or (None if use.vms else owners.get(found[2])) or use.project.text
            ask = partial(_exists, use, owner, found[2])
            yield Question(VALIDATOR, use.project, f"the reservation `{found[2]}`", use.link, ask)


def _uses(plan: Plan) -> Iterator[_Use]:
    if not plan.is_default(VALIDATOR):
        for project, zone, name in plan.inputs(VALIDATOR, "project_id", "zone", "reservation_name"):
            yield _Use(project, name, (zone,))
        return
    for vms in plan.vms:
        yield _Use(plan.project(vms.project), vms.reservation, plan.zones(vms), vms)
        yield _Use(plan.project(vms.project), vms.future_reservation, plan.zones(vms), vms, future=True)
    # The VMs know their zone and the owner better than a variable does.
    seen = {_name(link) for vms in plan.all_vms for link in (vms.reservation, vms.future_reservation)}
    for link in map(plan.variable, filter(_VARIABLE.fullmatch, plan.expansion.written.variables)):
        if _name(link) not in seen:
            yield _Use(plan.variable("project_id"), link, (plan.variable("zone"),))


def _name(link: Part) -> str | None:
    found = _LINK.fullmatch(link.text or "")
    return found[2] if found else None


def _owners_in_settings(plan: Plan) -> Iterator[tuple[str | None, str | None]]:
    for module_id, instance in plan.expansion.instances.items():
        if "reservation_affinity" in instance.settings:
            for each in plan.setting(module_id, "reservation_affinity")["specific_reservations"]:
                yield _name(each["name"]), each["project"].text


def _exists(use: _Use, owner: str, name: str, cloud: Cloud) -> Answers:
    zones = [str(zone.text) for zone in use.zones]
    for zone in zones:
        if not use.future and (found := cloud.find(owner, "zones", zone, "reservations", name)):
            yield from _fits(use, owner, found)
            return
        if cloud.find(owner, "zones", zone, "futureReservations", name):
            return
    if any(cloud.find(str(use.project.text), "zones", zone) for zone in zones):
        kind = "future reservation" if use.future else "reservation"
        message = f"the project `{owner}` has no {kind} `{name}` in {listed(zones)}"
        yield Finding("no-reservation", message, _where_else(cloud, use, owner, name, zones), (use.link,))


def _where_else(cloud: Cloud, use: _Use, owner: str, name: str, zones: list[str]) -> str:
    if use.future:
        return f"`gcloud compute future-reservations list --project {owner}` lists those that it has"
    usual = "for one that another project shares, write projects/OWNER/reservations/NAME"
    try:
        held = [
            (each["name"], last_name(each["zone"])) for each in cloud.everywhere(owner, "reservations", "name,zone")
        ]
    except ApiError:  # only the hint is poorer
        return usual
    if elsewhere := sorted(zone for other, zone in held if other == name and zone not in zones):
        return f"it is in {listed(elsewhere)}: use that zone"
    return suggest(name, [other for other, zone in held if zone in zones and other != name], usual)


def _fits(use: _Use, owner: str, reservation: Json) -> Answers:
    named, vms = f"the reservation `{reservation['name']}`", use.vms
    sharing = reservation.get("shareSettings", {}).get("shareType")
    if sharing == "LOCAL" and owner != use.project.text and not owner.isdecimal():  # a number may be its own
        message = f"{named} of `{owner}` is not shared with other projects"
        yield Finding("reservation-fit", message, "use a shared reservation, or deploy to its project", (use.link,))
    if vms is None or not (shape := reservation.get("specificReservation")):
        return
    reserved, wanted = shape.get("instanceProperties", {}).get("machineType"), vms.hardware.machine_type
    count = int(shape.get("count", 0))
    if reserved and wanted.text and last_name(reserved) != last_name(wanted.text):
        message = f"{named} holds {last_name(reserved)} VMs, not {last_name(wanted.text)}"
        yield Finding("reservation-fit", message, f"use `{last_name(reserved)}`", (wanted, use.link))
    elif (vms.idle.number or 0) > count:
        message = f"{named} holds {count} VMs, and {vms.subject} always runs {vms.idle.number}"
        yield Finding("reservation-fit", message, f"run at most {count}, or enlarge it", (vms.idle, use.link))
    elif (vms.most.number or 0) > count:
        message = f"{named} holds {count} VMs, and {vms.subject} can grow to {vms.most.number}"
        hint = f"allow at most {count}, or enlarge it"
        yield Finding("reservation-fit", message, hint, (growth(vms.idle, vms.most), use.link), "warning")
