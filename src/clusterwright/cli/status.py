from pathlib import Path

from clusterwright import api
from clusterwright.cli.options import readable_path
from clusterwright.cli.parser import Parser
from clusterwright.terminal import echo


def define(parser: Parser) -> None:
    parser.runs(_status, downloads=True)
    parser.add_argument("folder", type=readable_path)
    parser.add_switch("--all", dest="every_vm", help="Ask every VM about its boot, and not only the first 100.")
    parser.add_switch("--json", dest="in_json", help="Print one JSON object.")


def _status(folder: Path, every_vm: bool, in_json: bool, download: bool) -> None:
    """Show a deployment's resources, VMs and nodes, and the cloud's last refusal."""
    from clusterwright.watch.text import as_json, status_lines

    status = api.status(folder, every_vm=every_vm, download=download)
    echo(as_json({"version": 1, **vars(status)}, indent=2) if in_json else "\n".join(status_lines(status)))
