from pathlib import Path
from typing import Any

from clusterwright import api
from clusterwright.cli.options import add_blueprint_options, readable_path
from clusterwright.cli.parser import Parser
from clusterwright.diagnostics import Report, UserError, printable
from clusterwright.terminal import echo


def _complete_subject(positionals: list[str], typed: str) -> list[str]:
    from clusterwright.authoring.subjects import subjects_in

    return subjects_in(Path(positionals[0]), typed)


def define(parser: Parser) -> None:
    parser.runs(_explain)
    parser.add_argument("blueprint", type=readable_path)
    parser.add_argument("subject", times="?", metavar="MODULE[.SETTING]")
    parser.completers["subject"] = _complete_subject
    add_blueprint_options(parser)


def _explain(blueprint: Path, subject: str | None, **options: Any) -> None:
    """Show each value in a blueprint, and where it came from.

    MODULE adds that module's defaults, and MODULE.SETTING or vars.NAME shows one value in full. Sensitive values are
    hidden.
    """
    from clusterwright.authoring.explanation import explain
    from clusterwright.authoring.provenance import Provenance, before_overrides, is_understood

    loaded = api.load(blueprint, **options)
    preview, report = loaded.preview, Report(loaded.diagnostics)
    if not is_understood(preview.expansion):
        report.refuse_if_errors()
    replaced = before_overrides(blueprint, options["deployment_file"], bool(options["variables"]))
    lines = explain(Provenance(preview, blueprint, replaced), subject)
    echo("\n".join(map(printable, lines)))
    if errors := sum(found.severity == "error" for found in report):
        # Not printed here, since a diagnostic quotes its line, which may hold a secret.
        message = f"{blueprint} has {errors} error{'s' * (errors > 1)}, so values may be missing"
        raise UserError(message, "`clusterwright check` with the same flags shows where")
