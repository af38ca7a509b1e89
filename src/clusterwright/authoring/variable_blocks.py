"""Where a module's `variable` blocks give their defaults."""

from pathlib import Path

from clusterwright.modules.blocks import Argument, read_blocks
from clusterwright.modules.files import read_files
from clusterwright.modules.module import Kind


def default_places(directory: Path, kind: Kind) -> dict[str, str]:
    """For each variable, FILE:LINE in the module's directory, or "" if it has no default."""
    blocks = read_blocks(read_files(directory, kind), kind, "")
    return {block.labels[0]: _place(block.arguments.get("default")) for block in blocks if block.type == "variable"}


def _place(default: Argument | None) -> str:
    if default is None:
        return ""
    expression, (name, text) = default
    line = text.count("\n", 0, expression.start) + 1
    return name if name.endswith(".json") else f"{name}:{line}"
