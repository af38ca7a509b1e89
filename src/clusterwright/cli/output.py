"""Problems go to standard error."""

import os
from collections import Counter
from collections.abc import Iterable

import click

from clusterwright.diagnostics import Diagnostic, describe, in_reading_order

_COLOURS = {"error": "red", "warning": "yellow"}


def _say(text: str, severity: str) -> None:
    click.echo(text if os.environ.get("NO_COLOR") else click.style(text, fg=_COLOURS[severity], bold=True), err=True)


def _say_with_hint(severity: str, message: str, hint: str) -> None:
    _say(f"{severity}: {message}", severity)
    if hint:
        click.echo(f"  hint: {hint}", err=True)


def print_error(message: str, hint: str = "") -> None:
    _say_with_hint("error", message, hint)


def print_warning(message: str, hint: str = "") -> None:
    _say_with_hint("warning", message, hint)


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    ordered = in_reading_order(diagnostics)
    for found in ordered:
        headline, details = describe(found)
        _say(headline, found.severity)
        click.echo("\n".join(details) + "\n", err=True)
    if len(ordered) > 1:
        counts = sorted(Counter(found.severity for found in ordered).items())
        click.echo(", ".join(f"{count} {severity}{'s' * (count > 1)}" for severity, count in counts), err=True)
