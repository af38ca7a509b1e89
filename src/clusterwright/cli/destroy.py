import shlex
from pathlib import Path

from clusterwright import api
from clusterwright.cli.options import add_approval_option, add_group_options, readable_path
from clusterwright.cli.output import print_warning
from clusterwright.cli.parser import Parser
from clusterwright.diagnostics import UserError, listed
from clusterwright.terminal import echo


def define(parser: Parser) -> None:
    parser.runs(_destroy, downloads=True)
    parser.add_argument("folder", type=readable_path)
    add_approval_option(parser)
    add_group_options(parser)
    parser.add_switch("--robust", help="Try each group three times, whatever the error.")
    parser.add_switch("--delete-images", help="Also delete the images that its Packer groups built.")


def _destroy(
    folder: Path,
    auto_approve: bool,
    artifacts: Path | None,
    only: tuple[str, ...] | None,
    skip: tuple[str, ...],
    robust: bool,
    delete_images: bool,
    download: bool,
) -> None:
    """Remove what a folder deployed, and ask the cloud what is left. The folder itself is kept."""
    from clusterwright.deploy.cloud.leftovers import leftover_lines

    failure = None
    try:
        result = api.destroy(
            folder,
            approve=True if auto_approve else "ask",
            only=only,
            skip=skip,
            robust=robust,
            delete_images=delete_images,
            artifacts=artifacts,
            download=download,
        )
    except api.DestroyFailed as error:
        result, failure = error.result, error
    if lines := list(leftover_lines(result.leftovers)):
        echo("\n".join(["", *lines]))
    again = f"clusterwright destroy {shlex.quote(str(folder))}"
    for name in result.abandoned:
        print_warning(f"`{name}` has left the blueprint and holds resources; `{again} --only {name}` removes them")
    again += "".join(f" {flag} {','.join(names)}" for flag, names in (("--only", only), ("--skip", skip)) if names)
    again += " --delete-images" * delete_images
    if failure:
        raise UserError(failure.message, f"{failure.cure}, and run `{again}` again")
    if result.left:
        echo(f"\nNot destroyed: {listed(result.left)}. To go on:\n  {again}")
    else:
        echo(f"\nDestroyed {listed(result.destroyed) or 'nothing'}. The folder {folder} is kept.")
