from clusterwright.cli.parser import Parser
from clusterwright.terminal import echo


def define(parser: Parser) -> None:
    parser.runs(_telemetry)
    parser.add_argument("action", times="?", choices=["on", "off", "show-id"])


def _telemetry(action: str | None) -> None:
    """Does nothing, so that scripts written for Cluster Toolkit run."""
    echo("Clusterwright never reports anything, and has no id.")
