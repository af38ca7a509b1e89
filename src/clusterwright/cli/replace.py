from pathlib import Path

from clusterwright import api
from clusterwright.cli.options import add_approval_option, add_timeout_option, readable_path
from clusterwright.cli.parser import Parser
from clusterwright.diagnostics import listed
from clusterwright.terminal import echo


def define(parser: Parser) -> None:
    parser.runs(_replace, downloads=True)
    parser.add_argument("folder", type=readable_path)
    parser.add_argument("module")
    add_approval_option(parser)
    parser.add_argument(
        "--vm",
        dest="vms",
        times="*",
        default=(),
        metavar="NAME",
        help="Only this VM, up to date or not. Can be repeated.",
    )
    parser.add_switch("--all", dest="every_vm", help="Also replace the VMs that are up to date.")
    add_timeout_option(parser, 1200)


def _replace(
    folder: Path, module: str, auto_approve: bool, vms: tuple[str, ...], every_vm: bool, timeout: int, download: bool
) -> None:
    """Apply the pending update of a module's instance group, by making its VMs again."""
    result = api.replace(
        folder,
        module,
        approve=True if auto_approve else "ask",
        vms=vms or None,
        every_vm=every_vm,
        timeout=timeout,
        download=download,
    )
    if result.replaced:
        echo(f"Replaced {listed(result.replaced)}.")
    elif result.declined:
        echo("Nothing was replaced.")
    elif every_vm:
        echo(f"`{module}` has no VM.")
    else:
        echo(f"No VM of `{module}` has an update pending. Deploy a change first, or add --all.")
