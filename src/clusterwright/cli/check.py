import json
import os
from functools import partial
from pathlib import Path
from typing import Any

import click

from clusterwright.authoring.formats import as_json, as_workflow_commands
from clusterwright.authoring.verdicts import Verdict, verdict_on
from clusterwright.cli.options import blueprint_options
from clusterwright.cli.output import print_diagnostics, print_error
from clusterwright.diagnostics import Report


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
        verdicts.append(verdict := verdict_on(blueprint, partial(run_checks, **options)))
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


def run_checks(blueprint: Path, report: Report, cloud: bool = False, sandbox: bool = False, **options: Any) -> None:
    """Those of `create`, for a folder in the working directory; then those of `deploy`, if they are asked for."""
    from clusterwright.cli.pipeline import expand_and_check
    from clusterwright.folder.attachments import missing_attachments
    from clusterwright.folder.render import folder_name

    preview = expand_and_check(blueprint, report, **options)
    report.extend(missing_attachments(preview.expansion, Path(folder_name(preview.expansion, sandbox))))
    if (cloud or sandbox) and not report.has_errors:
        from clusterwright.cli.live import check_live

        report.extend(check_live(preview, sandbox))


def print_problems(verdict: Verdict) -> None:
    for found in verdict.diagnostics:  # one by one, since the summary counts them
        print_diagnostics([found])
    if verdict.failure:
        print_error(verdict.failure.message, verdict.failure.hint)
