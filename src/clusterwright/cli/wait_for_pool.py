import os

from clusterwright.cli.narrating import in_sandbox, pace, say
from clusterwright.cli.options import add_timeout_option
from clusterwright.cli.parser import Parser
from clusterwright.cli.slurm import DIGEST, GROUP


def define(parser: Parser) -> None:
    parser.runs(_wait_for_pool)
    parser.add_argument("group", type=GROUP)
    parser.add_argument(
        "--config", type=DIGEST, metavar="SHA256", help="Digest of its configuration. Without it, any will do."
    )
    add_timeout_option(parser, 1800)


def _wait_for_pool(group: str, config: str | None, timeout: int) -> None:
    """Wait until an HTCondor central manager or access point is in its pool.

    GROUP is projects/PROJECT/regions/REGION/instanceGroupManagers/NAME. Exits 1 with the step and the end of its log if
    the VM fails. The HTCondor modules call this.
    """
    from clusterwright.deploy.steps.htcondor_ready import wait_for_pool
    from clusterwright.gcp.client import Client

    say("waiting for HTCondor")
    wait_for_pool(Client(os.environ), group, config, timeout, say, pace(), in_sandbox())
