"""Prints what the API tells of as it works."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from clusterwright.api.listener import Listener
from clusterwright.cli.output import print_diagnostics, print_warning
from clusterwright.diagnostics import Diagnostic
from clusterwright.terminal import echo

if TYPE_CHECKING:
    from clusterwright.deploy.planning import GroupPlan


class Printer(Listener):
    def asking(self, sandbox: bool) -> None:
        echo(f"Checking the project in {'the sandbox' if sandbox else 'Google Cloud'}", err=True)

    def found(self, diagnostics: Sequence[Diagnostic]) -> None:
        print_diagnostics(diagnostics)

    def warned(self, message: str) -> None:
        print_warning(message)

    def planned(self, group: GroupPlan) -> None:
        from clusterwright.deploy.plan_text import group_plan_lines

        for warning in group.warnings:
            print_warning(warning)
        echo("\n".join(group_plan_lines(group)))
