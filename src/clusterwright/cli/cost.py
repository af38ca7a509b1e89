import json
from pathlib import Path
from typing import Any

import click

from clusterwright import api
from clusterwright.cli.options import blueprint_options
from clusterwright.cli.output import print_diagnostics


@click.command("cost")
@click.argument("blueprint", type=click.Path(readable=False, path_type=Path))
@click.option("--details", is_flag=True, help="List what makes up each module's cost.")
@click.option("--json", "as_json", is_flag=True, help="Print the cost by the hour as JSON.")
@blueprint_options
def command(blueprint: Path, details: bool, as_json: bool, **options: Any) -> None:
    """Show what a blueprint costs at list prices, idle and at full scale."""
    from clusterwright.cost import wording

    loaded = api.load(blueprint, **options)
    found = api.cost(loaded)
    print_diagnostics(loaded.diagnostics)
    if as_json:
        click.echo(json.dumps(wording.as_json(found), indent=2))
        click.echo("\n".join(wording.basis()), err=True)
    else:
        paragraphs = map("\n".join, (wording.table(found, details), wording.gaps(found), wording.basis()))
        click.echo("\n\n".join(filter(None, paragraphs)))
