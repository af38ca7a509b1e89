"""What `destroy` does with the images that a deployment has built."""

from collections.abc import Sequence

from clusterwright.deploy.approval import Answer, ask
from clusterwright.deploy.images.record import Record, load_record
from clusterwright.deploy.workbench import Workbench
from clusterwright.diagnostics import listed
from clusterwright.gcp.client import ApiError, Client
from clusterwright.gcp.operations import finish
from clusterwright.terminal import echo


def dispose_of_images(
    bench: Workbench, group: str, delete: bool, auto_approve: bool, standing: Sequence[str]
) -> Answer:
    """`standing` are the later groups that still hold resources. Raises `ApiError`."""
    root, sandbox, client = bench.deployment.root, bench.deployment.sandbox, Client(bench.environment)
    images = [image for image in load_record(root, group).built if image.look_up(client)]
    for image in images:
        echo(f"  built the{' simulated' * sandbox} image {image}")
    if not images:
        echo("  no image is known to be left")
        return "apply"
    if not (delete or sandbox):
        echo("  its images are kept; --delete-images deletes them")
        return "apply"
    if standing:
        echo(f"  its images are kept, because {listed(standing)} may still start VMs from them")
        return "continue" if delete else "apply"
    if delete and not auto_approve and (answer := ask(lambda: "These images are deleted.")) != "apply":
        return answer
    for image in images:
        try:
            finish(client, client.delete("compute", image.path))
        except ApiError as error:
            if error.status != 404:
                raise
    Record().save(root, group)
    echo("  deleted" + ", being only simulated. On Google Cloud that takes --delete-images" * (not delete))
    return "apply"
