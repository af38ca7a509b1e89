import json
import os
from pathlib import Path
from typing import Any

from clusterwright import api
from clusterwright.authoring.formats import as_json, as_workflow_commands
from clusterwright.authoring.verdicts import Verdict
from clusterwright.cli.listening import Printer
from clusterwright.cli.options import add_blueprint_options
from clusterwright.cli.output import decodable, print_diagnostics, print_error
from clusterwright.cli.parser import Parser
from clusterwright.terminal import echo


def define(parser: Parser) -> None:
    parser.runs(_check)
    parser.add_argument("blueprints", times="+", type=Path, metavar="BLUEPRINT")
    parser.add_argument(
        "--format",
        dest="style",
        choices=["text", "json", "github"],
        default="text",
        help="`json` is for programs, and `github` annotates a pull request from GitHub Actions.",
    )
    parser.add_switch("--cloud", help="Also check the project: APIs, images, reservations and quotas.")
    parser.add_switch("--sandbox", help="As --cloud, but ask the local sandbox.")
    add_blueprint_options(parser)


def _check(blueprints: tuple[Path, ...], style: str, **options: Any) -> int:
    """Find the mistakes in blueprints, and write nothing."""
    verdicts = []
    for blueprint in blueprints:
        verdicts.append(verdict := api.check(blueprint, listener=Printer(), **options))
        if style == "text":
            print_problems(verdict)
            echo(decodable(verdict.summary))
        elif style == "github":
            for line in as_workflow_commands(verdict, Path(os.environ.get("GITHUB_WORKSPACE", "."))):
                echo(decodable(line))
            echo(verdict.summary, err=True)
    if style == "json":
        echo(json.dumps(as_json(verdicts), indent=2))
    return int(any(verdict.errors for verdict in verdicts))


def print_problems(verdict: Verdict) -> None:
    for found in verdict.diagnostics:  # one by one, since the summary counts them
        print_diagnostics([found])
    if verdict.failure:
        print_error(verdict.failure.message, verdict.failure.hint)
