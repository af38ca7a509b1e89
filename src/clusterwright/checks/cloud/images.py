"""Public images that are retired or misspelt. Only the live project can tell that one is gone."""

from clusterwright.checks.cloud.findings import Fault, slip_of
from clusterwright.checks.cloud.forms import name_of, project
from clusterwright.gcp.images import FAMILIES, parse_image, project_of


def image(text: str) -> Fault | None:
    if not (found := parse_image(text)):
        return None
    if fault := project(found.project) or name_of("an image or a family of images")(found.name):
        return fault
    if retirement := found.retirement():
        fate, successor = retirement
        hint = f"use the family `{successor.name}` of the project `{successor.project}`"
        return Fault("retired-image", f"the image `{found.name}` {fate}", hint, "warning")
    if found.project not in FAMILIES:
        meant = slip_of(found.project, FAMILIES)
        return _doubt(f"`{found.project}` looks like a misspelt project", f"did you mean `{meant}`?") if meant else None
    if (home := project_of(found.name)) not in (None, found.project):
        return _doubt(f"`{found.project}` has no family `{found.name}`", f"that is in the project `{home}`")
    if not home and (meant := slip_of(found.name, FAMILIES[found.project])):
        return _doubt(f"`{found.name}` looks like a misspelt family of images", f"did you mean `{meant}`?")
    return None


def _doubt(message: str, hint: str) -> Fault:
    return Fault("image", message, hint, "warning")
