"""Tells a shell's script what may come next. Users have saved such scripts, so the lines must keep their form."""

import os
import shlex
from contextlib import suppress

from clusterwright.cli.help_text import listed_flags
from clusterwright.cli.parameter import Parameter
from clusterwright.cli.parser import Parser
from clusterwright.diagnostics import UserError
from clusterwright.terminal import echo
from clusterwright.tuples import NamedTuple


class Offer(NamedTuple):
    word: str
    meaning: str = ""
    kind: str = "plain"  # for `file` and `dir`, the shell finds the words itself


def answer_shell(root: Parser, request: str) -> None:
    shell, _, wanted = request.partition("_")
    if shell not in ("bash", "zsh", "fish") or wanted not in ("source", "complete"):
        raise UserError(f"`{request}` is no request for completion", "`clusterwright completion` prints the scripts")
    if wanted == "source":
        from clusterwright.cli.completion import print_script

        print_script(shell)
        return
    for word, meaning, kind in offers(root, *_command_line(shell)):
        if shell == "zsh":
            echo("\n".join([kind, word.replace(":", r"\:") if meaning else word, meaning or "_"]))
        else:
            echo(f"{kind},{word}" + (f"\t{meaning}" if meaning and shell == "fish" else ""))


def _command_line(shell: str) -> tuple[list[str], str]:
    """The words after the program's name, and the beginning of the one at the cursor."""
    words, cursor = _split(os.environ.get("COMP_WORDS", "")), os.environ.get("COMP_CWORD", "")
    if shell == "fish":  # it gives the word, and the others its place
        typed = "".join(_split(cursor)[:1])
        return words[1:-1] if words[-1:] == [typed] and typed else words[1:], typed
    place = int(cursor) if cursor.isdecimal() else len(words)
    typed = "".join(words[place : place + 1])
    # bash makes three words of `--flag=value`.
    return [word for word in words[1:place] if word != "="], "" if typed == "=" else typed


def _split(line: str) -> list[str]:
    for closing in ("", "'", '"', " "):  # the line may end inside quotes, or after a backslash
        with suppress(ValueError):
            return shlex.split(line + closing)
    return line.split()


def offers(parser: Parser, before: list[str], typed: str) -> list[Offer]:
    if typed.startswith("-") and "=" in typed:
        flag, _, typed = typed.partition("=")
        before = [*before, flag]
    words = parser.sort(before)
    if not parser.run and words.positionals:
        name, *rest = words.positionals
        try:
            return offers(parser.command(name), rest, typed)
        except UserError:
            return []
    if typed.startswith("-") and words.after_dashes is None:
        typed_before = {flag for flag, _ in words.flags}
        parameters = [
            parameter
            for parameter in listed_flags(parser)
            if parameter.repeats or typed_before.isdisjoint(parameter.flags)
        ]
        flags = [Offer(flag, parameter.help) for parameter in parameters for flag in parameter.flags]
        return [offer for offer in flags if offer.word.startswith(typed)]
    for flag, value in words.flags[-1:]:
        if value is None and parser.takes_value(flag):
            return _values(parser, parser.flags[flag], words.positionals, typed)
    for place, parameter in enumerate(parser.positionals):
        if place == len(words.positionals) or parameter.repeats:
            return _values(parser, parameter, words.positionals, typed)
    return [Offer(name, summary) for name, summary in parser.summaries().items() if name.startswith(typed)]


def _values(parser: Parser, parameter: Parameter, positionals: list[str], typed: str) -> list[Offer]:
    from pathlib import Path

    from clusterwright.cli.options import directory_path, file_path, readable_path

    if parameter.type in (Path, readable_path, file_path, directory_path):
        return [Offer(typed, kind="dir" if parameter.type is directory_path else "file")]
    if completer := parser.completers.get(parameter.dest):
        return [Offer(word) for word in completer(positionals, typed) if word.startswith(typed)]
    choices = (str(choice).lower() for choice in parameter.choices)
    return [Offer(choice) for choice in choices if choice.startswith(typed.lower())]
