"""Arguments that several functions take, and the slips in them that would otherwise do harm in silence."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from clusterwright.diagnostics import UserError, listed

Names = str | Iterable[str]
Approval = Literal[True, "ask"]


def names(given: Names) -> tuple[str, ...]:
    """A string is one name, and not its letters."""
    return (given,) if isinstance(given, str) else tuple(given)


def chosen_groups(only: Names | None) -> tuple[str, ...]:
    chosen = () if only is None else names(only)
    if only is not None and not chosen:
        raise UserError("`only` names no group", "name a group, or leave it out to take them all")
    return chosen


def unasked(approve: object) -> bool:
    if approve is not True and approve != "ask":
        hint = 'pass approve=True to go ahead, or approve="ask" to be asked on standard input. `plan` changes nothing'
        raise UserError(f"nothing was done, because `approve` is {approve!r}", hint)
    return approve is True


def optional_path(given: str | Path | None) -> Path | None:
    return None if given is None else Path(given)


def refuse_with_a_folder(folder: Path, **arguments: object) -> None:
    """Above all, `sandbox=True` must not seem to make a real folder harmless."""
    if given := [name for name, value in arguments.items() if value]:
        raise UserError(
            f"{listed(given)} only goes with a blueprint, and {folder} is a folder",
            "leave it out: a folder remembers how it was created",
        )
