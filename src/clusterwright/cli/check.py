import json
import os
from pathlib import Path
from typing import Any

import click

from clusterwright import api
from clusterwright.authoring.formats import as_json, as_workflow_commands
from clusterwright.authoring.verdicts import Verdict
from clusterwright.cli.listening import Printer
from clusterwright.cli.options import blueprint_options
from clusterwright.cli.output import print_diagnostics, print_error


@click.command("check")
@click.argument(
    "blueprints", nargs=-1, required=True, metavar="BLUEPRINT...", type=click.Path(readable=False, path_type=Path)
)
@click.option(
    "--format",
    "style",
    type=click.Choice(["text", "json", "github"]),
    default="text",
    show_default=True,
    help="`json` is for programs, and `github` annotates a pull request from GitHub Actions.",
)
@click.option("--cloud", is_flag=True, help="Also check the project: APIs, images, reservations and quotas.")
@click.option("--sandbox", is_flag=True, help="As --cloud, but ask the local sandbox.")
@blueprint_options
def command(blueprints: tuple[Path, ...], style: str, **options: Any) -> None:
    """Find the mistakes in blueprints, and write nothing."""
    verdicts = []
    for blueprint in blueprints:
        verdicts.append(verdict := api.check(blueprint, listener=Printer(), **options))
        if style == "text":
            print_problems(verdict)
            click.echo(click.format_filename(verdict.summary))
        elif style == "github":
            for line in as_workflow_commands(verdict, Path(os.environ.get("GITHUB_WORKSPACE", "."))):
                click.echo(click.format_filename(line))
            click.echo(verdict.summary, err=True)
    if style == "json":
        click.echo(json.dumps(as_json(verdicts), indent=2))
    click.get_current_context().exit(int(any(verdict.errors for verdict in verdicts)))


def print_problems(verdict: Verdict) -> None:
    for found in verdict.diagnostics:  # one by one, since the summary counts them
        print_diagnostics([found])
    if verdict.failure:
        print_error(verdict.failure.message, verdict.failure.hint)
