import json
from pathlib import Path

from clusterwright.cli.options import readable_path
from clusterwright.cli.output import print_warning
from clusterwright.cli.parser import Parser
from clusterwright.terminal import echo


def define(parser: Parser) -> None:
    parser.runs(_schema)
    parser.add_argument("blueprints", times="*", default=(), type=readable_path, metavar="BLUEPRINT")


def _schema(blueprints: tuple[Path, ...]) -> None:
    """Print a JSON Schema of blueprints, for editors.

    It covers the built-in modules, and the local and remote ones of each BLUEPRINT. In an editor that uses
    yaml-language-server, save it and name it in the blueprint's first line:

      clusterwright schema > clusterwright.schema.json
      # yaml-language-server: $schema=clusterwright.schema.json
    """
    from clusterwright.authoring.schema import schema_covering

    echo(json.dumps(schema_covering(blueprints, print_warning), separators=(",", ":")))
