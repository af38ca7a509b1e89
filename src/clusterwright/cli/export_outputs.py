from pathlib import Path

import click

from clusterwright.cli.options import artifacts_option, downloads_allowed
from clusterwright.diagnostics import UserError


@click.command("export-outputs")
@click.argument("group_folder", type=click.Path(path_type=Path))
@artifacts_option
def command(group_folder: Path, artifacts: Path | None) -> None:
    """Save a deployed group's outputs for later groups."""
    from clusterwright.api.target import working_in
    from clusterwright.deploy.groups import Groups
    from clusterwright.folder.reader import open_group

    deployment, group = open_group(group_folder, artifacts)
    if group.kind == "packer":
        raise UserError(f"`{group.name}` is a Packer group, which has no outputs", "leave this step out")
    with working_in(deployment.root, artifacts, downloads_allowed(), only=[group.name]) as (bench, _):
        path = Groups(bench).export_deployed(group)
    click.echo(f"Wrote {path}" if path else f"The group `{group.name}` has no outputs.")
