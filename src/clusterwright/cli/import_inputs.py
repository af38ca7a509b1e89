from pathlib import Path

from clusterwright.cli.options import add_artifacts_option, readable_path
from clusterwright.cli.parser import Parser
from clusterwright.terminal import echo


def define(parser: Parser) -> None:
    parser.runs(_import_inputs)
    parser.add_argument("group_folder", type=readable_path)
    add_artifacts_option(parser)


def _import_inputs(group_folder: Path, artifacts: Path | None) -> None:
    """Give a group the outputs that earlier groups exported."""
    from clusterwright.folder.handover import import_inputs
    from clusterwright.folder.lock import locked
    from clusterwright.folder.reader import open_group

    deployment, group = open_group(group_folder, artifacts)
    with locked(deployment.root):
        path = import_inputs(deployment, group)
    echo(f"Wrote {path}" if path else f"The group `{group.name}` needs nothing from earlier groups.")
