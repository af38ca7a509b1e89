import sys
from pathlib import Path

from clusterwright import api
from clusterwright.cli.options import readable_path
from clusterwright.cli.output import print_error
from clusterwright.cli.parser import Parser
from clusterwright.diagnostics import UserError, printable
from clusterwright.terminal import echo


def define(parser: Parser) -> None:
    parser.runs(_outputs, downloads=True)
    parser.add_argument("folder", type=readable_path)
    parser.add_argument("name", times="?")
    parser.add_switch("--show-sensitive", help="Show the values that are marked sensitive.")
    parser.add_switch("--json", dest="in_json", help="Print JSON.")


def _outputs(folder: Path, name: str | None, show_sensitive: bool, in_json: bool, download: bool) -> int:
    """Show a deployment's outputs, or only the value of the one named."""
    from clusterwright.watch.text import as_json, output_lines

    found = api.outputs(folder, show_sensitive=show_sensitive, download=download)
    if name:
        if (output := found.named(name)).hidden:
            raise UserError(f"`{name}` is sensitive", "add --show-sensitive")
        text = output.value if isinstance(output.value, str) and not in_json else as_json(output.value)
        echo(printable(text, "\t\n") if sys.stdout.isatty() else text, verbatim=True)  # for a script
        return 0
    if in_json:
        echo(as_json({"version": 1, **vars(found)}, indent=2))
        return int(bool(found.unknown))
    for output in found.outputs:
        echo("\n".join(output_lines(output)))
    for what, why in found.unknown.items():
        print_error(printable(f"{what} is unknown: {why}"))
    if not found.outputs and not found.unknown:
        none = "There are no outputs. A module's `outputs` in the blueprint lists those to keep."
        echo(none if found.deployed else "Nothing is deployed.", err=True)
    return int(bool(found.unknown))
