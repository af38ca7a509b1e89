"""What a module's `variable` blocks say beyond its interface."""

from pathlib import Path
from typing import NamedTuple

from clusterwright.hcl.syntax import Literal
from clusterwright.modules.blocks import Declared, read_blocks
from clusterwright.modules.files import read_files
from clusterwright.modules.module import Kind


class VariableBlock(NamedTuple):
    sensitive: bool
    default_at: str  # FILE:LINE in the module's directory, or "" if it has no default


def variable_blocks(directory: Path, kind: Kind) -> dict[str, VariableBlock]:
    blocks = read_blocks(read_files(directory, kind), kind, "")
    return {
        block.labels[0]: VariableBlock(_is_sensitive(block), _default_at(block))
        for block in blocks
        if block.type == "variable"
    }


def _is_sensitive(block: Declared) -> bool:
    marks = (block.arguments[name].expression for name in ("sensitive", "ephemeral") if name in block.arguments)
    return any(mark not in (Literal(False), Literal("false")) for mark in marks)


def _default_at(block: Declared) -> str:
    if "default" not in block.arguments:
        return ""
    expression, (name, text) = block.arguments["default"]
    line = text.count("\n", 0, expression.start) + 1
    return name if name.endswith(".json") else f"{name}:{line}"
