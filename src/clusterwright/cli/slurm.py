import os
import re
import shlex
from collections.abc import Callable

from clusterwright.cli import slurm_hybrid
from clusterwright.cli.narrating import in_sandbox, pace, say
from clusterwright.cli.options import add_timeout_option
from clusterwright.cli.output import print_warning
from clusterwright.cli.parameter import BadValue
from clusterwright.cli.parser import Parser

_PART = r"[\w.:-]+"


def _shaped(pattern: str, form: str) -> Callable[[str], str]:
    def check(text: str) -> str:
        if not (found := re.fullmatch(rf"(?:https://\S+?/(?=projects/))?({pattern})", text, re.ASCII)):
            raise BadValue(f"`{text}` is not {form}")
        return found[1]

    return check


_VM = _shaped(f"projects/{_PART}/zones/{_PART}/instances/{_PART}", "projects/PROJECT/zones/ZONE/instances/NAME")
GROUP = _shaped(
    f"projects/{_PART}/(?:zones|regions)/{_PART}/instanceGroupManagers/{_PART}",
    "projects/PROJECT/regions/REGION/instanceGroupManagers/NAME",
)
_TPU_ZONE = _shaped(f"projects/{_PART}/locations/{_PART}", "projects/PROJECT/locations/ZONE")
_PROJECT = _shaped(_PART, "a project's id")
_IDENTITY = _shaped("[a-z0-9_-]{1,63}", "a label's value")
DIGEST = _shaped("[0-9a-f]{64}", "a SHA-256 digest in hexadecimal")


def define(parser: Parser) -> None:
    parser.description = "Steps that the Slurm modules run during a deploy or destroy."
    slurm_hybrid.define(parser.add_command("write-hybrid"))

    command = parser.add_command("wait").runs(_wait)
    command.add_argument("paths", times="*", default=(), type=_VM, metavar="VM")
    command.add_argument(
        "--config", type=DIGEST, metavar="SHA256", help="Digest of cluster.json. Without it, any will do."
    )
    command.add_argument("--group", type=GROUP, metavar="PATH", help="The instance group of a pair of controllers.")
    add_timeout_option(command, 1200)

    command = parser.add_command("remove-nodes").runs(_remove_nodes)
    command.add_argument("--project", type=_PROJECT, times="1", metavar="ID", help="Project of the nodes.")
    command.add_argument(
        "--cluster", type=_IDENTITY, times="1", metavar="ID", help="The nodes' label clusterwright_cluster."
    )
    command.add_argument("--name", times="1", help="The cluster's name, for messages.")
    command.add_argument(
        "--tpu-zone",
        dest="tpu_zones",
        times="*",
        default=(),
        type=_TPU_ZONE,
        metavar="PATH",
        help="Where TPU nodes may be.",
    )
    command.add_switch("--leave", help="Only list what there is.")
    add_timeout_option(command, 900, least=1, meaning="Seconds to wait with no progress.")


def _wait(paths: tuple[str, ...], config: str | None, group: str | None, timeout: int) -> None:
    """Wait until a cluster's VMs have set up Slurm.

    Each VM is projects/PROJECT/zones/ZONE/instances/NAME, the controller first. Exits 1 with the step and the end of
    its log if one fails.
    """
    from clusterwright.deploy.cloud.boot import Vm
    from clusterwright.deploy.steps.slurm_ready import wait_for_slurm
    from clusterwright.gcp.client import Client

    say("waiting for Slurm")
    vms = [vm for path in paths if (vm := Vm.from_path(path))]
    wait_for_slurm(Client(os.environ), vms, group, config, timeout, say, pace(), in_sandbox())


def _remove_nodes(project: str, cluster: str, name: str, tpu_zones: tuple[str, ...], leave: bool, timeout: int) -> None:
    """Remove the nodes, instance groups and placement policies that a controller made."""
    from clusterwright.deploy.steps.slurm_inventory import Inventory
    from clusterwright.deploy.steps.slurm_removal import Removal, list_left
    from clusterwright.diagnostics import listed
    from clusterwright.gcp.client import Client

    say(f"{name}: looking for nodes")
    inventory = Inventory(Client(os.environ), project, cluster, tpu_zones)
    words = [f"--project={project}", f"--cluster={cluster}", f"--name={name}", *(f"--tpu-zone={z}" for z in tpu_zones)]
    again = f"`clusterwright slurm remove-nodes {shlex.join(words)}`"
    again += ' after `eval "$(clusterwright sandbox env)"`' if in_sandbox() else ""
    if not leave:
        removal = Removal(inventory, name, say, pace())
        removal.run(timeout)
        if queued := removal.unfinished_bulk_inserts:
            print_warning(
                f"requests for VMs are still queued in {project}, and may be from `{name}`: {listed(queued)}\n"
                f"  hint: when they have ended, run {again}"
            )
    elif left := list_left(inventory):
        heading = f"enable_cleanup_compute is false, so the cluster `{name}` leaves these in {project}:"
        hint = f"VMs are billed, and keep their subnetwork from being destroyed. To remove them, run {again}"
        print_warning("\n    ".join([heading, *left]) + f"\n  hint: {hint}")
