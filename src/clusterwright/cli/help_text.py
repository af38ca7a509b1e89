"""Lays out help."""

from __future__ import annotations

import os
import textwrap
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from clusterwright.cli.parameter import Parameter
    from clusterwright.cli.parser import Parser

_WIDEST_TERM = 30


def usage(parser: Parser) -> str:
    words = [parser.prog, "[OPTIONS]"]
    for parameter in parser.positionals:
        name = _choices(parameter) if parameter.choices else parameter.metavar
        shapes = {"?": f"[{name}]", "*": f"[{name}]...", "+": f"{name}..."}
        words.append(shapes.get(parameter.times, f"{{{name}}}" if parameter.choices else name))
    return " ".join(words + ["[-- COMMAND]"] * parser.takes_remote_command + ["COMMAND [ARGS]..."] * (not parser.run))


def listed_flags(parser: Parser) -> list[Parameter]:
    """A command's own come before those that all commands have."""
    shown = {parameter.dest: parameter for parameter in parser.flags.values() if not parameter.hidden}.values()
    return sorted(shown, key=lambda parameter: parameter.dest in ("no_color", "help"))


def help_text(parser: Parser, width: int | None = None) -> str:
    width = width or _terminal_width()
    flags = {_term(parameter): _meaning(parameter) for parameter in listed_flags(parser)}
    sections = [f"Usage: {usage(parser)}", *_paragraphs(parser.description, width), _table("Options", flags, width)]
    if commands := parser.summaries():
        sections.append(_table("Commands", commands, width))
    return "\n\n".join([*sections, *_paragraphs(parser.epilog, width)])


def _terminal_width() -> int:
    columns = 80
    with suppress(OSError):
        columns = os.get_terminal_size().columns or columns
    with suppress(KeyError, ValueError):
        columns = int(os.environ["COLUMNS"]) or columns
    return max(50, min(columns, 80) - 2)


def _choices(parameter: Parameter) -> str:
    return "|".join(map(str, parameter.choices)).lower()


def _term(parameter: Parameter) -> str:
    flags = ", ".join(parameter.flags)
    if parameter.is_switch:
        return flags
    kind = f"[{_choices(parameter)}]" if parameter.choices else getattr(parameter.type, "metavar", "TEXT")
    return f"{flags} {parameter.metavar or kind}"


def _meaning(parameter: Parameter) -> str:
    default = f"default: {parameter.default}" if parameter.default else ""
    notes = "; ".join(
        filter(None, [default, getattr(parameter.type, "limits", ""), "required" * parameter.is_required])
    )
    return f"{parameter.help} [{notes}]".lstrip() if notes else parameter.help


def _paragraphs(text: str, width: int) -> Iterator[str]:
    """One with an indented line is left as it is."""
    first, _, rest = text.partition("\n\n")
    for paragraph in filter(None, [first, *textwrap.dedent(rest).rstrip().split("\n\n")]):
        as_it_is = "\n " in f"\n{paragraph}"
        yield textwrap.indent(paragraph if as_it_is else "\n".join(_wrapped(paragraph, width - 2)), "  ")


def _table(title: str, rows: Mapping[str, str], width: int) -> str:
    column = min(max(map(len, rows)), _WIDEST_TERM)
    lines = [f"{title}:"]
    for term, meaning in rows.items():
        first, *rest = [""] * (len(term) > column) + _wrapped(meaning, width - column - 4) or [""]
        lines += [f"  {term:{column}}  {first}".rstrip(), *(" " * (column + 4) + line for line in rest)]
    return "\n".join(lines)


def _wrapped(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
