import json
from pathlib import Path
from typing import Any

from clusterwright import api
from clusterwright.cli.options import add_blueprint_options
from clusterwright.cli.output import print_diagnostics
from clusterwright.cli.parser import Parser
from clusterwright.terminal import echo


def define(parser: Parser) -> None:
    parser.runs(_cost)
    parser.add_argument("blueprint", type=Path)
    parser.add_switch("--details", help="List what makes up each module's cost.")
    parser.add_switch("--json", dest="as_json", help="Print the cost by the hour as JSON.")
    add_blueprint_options(parser)


def _cost(blueprint: Path, details: bool, as_json: bool, **options: Any) -> None:
    """Show what a blueprint costs at list prices, idle and at full scale."""
    from clusterwright.cost import wording

    loaded = api.load(blueprint, **options)
    found = api.cost(loaded)
    print_diagnostics(loaded.diagnostics)
    if as_json:
        echo(json.dumps(wording.as_json(found), indent=2))
        echo("\n".join(wording.basis()), err=True)
    else:
        paragraphs = map("\n".join, (wording.table(found, details), wording.gaps(found), wording.basis()))
        echo("\n\n".join(filter(None, paragraphs)))
