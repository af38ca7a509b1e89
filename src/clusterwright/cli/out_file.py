"""The file that `expand` or `graph` writes."""

from collections.abc import Iterable
from pathlib import Path

from clusterwright.cli.output import decodable
from clusterwright.diagnostics import UserError
from clusterwright.terminal import echo


def write_out(out: Path, content: bytes, inputs: Iterable[Path | None]) -> None:
    if out.exists() and any(path and path.samefile(out) for path in inputs):
        raise UserError(f"{out} is an input, and would be overwritten", "choose another file with -o")
    out.write_bytes(content)
    echo(f"Wrote {decodable(out)}", err=not out.is_file())  # it may be standard output
