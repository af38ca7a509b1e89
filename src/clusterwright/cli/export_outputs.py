from pathlib import Path

from clusterwright.cli.options import add_artifacts_option, readable_path
from clusterwright.cli.parser import Parser
from clusterwright.diagnostics import UserError
from clusterwright.terminal import echo


def define(parser: Parser) -> None:
    parser.runs(_export_outputs, downloads=True)
    parser.add_argument("group_folder", type=readable_path)
    add_artifacts_option(parser)


def _export_outputs(group_folder: Path, artifacts: Path | None, download: bool) -> None:
    """Save a deployed group's outputs for later groups."""
    from clusterwright.api.target import working_in
    from clusterwright.deploy.groups import Groups
    from clusterwright.folder.reader import open_group

    deployment, group = open_group(group_folder, artifacts)
    if group.kind == "packer":
        raise UserError(f"`{group.name}` is a Packer group, which has no outputs", "leave this step out")
    with working_in(deployment.root, artifacts, download, only=[group.name]) as (bench, _):
        path = Groups(bench).export_deployed(group)
    echo(f"Wrote {path}" if path else f"The group `{group.name}` has no outputs.")
