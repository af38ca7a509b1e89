"""What a blueprint comes to, as text, a price or a picture. Nothing is written, and no account is needed."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from clusterwright import __version__
from clusterwright.api.loading import Blueprint, loaded
from clusterwright.blueprint.writer import to_yaml
from clusterwright.diagnostics import Report, UserError, listed
from clusterwright.preview.preview import Preview

if TYPE_CHECKING:
    from clusterwright.cost.estimate import Estimate
    from clusterwright.graph.formats import Format


def expand(blueprint: Blueprint | str | Path) -> str:
    """The blueprint as YAML, with every input filled in."""
    return to_yaml(_without_errors(blueprint).expansion.blueprint, __version__)


def cost(blueprint: Blueprint | str | Path) -> Estimate:
    """List prices in US dollars, idle and at full scale, in all and by module."""
    from clusterwright.cost.estimate import estimate

    return estimate(_without_errors(blueprint))


def graph(blueprint: Blueprint | str | Path, *, format: Format = "svg", with_cost: bool = True) -> str:
    """A diagram of the groups, modules, machines and mounts, as "svg", "mermaid" or "dot"."""
    from clusterwright.graph.describing import diagram_of
    from clusterwright.graph.formats import WRITERS

    if format not in WRITERS:
        raise UserError(f"`{format}` is not a format of diagram", f"the formats are {listed(WRITERS)}")
    return WRITERS[format](diagram_of(_without_errors(blueprint), with_cost=with_cost))


def _without_errors(given: Blueprint | str | Path) -> Preview:
    blueprint = loaded(given)
    Report(blueprint.diagnostics).refuse_if_errors()
    return blueprint.preview
