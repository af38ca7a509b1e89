from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from clusterwright import api
from clusterwright.cli.options import blueprint_options
from clusterwright.diagnostics import Refused, Report, UserError, printable

if TYPE_CHECKING:
    from clusterwright.blueprint.model import Entries
    from clusterwright.expand.expansion import Expansion


def _complete_subject(context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    """Never fetches a module, so a remote one has only the settings that are written."""
    from clusterwright.blueprint.structure import read_blueprint
    from clusterwright.modules.finder import ModuleFinder
    from clusterwright.modules.sources import is_builtin, is_local

    module_id, dot, _ = typed.partition(".")
    try:
        blueprint = read_blueprint(context.params["blueprint"], Report())
        specs = {spec.id.value: spec for group in blueprint.groups for spec in group.modules}
        names = [*specs, "vars"]
        if spec := specs.get(module_id) if dot else None:
            source = spec.source.value
            at_hand = is_builtin(source) or is_local(source)
            inputs = ModuleFinder(Path()).find(source, spec.kind).interface.inputs if at_hand else spec.settings
            names = [f"{module_id}.{name}" for name in inputs]
        elif dot:
            names = [f"vars.{name}" for name in blueprint.variables]
    except (Refused, UserError, OSError):
        return []
    return [name for name in names if name.startswith(typed)]


@click.command("explain")
@click.argument("blueprint", type=click.Path(path_type=Path))
@click.argument("subject", required=False, metavar="[MODULE[.SETTING]]", shell_complete=_complete_subject)
@blueprint_options
def command(blueprint: Path, subject: str | None, **options: Any) -> None:
    """Show each value in a blueprint, and where it came from.

    MODULE adds that module's defaults, and MODULE.SETTING or vars.NAME shows one value in full. Sensitive values are
    hidden.
    """
    from clusterwright.authoring.explanation import explain
    from clusterwright.authoring.provenance import Provenance

    loaded = api.load(blueprint, **options)
    preview, report = loaded.preview, Report(loaded.diagnostics)
    if not _is_understood(preview.expansion):
        report.refuse_if_errors()
    replaced = _before_overrides(blueprint, options["deployment_file"], bool(options["variables"]))
    lines = explain(Provenance(preview, blueprint, replaced), subject)
    click.echo("\n".join(map(printable, lines)))
    if errors := sum(found.severity == "error" for found in report):
        # Not printed here, since a diagnostic quotes its line, which may hold a secret.
        message = f"{blueprint} has {errors} error{'s' * (errors > 1)}, so values may be missing"
        raise UserError(message, "`clusterwright check` with the same flags shows where")


def _is_understood(expansion: Expansion) -> bool:
    """If not, it cannot be told which values are sensitive."""
    instances = expansion.instances.values()
    return expansion.complete and all(each.settings.keys() <= each.module.interface.inputs.keys() for each in instances)


def _before_overrides(path: Path, deployment_file: Path | None, has_flag: bool) -> list[Entries]:
    from clusterwright.blueprint.overrides import Overrides, apply_overrides
    from clusterwright.blueprint.structure import read_blueprint

    can_read_again = all(file.is_file() for file in (path, deployment_file) if file)  # a pipe is empty by now
    if not (deployment_file or has_flag) or not can_read_again:
        return []
    written = read_blueprint(path, Report())
    return [apply_overrides(written, Overrides(deployment_file), Report()).variables, written.variables]
