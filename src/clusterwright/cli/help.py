from clusterwright.cli.help_text import help_text
from clusterwright.cli.parser import Parser
from clusterwright.cli.root import Root
from clusterwright.terminal import echo


def define(parser: Parser) -> None:
    parser.runs(_help)
    parser.add_argument("words", times="*", default=(), metavar="COMMAND")


def _help(words: tuple[str, ...]) -> None:
    """Show a command's help."""
    asked: Parser = Root()
    for word in words:
        asked = asked.command(word)
    echo(help_text(asked))
