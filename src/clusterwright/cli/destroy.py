import shlex
from pathlib import Path

import click

from clusterwright.cli.options import approval_option, group_options
from clusterwright.cli.output import print_warning
from clusterwright.diagnostics import UserError, listed


@click.command("destroy")
@click.argument("folder", type=click.Path(path_type=Path))
@approval_option
@group_options
@click.option("--robust", is_flag=True, help="Try each group three times, whatever the error.")
def command(
    folder: Path, auto_approve: bool, artifacts: Path | None, only: tuple[str, ...], skip: tuple[str, ...], robust: bool
) -> None:
    """Remove what a folder deployed, and ask the cloud what is left. The folder itself is kept."""
    from clusterwright.cli.target import working_in
    from clusterwright.deploy.destroying import destroy
    from clusterwright.deploy.leftovers import leftover_lines

    with working_in(folder, artifacts, only, skip, abandoned=True) as (bench, selected):
        left, failed, abandoned, leftovers, blockers = destroy(bench, selected, auto_approve, robust)
    if lines := list(leftover_lines(leftovers)):
        click.echo("\n".join(["", *lines]))
    again = f"clusterwright destroy {shlex.quote(str(folder))}"
    for name in abandoned:
        print_warning(f"`{name}` has left the blueprint and holds resources; `{again} --only {name}` removes them")
    again += "".join(f" {flag} {','.join(names)}" for flag, names in (("--only", only), ("--skip", skip)) if names)
    if failed:
        cure = "have the owners remove what is in the way" if blockers else "remove the cause"
        raise UserError(f"not destroyed: {listed(left)}", f"{cure}, and run `{again}` again")
    if left:
        click.echo(f"\nNot destroyed: {listed(left)}. To go on:\n  {again}")
    else:
        click.echo(f"\nDestroyed {listed(group.name for group in selected) or 'nothing'}. The folder {folder} is kept.")
