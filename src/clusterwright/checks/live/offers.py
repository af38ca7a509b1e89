"""Machine and disk types are offered where they are wanted."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from clusterwright.checks.live.cloud import Cloud
from clusterwright.checks.live.plan import Plan
from clusterwright.checks.live.questions import Answers, Finding, Question
from clusterwright.diagnostics import listed
from clusterwright.gcp.client import ApiError
from clusterwright.gcp.links import last_name
from clusterwright.gcp.locations import region_of
from clusterwright.preview.parts import Part
from clusterwright.tuples import NamedTuple

_NAME = re.compile(r"[a-z][-a-z0-9]*")  # other services have such settings too, as in Cloud SQL's PD_SSD


class _Want(NamedTuple):
    project: Part
    type: Part
    zones: tuple[Part, ...]


def questions(plan: Plan) -> Iterator[Question]:
    for kind in ("machine", "disk"):
        validator = f"test_{kind}_type_in_zone"
        for want in _wants(plan, validator, f"{kind}_type") if plan.is_on(validator) else ():
            if want.project.text and want.type.text and want.zones and all(zone.text for zone in want.zones):
                subject = f"the {kind} type `{last_name(want.type.text)}`"
                yield Question(validator, want.project, subject, want.type, partial(_is_offered, kind, want))


def _wants(plan: Plan, validator: str, setting: str) -> Iterator[_Want]:
    for given in plan.listed(validator):
        if given.keys() >= {"project_id", "zone", setting}:
            yield _Want(given["project_id"], given[setting], (given["zone"],))
        elif given.keys() >= {"project_id", "zone"}:
            yield from (
                want._replace(project=given["project_id"]) for want in _in_modules(plan, setting, given["zone"])
            )
    if plan.is_default(validator):
        yield from _in_modules(plan, setting, plan.variable("zone"))


def _in_modules(plan: Plan, ending: str, usual_zone: Part) -> Iterator[_Want]:
    """Those of the VMs, and then settings that reach no VM that we can see."""
    seen = set()
    for vms in plan.all_vms:
        hardware = vms.hardware
        for type in [hardware.machine_type] if ending == "machine_type" else [disk.type for disk in hardware.disks]:
            seen.add(type.text)
            if vms.most.number != 0 and vms.module_id in plan.instances:
                yield _Want(plan.project(vms.project), type, plan.zones(vms))
    for module_id, instance in plan.instances.items():
        for name in (name for name in instance.settings if name.endswith(ending)):
            type = plan.setting(module_id, name)
            if type.text not in seen and _NAME.fullmatch(type.text or ""):
                project = plan.project(plan.setting(module_id, "project_id"))
                yield _Want(project, type, _zones_of(plan, module_id, usual_zone))


def _zones_of(plan: Plan, module_id: str, usual: Part) -> tuple[Part, ...]:
    names = plan.instances[module_id].settings
    lists = [plan.setting(module_id, name) for name in names if name.endswith("zones")]
    several = [zone for each in lists for zone in ([each] if each.is_unknown else each)]
    single = [zone for name in names if name.endswith("zone") and not (zone := plan.setting(module_id, name)).is_null]
    return (*several, *single) or (usual,)


def _is_offered(kind: str, want: _Want, cloud: Cloud) -> Answers:
    project, name = str(want.project.text), last_name(str(want.type.text))
    zones = list(dict.fromkeys(str(zone.text) for zone in want.zones))

    def offers(zone: str) -> bool:
        return cloud.find(project, "zones", zone, f"{kind}Types", name) is not None

    # A zone that does not exist is a mistake of its own.
    if any(map(offers, zones)) or not any(cloud.find(project, "zones", zone) for zone in zones):
        return
    hint = f"`gcloud compute {kind}-types list --filter name={name} --project {project}` lists the zones that have it"
    with suppress(ApiError):  # only the hint is poorer
        region = cloud.find(project, "regions", region_of(zones[0])) or {}
        if nearby := sorted(filter(offers, map(last_name, region.get("zones", ())))):
            hint = f"in this region it is offered in {listed(nearby)}"
    message = f"the {kind} type `{name}` is not offered in {listed(zones)}"
    yield Finding("not-offered", message, hint, (want.type, want.zones[0]))
