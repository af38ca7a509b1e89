"""`modules list` and `modules show`."""

from pathlib import Path

from clusterwright.cli.output import print_warning
from clusterwright.cli.parser import Parser
from clusterwright.terminal import echo

_WIDEST = 120


def _width() -> int:
    import shutil

    return min(shutil.get_terminal_size().columns, _WIDEST)


def _complete_source(_positionals: list[str], _typed: str) -> list[str]:
    from clusterwright.modules.library import LIBRARY, offered

    return [f"modules/{path}" for path in offered(LIBRARY)]


def define(parser: Parser) -> None:
    parser.description = "List the built-in modules, or show any module's inputs and outputs."
    parser.add_command("list").runs(_list)

    command = parser.add_command("show").runs(_show)
    command.add_argument("source")
    command.completers["source"] = _complete_source
    command.add_switch("--json", dest="wants_json", help="Print JSON.")


def _list() -> None:
    """List the built-in modules by role, with how far each has been verified."""
    from clusterwright.modules.describe import catalogue
    from clusterwright.modules.finder import ModuleFinder

    finder = ModuleFinder(Path.cwd())
    echo("\n".join(catalogue([finder.find(f"modules/{path}", None) for path in finder.builtins], _width())))


def _show(source: str, wants_json: bool) -> None:
    """Show a module's inputs and outputs.

    SOURCE is written as in a blueprint: a built-in, local or remote module, for Terraform or Packer.
    """
    import json

    from clusterwright.modules.describe import as_json, page
    from clusterwright.modules.finder import ModuleFinder

    module = ModuleFinder(Path.cwd()).find(source, None)
    if module.warning:
        print_warning(module.warning)
    echo(json.dumps(as_json(module), indent=2) if wants_json else "\n".join(page(module, _width())))
