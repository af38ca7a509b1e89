"""One digest of all that a build starts from: the template, its settings, and the files and images that they name."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from clusterwright.deploy.images.record import load_record
from clusterwright.expand import staging
from clusterwright.folder import handover, layout
from clusterwright.folder.deployment import DeployedGroup, Deployment
from clusterwright.folder.files import digest_of
from clusterwright.hcl.values import Value, to_plain
from clusterwright.modules.files import FACTS_FILE, METADATA_FILE
from clusterwright.tuples import NamedTuple

# What Packer writes, what we write from the settings, and what no build reads.
_NO_INPUTS = (
    "*manifest*.json",
    "*.log",
    layout.PACKER_SETTINGS,
    "*_inputs.auto.pkrvars.hcl",
    "README.md",
    METADATA_FILE,
    FACTS_FILE,
)


class Fingerprint(NamedTuple):
    digest: str
    bases: list[str]  # the earlier groups whose images it is built on
    project: str  # where its settings say that the image goes, or ""


def fingerprint(
    deployment: Deployment, group: DeployedGroup, outputs: Mapping[str, Value], environment: Mapping[str, str]
) -> Fingerprint:
    """`outputs` are those that the group takes from earlier ones."""
    settings = {name: to_plain(value) for name, value in handover.packer_values(deployment, group, outputs).items()}
    manifest = group.directory / str(settings.get("manifest_file") or "")
    home = deployment.root / group.name
    parts: list[object] = [sorted(item for item in environment.items() if item[0].startswith("PKR_VAR_"))]
    parts += [
        (path.relative_to(home).as_posix(), _digest(path))
        for path in _files(home)
        if path != manifest and "packer_cache" not in path.parts and not any(map(path.match, _NO_INPUTS))
    ]
    leaves = list(_leaves(settings, ()))
    for place, value in leaves:
        parts.append((place, value))
        if isinstance(value, str) and place != ("manifest_file",):
            named = group.directory / value
            # Unlike those of pathlib, these raise nothing for a text that is too long to be a name.
            if os.path.isfile(named):  # noqa: PTH113
                parts.append(_digest(named))
            elif staging.DIRECTORY in value and os.path.isdir(named):  # noqa: PTH112
                parts += [(path.relative_to(named).as_posix(), _digest(path)) for path in _files(named)]
    sources = [value for place, value in leaves if place and str(place[0]).startswith("source_image")]
    bases = [
        (earlier.name, *image)
        for earlier in deployment.groups[: deployment.groups.index(group)]
        for image in load_record(deployment.root, earlier.name).latest
        if image.name in sources or (image.family and image.family in sources)
    ]
    digest = hashlib.sha256(ascii([parts, bases]).encode()).hexdigest()
    project = settings.get("image_project_id") or settings.get("project_id") or ""
    return Fingerprint(digest, [base[0] for base in bases], str(project))


def _leaves(value: object, place: tuple[object, ...]) -> Iterator[tuple[tuple[object, ...], object]]:
    if isinstance(value, dict | list) and value:
        for step, item in sorted(value.items()) if isinstance(value, dict) else enumerate(value):
            yield from _leaves(item, (*place, step))
    else:
        yield place, value


def _files(directory: Path) -> list[Path]:
    return sorted(path for path in directory.rglob("*") if path.is_file())


def _digest(path: Path) -> str:
    try:
        return digest_of(path)
    except OSError:  # nor can Packer read it
        return ""
