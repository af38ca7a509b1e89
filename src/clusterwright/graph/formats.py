"""The formats in which a diagram can be written."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Literal

from clusterwright.diagnostics import UserError
from clusterwright.graph.languages import to_dot, to_mermaid
from clusterwright.graph.model import Diagram
from clusterwright.graph.svg import to_svg

Format = Literal["svg", "mermaid", "dot"]

WRITERS: Mapping[Format, Callable[[Diagram], str]] = {"svg": to_svg, "mermaid": to_mermaid, "dot": to_dot}
_BY_SUFFIX: Mapping[str, Format] = {
    ".svg": "svg",
    ".mmd": "mermaid",
    ".mermaid": "mermaid",
    ".dot": "dot",
    ".gv": "dot",
}


def format_for(path: Path) -> Format:
    if found := _BY_SUFFIX.get(path.suffix.lower()):
        return found
    raise UserError(
        f"cannot tell a format from the name {path}",
        "end it in .svg, .mmd or .dot, or pass --format. For PNG or PDF, convert the SVG",
    )
