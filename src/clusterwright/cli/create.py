import shlex
from pathlib import Path
from typing import Any

import click

from clusterwright import api
from clusterwright.cli.listening import Printer
from clusterwright.cli.options import creation_options, placement


@click.command("create")
@click.argument("blueprint", type=click.Path(path_type=Path))
@creation_options
def command(blueprint: Path, **options: Any) -> None:
    """Check a blueprint and write its deployment folder."""
    where = placement(options)
    root = api.create(api.load(blueprint, **options), listener=Printer(), **where).folder
    click.echo(f"Wrote {root}. To deploy it:\n  clusterwright deploy {shlex.quote(str(root))}")
