import shlex
from pathlib import Path
from typing import Any

from clusterwright import api
from clusterwright.cli.listening import Printer
from clusterwright.cli.options import add_creation_options, placement, readable_path
from clusterwright.cli.parser import Parser
from clusterwright.terminal import echo


def define(parser: Parser) -> None:
    parser.runs(_create)
    parser.add_argument("blueprint", type=readable_path)
    add_creation_options(parser)


def _create(blueprint: Path, **options: Any) -> None:
    """Check a blueprint and write its deployment folder."""
    where = placement(options)
    root = api.create(api.load(blueprint, **options), listener=Printer(), **where).folder
    echo(f"Wrote {root}. To deploy it:\n  clusterwright deploy {shlex.quote(str(root))}")
