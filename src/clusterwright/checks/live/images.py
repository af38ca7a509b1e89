"""The images that disks are made from exist, unless the blueprint makes them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import takewhile

from clusterwright.checks.live.cloud import Cloud
from clusterwright.checks.live.holdings import Ownership
from clusterwright.checks.live.plan import Plan
from clusterwright.checks.live.questions import Answers, Finding, Question, narrowed
from clusterwright.gcp.client import ApiError
from clusterwright.gcp.links import last_name
from clusterwright.preview.machines import templates
from clusterwright.preview.origins import Origin
from clusterwright.preview.parts import Part
from clusterwright.tuples import NamedTuple

VALIDATOR = "test_image_exists"
_LINK = re.compile(r"(?:(?:.*/)?projects/(?P<project>[^/]+)/)?global/images/(?P<family>family/)?(?P<name>[^/]+)")
_SHORT = re.compile(r"(?:(?P<project>(?!family/)[^/]+)/)?(?P<family>family/)?(?P<name>[^/]+)")


class _Image(NamedTuple):
    project: str
    name: str
    paths: tuple[tuple[str, ...], ...]  # below `images`, in the order in which the provider tries them

    def __str__(self) -> str:
        return f"image family `{self.name}`" if len(self.paths[0]) == 2 else f"image `{self.name}`"


def questions(plan: Plan) -> Iterator[Question]:
    if not plan.is_on(VALIDATOR):
        return
    made_by_terraform, ownership = set(_made(plan)), Ownership(plan)
    for module_id, project, link, zones in _uses(plan):
        made = made_by_terraform | set(_built_before(plan, module_id))
        image = project.text and link.text and _parse(link.text, project.text)
        if image and made.isdisjoint((where, name) for where in (image.project, None) for name in (image.name, None)):
            link = narrowed(link, partial(_names, image))
            ask = partial(_exists, image, link, str(project.text), zones, ownership)
            yield Question(VALIDATOR, project, f"the {image}", link, ask)


def _names(image: _Image, origin: Origin) -> bool:
    """A default image depends on the machine type, but the setting to add is the image's."""
    return last_name(origin.text) == image.name or (origin.kind == "default" and "image" in origin.name)


def _uses(plan: Plan) -> Iterator[tuple[str, Part, Part, list[str]]]:
    """The module, the project of the disk, its image, and the zones in which it may be."""
    seen = set()
    for vms in plan.vms:
        for disk in vms.hardware.disks:
            seen.add(disk.image.text)
            yield vms.module_id, plan.project(vms.project), disk.image, [str(zone.text) for zone in plan.zones(vms)]
    for made in plan.resources("google_compute_disk"):
        if made("image").text not in seen:
            yield (
                made.module_id,
                plan.project(made("project")),
                made("image"),
                [zone] if (zone := made("zone").text) else [],
            )
    for template in templates(plan.preview):
        if template.resource.module_id in plan.instances and template.image.text not in seen:
            yield template.resource.module_id, plan.project(template.resource("project")), template.image, []


def _made(plan: Plan) -> Iterator[tuple[str | None, str | None]]:
    """Each project, with a name or a family. None stands for any. Groups that are not deployed now count too."""
    yield from ((made, None) for each in plan.preview.resources("google_project") if (made := each("project_id").text))
    for image in plan.preview.resources("google_compute_image"):
        for name in (image("name"), image("family")):
            if not name.is_null:
                yield plan.project(image("project")).text, name.text


def _built_before(plan: Plan, user: str) -> Iterator[tuple[str | None, str | None]]:
    """Likewise, by Packer. Its groups hold one module each, so the modules' order is the groups'."""
    for module_id, instance in takewhile(lambda each: each[0] != user, plan.expansion.instances.items()):
        if instance.spec.kind == "packer":
            project = plan.project(plan.setting(module_id, "project_id")).text
            family, name = (plan.setting(module_id, name) for name in ("image_family", "image_name"))
            if family.is_null:  # Cluster Toolkit's templates then take the deployment's name; others may take any
                default = instance.module.interface.inputs.get("image_family")
                yield project, plan.expansion.deployment_name if default and default.default == "null" else None
            else:
                yield project, family.text
            if not name.is_null:
                yield project, name.text


def _parse(link: str, home: str) -> _Image | None:
    """Without a project, a short form may also mean a public image, which the provider knows by its name."""
    whole = _LINK.fullmatch(link)
    found = whole or _SHORT.fullmatch(link)
    if not found or not (whole or found["project"]):
        return None
    by_name, by_family = (found["name"],), ("family", found["name"])
    paths = (by_family,) if found["family"] else (by_name,) if whole else (by_name, by_family)
    return _Image(found["project"] or home, found["name"], paths)


def _exists(image: _Image, link: Part, project: str, zones: list[str], ownership: Ownership, cloud: Cloud) -> Answers:
    found = next(filter(None, (cloud.find(image.project, "global", "images", *path) for path in image.paths)), None)
    deprecation = (found or {}).get("deprecated", {})
    state = deprecation.get("state", "ACTIVE")
    hint = f"`gcloud compute images list --no-standard-images --project {image.project}` lists its images and families"
    if successor := deprecation.get("replacement"):
        hint = f"its publisher suggests `{last_name(successor)}`"
    if found and state == "DEPRECATED":
        yield Finding("old-image", f"the {image} of `{image.project}` is deprecated", hint, (link,), "warning")
    elif not found or state != "ACTIVE":
        message = f"the project `{image.project}` has no {image}"
        if found:
            message = f"the {image} of `{image.project}` is {state.lower()}"
        disks = []
        with suppress(ApiError):  # then nothing is known to run on it
            disks = ownership.own_disks(cloud, project, zones)
        if any(_is_from(image, disk.get("sourceImage", "")) for disk in disks):
            message += ": the deployment's VMs go on running, but no new one can be made from it"
            yield Finding("old-image", message, hint, (link,), "warning")
        else:
            yield Finding("no-image", message, hint, (link,))


def _is_from(image: _Image, source: str) -> bool:
    """A family's images are named after it, with a version or a date."""
    version = r"(-v?\d{6}.*)?" if any(len(path) == 2 for path in image.paths) else ""
    return bool(re.search(re.escape(f"projects/{image.project}/global/images/{image.name}") + f"{version}$", source))
