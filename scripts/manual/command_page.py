"""The reference of commands and flags, from their parsers."""

from collections.abc import Iterator

from clusterwright.cli.help_text import help_text
from clusterwright.cli.parser import Parser
from clusterwright.cli.root import Root


def command_reference() -> str:
    root = Root()
    return "\n".join([_help(root), *_sections(root, level=2)])


def _sections(group: Parser, level: int) -> Iterator[str]:
    for command in map(group.command, group.summaries()):
        yield f"{'#' * level} {command.prog.partition(' ')[2]}\n\n{_help(command)}"
        yield from _sections(command, level + 1)


def _help(parser: Parser) -> str:
    return f"```text\n{help_text(parser, width=100)}\n```\n"
