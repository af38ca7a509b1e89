from pathlib import Path

import click

from clusterwright import api
from clusterwright.cli.options import downloads_allowed


@click.command("status")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--all", "every_vm", is_flag=True, help="Ask every VM about its boot, and not only the first 100.")
@click.option("--json", "in_json", is_flag=True, help="Print one JSON object.")
def command(folder: Path, every_vm: bool, in_json: bool) -> None:
    """Show a deployment's resources, VMs and nodes, and the cloud's last refusal."""
    from clusterwright.watch.text import as_json, status_lines

    status = api.status(folder, every_vm=every_vm, download=downloads_allowed())
    click.echo(as_json({"version": 1, **vars(status)}, indent=2) if in_json else "\n".join(status_lines(status)))
