"""The way from a blueprint to its folder, which `create`, `plan` and `deploy` share."""

from collections.abc import Callable
from pathlib import Path

from clusterwright.api.listener import SILENT, Listener
from clusterwright.api.loading import Blueprint, loaded
from clusterwright.diagnostics import Diagnostic, Report, UserError, in_reading_order
from clusterwright.expand.expansion import Expansion
from clusterwright.expand.providers import beta_settings
from clusterwright.folder import booting
from clusterwright.folder.attachments import missing_attachments
from clusterwright.folder.places import remember_places
from clusterwright.folder.render import folder_name, render
from clusterwright.folder.writer import write_folder
from clusterwright.preview.preview import Preview
from clusterwright.tuples import NamedTuple


class Created(NamedTuple):
    folder: Path
    diagnostics: tuple[Diagnostic, ...]  # none is an error
    warnings: tuple[str, ...]  # about the folder, such as that an edited file was set aside


def create(
    blueprint: Blueprint | str | Path,
    *,
    out: str | Path | None = None,
    overwrite: bool = False,
    force: bool = False,
    sandbox: bool = False,
    boot: bool | None = None,
    listener: Listener = SILENT,
) -> Created:
    """Write the deployment folder, in `out` or the working directory.

    `overwrite` updates one that exists and keeps its state; `force` does so even if a group with resources is dropped
    or its state moves. A `sandbox` folder deploys to the local sandbox, where `boot` really runs each VM.
    """
    return checked_and_written(blueprint, out, overwrite, force, sandbox, boot, listener)


def checked_and_written(
    given: Blueprint | str | Path,
    out: str | Path | None,
    overwrite: bool,
    force: bool,
    sandbox: bool,
    boot: bool | None,
    listener: Listener,
    further_checks: Callable[[Preview], list[Diagnostic]] | None = None,
) -> Created:
    if boot and not sandbox:
        raise UserError("--boot only goes with --sandbox", "add --sandbox; on Google Cloud every VM boots")
    blueprint = loaded(given)
    expansion, report = blueprint.preview.expansion, Report(blueprint.diagnostics)
    root = folder_for(expansion, out, sandbox)
    if further_checks and not report.has_errors:
        report.extend(further_checks(blueprint.preview))
    if sandbox and boot is not None and not report.has_errors:
        booting.refuse_change_while_deployed(root, boot)
    diagnostics = last_checks(expansion, report, root, sandbox, listener)
    warnings = write_folder(root, render(expansion, root, sandbox), overwrite, force)
    remember_places(root, expansion)
    if sandbox and boot is not None:
        booting.remember(root, boot)
    for warning in warnings:
        listener.warned(warning)
    listener.wrote(root)
    return Created(root, diagnostics, tuple(warnings))


def folder_for(expansion: Expansion, out: str | Path | None, sandbox: bool) -> Path:
    return Path(out or "") / folder_name(expansion, sandbox)


def last_checks(
    expansion: Expansion, report: Report, root: Path, sandbox: bool, listener: Listener
) -> tuple[Diagnostic, ...]:
    """Adds what depends on the folder, and raises Refused unless all are warnings."""
    report.extend(missing_attachments(expansion, root))
    if sandbox:
        _note_what_the_sandbox_leaves_out(expansion, report)
    report.refuse_if_errors()
    diagnostics = tuple(in_reading_order(report))
    listener.found(diagnostics)
    return diagnostics


def _note_what_the_sandbox_leaves_out(expansion: Expansion, report: Report) -> None:
    for instance in expansion.instances.values():
        if instance.module.origin == "builtin" and instance.module.interface.calls_remote:
            message = "this module calls one from the Internet, which the sandbox cannot fetch"
            report.error("sandbox", message, instance.spec.source.span, "rehearse the blueprint without it")
        for path in beta_settings(instance):
            message = f"the sandbox leaves out `{path}`, which needs the google-beta provider"
            key = instance.settings[path.partition(".")[0]].key
            report.warning("sandbox", message, key, "a real deployment does carry it out")
