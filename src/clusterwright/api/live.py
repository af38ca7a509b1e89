"""Runs the live checks against Google Cloud or the sandbox, for a blueprint or for a folder."""

import os
from collections.abc import Collection, Mapping
from functools import partial
from pathlib import Path

from clusterwright.api.listener import Listener
from clusterwright.blueprint.overrides import Overrides, apply_overrides
from clusterwright.checks.live.run import check_project
from clusterwright.checks.redaction import without_secret_values
from clusterwright.checks.validators import skipped_names_are_meant
from clusterwright.diagnostics import Diagnostic, Refused, Report, UserError, in_reading_order, listed
from clusterwright.expand.expander import expand
from clusterwright.folder.deployment import Deployment
from clusterwright.folder.manifest import load_manifest
from clusterwright.folder.recalling import with_copied_modules
from clusterwright.gcp.client import Client
from clusterwright.modules.finder import ModuleFinder
from clusterwright.preview.preview import Preview
from clusterwright.sandbox.environment import points_at_sandbox


def check_live(
    preview: Preview, sandbox: bool, listener: Listener, groups: Collection[str] | None = None
) -> list[Diagnostic]:
    found = check_project(preview, partial(_connect, sandbox, listener), groups)
    return without_secret_values(preview, found) if found else []


def check_folder(
    deployment: Deployment, groups: Collection[str], overrides: Overrides, listener: Listener
) -> tuple[tuple[Diagnostic, ...], tuple[str, ...]]:
    """Gives the diagnostics and the other warnings.

    A folder of Cluster Toolkit's holds other modules than ours, and was checked when it was created.
    """
    if load_manifest(deployment.root) is None:
        return (), ()
    blueprint = apply_overrides(with_copied_modules(deployment), overrides, Report())
    if blueprint.validation_level == "IGNORE":
        return (), ()
    expansion = expand(blueprint, ModuleFinder(Path()), Report())  # `create` has told what is wrong with it
    chosen = (module for group in deployment.groups if group.name in groups for module in group.modules)
    warnings = []
    if unread := [module for module in chosen if module not in expansion.instances]:
        warnings.append(f"the project is not checked for {listed(unread)}, whose source could not be read")
        listener.warned(warnings[0])
    report = Report(skipped_names_are_meant(blueprint))
    report.extend(check_live(Preview(expansion), deployment.sandbox, listener, groups))
    diagnostics = tuple(in_reading_order(report))
    listener.found(diagnostics)
    if report.has_errors:
        raise UserError(
            f"{deployment.root} was not deployed",
            "to change a value, edit your blueprint and deploy it with -w; the lines above are of the folder's copy. "
            "To go on regardless, add `-l WARNING`",
        ) from Refused(diagnostics)
    return diagnostics, tuple(warnings)


def _connect(sandbox: bool, listener: Listener, from_provider: Mapping[str, str]) -> Client:
    if not sandbox and points_at_sandbox(os.environ):
        raise UserError(
            "the real project is to be checked, and this shell points at the sandbox",
            "add --sandbox, or use a shell in which `clusterwright sandbox env` has not been applied",
        )
    listener.asking(sandbox)
    if sandbox:
        from clusterwright.sandbox.control import Sandbox, default_directory

        return Client(Sandbox(default_directory()).environment())
    return Client({**os.environ, **from_provider})
