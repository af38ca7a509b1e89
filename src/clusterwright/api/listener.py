"""For a caller that shows things as they happen."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from clusterwright.deploy.planning import GroupPlan
    from clusterwright.diagnostics import Diagnostic


class Listener:
    """Hears of each step, also of a call that then fails. Its methods do nothing: override those that you need."""

    def asking(self, sandbox: bool) -> None:
        """The project is about to be checked, in the sandbox or in Google Cloud."""

    def found(self, diagnostics: Sequence[Diagnostic]) -> None:
        """Checks have ended with these, and no `Refused` is going to carry them."""

    def warned(self, message: str) -> None:
        """Of something that belongs to no line of the blueprint."""

    def wrote(self, folder: Path) -> None:
        """The folder is complete."""

    def planned(self, group: GroupPlan) -> None:
        """`plan` is done with one group."""


SILENT = Listener()
