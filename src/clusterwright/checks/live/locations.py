"""Regions and zones."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from clusterwright.checks.live.cloud import Cloud
from clusterwright.checks.live.plan import Plan
from clusterwright.checks.live.questions import Answers, Finding, Question
from clusterwright.diagnostics import listed, suggest
from clusterwright.gcp.client import ApiError
from clusterwright.gcp.links import last_name
from clusterwright.preview.parts import Part


def questions(plan: Plan) -> Iterator[Question]:
    for kind in ("region", "zone"):
        validator = f"test_{kind}_exists"
        places = list(plan.inputs(validator, "project_id", kind))
        if kind == "zone" and plan.is_default(validator):
            places += [(plan.project(vms.project), zone) for vms in plan.vms for zone in plan.zones(vms)]
        for project, place in places:
            ask = partial(_exists, kind, str(project.text), place)
            yield Question(validator, project, f"the {kind} `{place.text}`", place, ask)
    for project, region, zone in plan.inputs("test_zone_in_region", "project_id", "region", "zone"):
        ask = partial(_zone_is_in_region, str(project.text), region, zone)
        yield Question("test_zone_in_region", project, f"the region of `{zone.text}`", zone, ask)


def _exists(kind: str, project: str, place: Part, cloud: Cloud) -> Answers:
    name = str(place.text)
    if not name or cloud.find(project, f"{kind}s", name) is None:
        hint = f"`gcloud compute {kind}s list --project {project}` lists those that it has"
        with suppress(ApiError):  # only the hint is poorer
            hint = suggest(name, [each["name"] for each in cloud.items(project, f"{kind}s", fields="name")], hint)
        yield Finding("no-location", f"the project `{project}` has no {kind} `{name}`", hint, (place,))


def _zone_is_in_region(project: str, region: Part, zone: Part, cloud: Cloud) -> Answers:
    inner = zone.text and cloud.find(project, "zones", zone.text)
    outer = region.text and cloud.find(project, "regions", region.text)
    if inner and outer and (home := last_name(inner["region"])) != region.text:
        hint = f"use the region `{home}`, or one of the zones {listed(sorted(map(last_name, outer.get('zones', ()))))}"
        yield Finding("no-location", f"the zone `{zone.text}` is not in `{region.text}`", hint, (zone, region))
