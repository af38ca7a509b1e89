import sys
from pathlib import Path

import click

from clusterwright import api
from clusterwright.cli.options import downloads_allowed
from clusterwright.cli.output import print_error
from clusterwright.diagnostics import UserError, printable


@click.command("outputs")
@click.argument("folder", type=click.Path(path_type=Path))
@click.argument("name", required=False)
@click.option("--show-sensitive", is_flag=True, help="Show the values that are marked sensitive.")
@click.option("--json", "in_json", is_flag=True, help="Print JSON.")
def command(folder: Path, name: str | None, show_sensitive: bool, in_json: bool) -> int:
    """Show a deployment's outputs, or only the value of the one named."""
    from clusterwright.watch.text import as_json, output_lines

    found = api.outputs(folder, show_sensitive=show_sensitive, download=downloads_allowed())
    if name:
        if (output := found.named(name)).hidden:
            raise UserError(f"`{name}` is sensitive", "add --show-sensitive")
        text = output.value if isinstance(output.value, str) and not in_json else as_json(output.value)
        # A script gets the text as it is: `color` keeps click from taking escapes out of it.
        click.echo(printable(text, "\t\n") if sys.stdout.isatty() else text, color=True)
        return 0
    if in_json:
        click.echo(as_json({"version": 1, **vars(found)}, indent=2))
        return int(bool(found.unknown))
    for output in found.outputs:
        click.echo("\n".join(output_lines(output)))
    for what, why in found.unknown.items():
        print_error(printable(f"{what} is unknown: {why}"))
    if not found.outputs and not found.unknown:
        none = "There are no outputs. A module's `outputs` in the blueprint lists those to keep."
        click.echo(none if found.deployed else "Nothing is deployed.", err=True)
    return int(bool(found.unknown))
