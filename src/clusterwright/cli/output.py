"""Problems go to standard error."""

import os
from collections import Counter
from collections.abc import Iterable

from clusterwright.diagnostics import Diagnostic, describe, in_reading_order
from clusterwright.terminal import echo

_COLOURS = {"error": "\x1b[1;31m", "warning": "\x1b[1;33m"}  # bold red, bold yellow
_PLAIN = "\x1b[0m"


def _say(text: str, severity: str) -> None:
    echo(text if os.environ.get("NO_COLOR") else _COLOURS[severity] + text + _PLAIN, err=True)


def _say_with_hint(severity: str, message: str, hint: str) -> None:
    _say(f"{severity}: {message}", severity)
    if hint:
        echo(f"  hint: {hint}", err=True)


def print_error(message: str, hint: str = "") -> None:
    _say_with_hint("error", message, hint)


def print_warning(message: str, hint: str = "") -> None:
    _say_with_hint("warning", message, hint)


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    ordered = in_reading_order(diagnostics)
    for found in ordered:
        headline, details = describe(found)
        _say(headline, found.severity)
        echo("\n".join(details) + "\n", err=True)
    if len(ordered) > 1:
        counts = sorted(Counter(found.severity for found in ordered).items())
        echo(", ".join(f"{count} {severity}{'s' * (count > 1)}" for severity, count in counts), err=True)


def decodable(text: object) -> str:
    """With a replacement character for each byte of a file's name that is not UTF-8."""
    return str(text).encode(errors="surrogateescape").decode(errors="replace")
