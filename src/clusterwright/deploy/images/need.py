"""Whether a Packer group has to build."""

from collections.abc import Sequence

from clusterwright.deploy.images.fingerprint import Fingerprint
from clusterwright.deploy.images.record import Record, load_record, newest_of_family, state_of
from clusterwright.deploy.images.stamp import find_stamped, stamp_of
from clusterwright.deploy.workbench import Workbench
from clusterwright.diagnostics import listed
from clusterwright.folder.deployment import DeployedGroup
from clusterwright.gcp.client import Client
from clusterwright.tuples import NamedTuple


class Need(NamedTuple):
    pending: bool
    words: str


def to_build(reason: str = "") -> Need:
    return Need(True, "an image to build" + f", because {reason}" * bool(reason))


def need_before(bench: Workbench, group: DeployedGroup, earlier: Sequence[str]) -> Need:
    """While its inputs wait for those groups."""
    if not load_record(bench.deployment.root, group.name).fingerprint:
        return to_build()
    return Need(True, f"an image to build, if deploying {listed(earlier)} changes its inputs")


def need_of(bench: Workbench, group: DeployedGroup, inputs: Fingerprint) -> Need:
    """An image that another copy of the folder has built from these inputs is taken into the record."""
    deployment, client = bench.deployment, Client(bench.environment)
    record = load_record(deployment.root, group.name)
    need = _by_the_record(client, record, inputs.digest)
    if need:
        image = inputs.project and find_stamped(client, inputs.project, stamp_of(deployment, group, inputs.digest))
        if not image:
            return need
        record = Record(inputs.digest, [image], list(dict.fromkeys([*record.built, image])))
        record.save(deployment.root, group.name)
    kept = ", ".join(map(str, record.latest))
    words = "no changes" + f"; the{' simulated' * deployment.sandbox} image {kept} is up to date" * bool(kept)
    own = {image.name for each in deployment.groups for image in load_record(deployment.root, each.name).latest}
    for image in (image for image in record.latest if image.family):
        if (newest := newest_of_family(client, image)) not in own:
            words += f", but new VMs get {newest}, which is newer in its family. --rebuild-images builds a newer one"
    return Need(False, words)


def _by_the_record(client: Client, record: Record, digest: str) -> Need | None:
    """None if there is nothing to build."""
    if not record.fingerprint:
        return to_build()
    if record.fingerprint != digest:
        return to_build("its inputs have changed")
    for image in record.latest:
        if not (found := image.look_up(client)):
            return to_build(f"{image} is gone")
        if (state := state_of(found)) != "ACTIVE":  # its family passes it over
            return to_build(f"{image} is {state.lower()}")
    return None
