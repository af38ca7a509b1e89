import os

from clusterwright.cli.narrating import in_sandbox, pace, say
from clusterwright.cli.options import add_timeout_option
from clusterwright.cli.parser import Parser


def define(parser: Parser) -> None:
    parser.runs(_wait_for_boot)
    parser.add_argument("names", times="*", default=())
    parser.add_argument("--project", times="1", help="Project of the VMs.")
    parser.add_argument("--zone", times="1", help="Zone of the VMs.")
    add_timeout_option(parser, 1200)


def _wait_for_boot(names: tuple[str, ...], project: str, zone: str, timeout: int) -> None:
    """Wait until VMs have run their startup scripts.

    Exits 1 with the step and the end of its log if one fails. The wait-for-startup module calls this.
    """
    from clusterwright.deploy.cloud.boot import Vm
    from clusterwright.deploy.steps.waiting import wait_for_boot
    from clusterwright.gcp.client import Client

    say("waiting for startup scripts")
    vms = [Vm(project, zone, name) for name in names]
    wait_for_boot(Client(os.environ), vms, timeout, say, pace(), in_sandbox())
