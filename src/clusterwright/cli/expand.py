from pathlib import Path
from typing import Any

import click

from clusterwright import __version__
from clusterwright.cli.options import blueprint_options
from clusterwright.cli.output import print_diagnostics
from clusterwright.diagnostics import Report, UserError


@click.command("expand")
@click.argument("blueprint", type=click.Path(path_type=Path))
@click.option(
    "-o", "--out", type=click.Path(dir_okay=False, path_type=Path), default="expanded.yaml", show_default=True
)
@blueprint_options
def command(blueprint: Path, out: Path, **options: Any) -> None:
    """Check a blueprint and write it out with every input filled in."""
    from clusterwright.blueprint.writer import to_yaml
    from clusterwright.cli.pipeline import expand_and_check

    report = Report()
    expansion = expand_and_check(blueprint, report, **options).expansion
    report.refuse_if_errors()
    print_diagnostics(report)
    # Expanding an expanded blueprint onto itself loses nothing; any other input would lose its comments.
    inputs = [options["deployment_file"], None if expansion.written.expanded_by else blueprint]
    if out.exists() and any(path and path.samefile(out) for path in inputs):
        raise UserError(f"{out} is an input, and would be overwritten", "choose another file with -o")
    out.write_text(to_yaml(expansion.blueprint, __version__), encoding="utf-8")
    click.echo(f"Wrote {out}", err=not out.is_file())
