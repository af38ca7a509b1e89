"""Lays out help. argparse's own layout joins paragraphs, and changes with the version of Python."""

from __future__ import annotations

import os
import textwrap
from argparse import SUPPRESS, Action
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from clusterwright.cli.parser import Parser

_WIDEST_TERM = 30


def usage(parser: Parser) -> str:
    words = [parser.prog, "[OPTIONS]"]
    for action in parser.positionals:
        name = _choices(action) if action.choices else action.metavar
        shapes = {"?": f"[{name}]", "*": f"[{name}]...", "+": f"{name}..."}
        words.append(shapes.get(str(action.nargs), f"{{{name}}}" if action.choices else str(name)))
    return " ".join(words + ["[-- COMMAND]"] * parser.takes_remote_command + ["COMMAND [ARGS]..."] * (not parser.run))


def listed_flags(parser: Parser) -> list[Action]:
    """A command's own come before those that all commands have."""
    shown = (action for action in dict.fromkeys(parser.flags.values()) if action.help != SUPPRESS)
    return sorted(shown, key=lambda action: action.dest in ("no_color", "help"))


def help_text(parser: Parser, width: int | None = None) -> str:
    width = width or _terminal_width()
    flags = {_term(action): _meaning(action) for action in listed_flags(parser)}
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


def _choices(action: Action) -> str:
    return "|".join(map(str, action.choices or ())).lower()


def _term(action: Action) -> str:
    flags = ", ".join(action.option_strings)
    if action.nargs == 0:
        return flags
    kind = f"[{_choices(action)}]" if action.choices else getattr(action.type, "metavar", "TEXT")
    return f"{flags} {action.metavar or kind}"


def _meaning(action: Action) -> str:
    default = f"default: {action.default}" if action.nargs != 0 and action.default else ""
    notes = "; ".join(filter(None, [default, getattr(action.type, "limits", ""), "required" * action.required]))
    return f"{action.help or ''} [{notes}]".lstrip() if notes else action.help or ""


def _paragraphs(text: str | None, width: int) -> Iterator[str]:
    """One with an indented line is left as it is."""
    first, _, rest = (text or "").partition("\n\n")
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
