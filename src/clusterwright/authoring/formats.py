"""Verdicts for programs: JSON, whose shape docs/commands.md promises, and GitHub's workflow commands."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from clusterwright.authoring.verdicts import Verdict
from clusterwright.diagnostics import Span

_NO_LINE = "cannot-check"
# What GitHub's runner decodes. It leaves any other %XX as it is.
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def location(span: Span) -> dict[str, object]:
    end = span.column + max(1, span.length)
    return {"file": span.document.name, "line": span.line, "column": span.column, "end_column": end}


def as_json(verdicts: Sequence[Verdict]) -> dict[str, object]:
    return {
        "version": 1,
        "ok": not any(verdict.errors for verdict in verdicts),
        "blueprints": [
            {"file": str(verdict.blueprint), "ok": not verdict.errors, "diagnostics": list(_records(verdict))}
            for verdict in verdicts
        ],
    }


def _records(verdict: Verdict) -> Iterator[dict[str, object]]:
    for found in verdict.diagnostics:
        yield {
            "severity": found.severity,
            "code": found.code,
            "message": found.message,
            "hint": found.hint,
            "location": location(found.span),
            "related": [{"message": words, "location": location(span)} for words, span in found.related],
        }
    if failure := verdict.failure:
        yield {
            "severity": "error",
            "code": _NO_LINE,
            "message": failure.message,
            "hint": failure.hint,
            "location": None,
            "related": [],
        }


def as_workflow_commands(verdict: Verdict, workspace: Path) -> Iterator[str]:
    """GitHub looks for a file from the root of the checkout, `workspace`, wherever the step runs."""
    blueprint = os.path.relpath(verdict.blueprint, workspace)
    for found in verdict.diagnostics:
        span = found.span
        place: dict[str, object] = {"file": blueprint}
        if not span.document.name.startswith("--"):  # a flag has no line to annotate
            place = {"file": os.path.relpath(span.document.name, workspace), "line": span.line, "col": span.column}
            place |= {"endLine": span.line, "endColumn": location(span)["end_column"]}
        # The job's log shows the message alone, so it names the place too.
        lines = [f"{span}: {found.message}", *(f"see {at}: {words}" for words, at in found.related)]
        yield _command(found.severity, place | {"title": found.code}, lines, found.hint)
    if failure := verdict.failure:
        yield _command("error", {"file": blueprint, "title": _NO_LINE}, [failure.message], failure.hint)


def _command(name: str, properties: dict[str, object], lines: list[str], hint: str) -> str:
    listed = ",".join(f"{key}={str(value).translate(_IN_PROPERTY)}" for key, value in properties.items())
    message = "\n".join([*lines, f"hint: {hint}"] if hint else lines)
    return f"::{name} {listed}::{message.translate(_IN_MESSAGE)}"
