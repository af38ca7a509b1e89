"""Problems that a run goes on from. They go to standard error."""

from collections.abc import Iterable

from clusterwright.diagnostics import Severity
from clusterwright.terminal import echo


def show_problem(severity: Severity, message: str, hint: str = "") -> None:
    echo(f"{severity}: {message}" + f"\n  hint: {hint}" * bool(hint), err=True)


def show_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        show_problem("warning", warning)
