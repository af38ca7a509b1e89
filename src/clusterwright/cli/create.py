import shlex
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from clusterwright.cli.options import creation_options
from clusterwright.diagnostics import Diagnostic, Report, UserError

if TYPE_CHECKING:
    from clusterwright.preview.preview import Preview

_PLACEMENT = ("out", "overwrite_deployment", "force", "sandbox")


@click.command("create")
@click.argument("blueprint", type=click.Path(path_type=Path))
@creation_options
def command(blueprint: Path, **options: Any) -> None:
    """Check a blueprint and write its deployment folder."""
    root = create_from(blueprint, options)
    click.echo(f"Wrote {root}. To deploy it:\n  clusterwright deploy {shlex.quote(str(root))}")


def create_from(
    blueprint: Path, options: Mapping[str, Any], further_checks: Callable[["Preview"], list[Diagnostic]] | None = None
) -> Path:
    from clusterwright.cli.pipeline import create_folder, expand_and_check
    from clusterwright.folder import booting
    from clusterwright.folder.render import folder_name

    if options["boot"] and not options["sandbox"]:
        raise UserError("--boot only goes with --sandbox", "add --sandbox; on Google Cloud every VM boots")
    report = Report()
    reading = {name: value for name, value in options.items() if name not in (*_PLACEMENT, "boot")}
    preview = expand_and_check(blueprint, report, **reading)
    expansion = preview.expansion
    if further_checks and not report.has_errors:
        report.extend(further_checks(preview))
    chosen = options["sandbox"] and options["boot"] is not None
    if chosen and not report.has_errors:
        booting.refuse_change_while_deployed((options["out"] or Path()) / folder_name(expansion, True), options["boot"])
    root = create_folder(expansion, report, **{name: options[name] for name in _PLACEMENT})
    if chosen:
        booting.remember(root, options["boot"])
    return root
