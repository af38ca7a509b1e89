from pathlib import Path
from typing import Any

from clusterwright import api
from clusterwright.cli.options import add_blueprint_options, file_path, readable_path
from clusterwright.cli.out_file import write_out
from clusterwright.cli.output import print_diagnostics
from clusterwright.cli.parser import Parser


def define(parser: Parser) -> None:
    parser.runs(_expand)
    parser.add_argument("blueprint", type=readable_path)
    parser.add_argument(
        "-o", "--out", type=file_path, default=Path("expanded.yaml"), metavar="FILE", help="The file to write."
    )
    add_blueprint_options(parser)


def _expand(blueprint: Path, out: Path, **options: Any) -> None:
    """Check a blueprint and write it out with every input filled in."""
    loaded = api.load(blueprint, **options)
    text = api.expand(loaded)
    print_diagnostics(loaded.diagnostics)
    # Expanding an expanded blueprint onto itself loses nothing; any other input would lose its comments.
    inputs = [options["deployment_file"], None if loaded.preview.expansion.written.expanded_by else blueprint]
    write_out(out, text.encode(), inputs)
