from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from clusterwright import api
from clusterwright.cli.options import add_blueprint_options, file_path
from clusterwright.cli.out_file import write_out
from clusterwright.cli.output import print_diagnostics
from clusterwright.cli.parser import Parser

if TYPE_CHECKING:
    from clusterwright.graph.formats import Format


def define(parser: Parser) -> None:
    parser.runs(_graph)
    parser.add_argument("blueprint", type=Path)
    parser.add_argument(
        "-o",
        "--out",
        type=file_path,
        metavar="FILE",
        help="A file ending in .svg, .mmd or .dot. [default: standard output]",
    )
    parser.add_argument(
        "--format",
        dest="style",
        type=str.lower,
        choices=["svg", "mermaid", "dot"],
        help="The format. [default: by the file's name, or svg]",
    )
    parser.add_switch("--no-cost", help="Leave prices out.")
    add_blueprint_options(parser)


def _graph(blueprint: Path, out: Path | None, style: Format | None, no_cost: bool, **options: Any) -> None:
    """Draw a blueprint's groups, modules, machines, mounts and cost."""
    from clusterwright.graph.formats import format_for

    style = style or (format_for(out) if out else "svg")
    loaded = api.load(blueprint, **options)
    content = api.graph(loaded, format=style, with_cost=not no_cost).encode()
    print_diagnostics(loaded.diagnostics)
    if out:
        write_out(out, content, (blueprint, options["deployment_file"]))
    else:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
