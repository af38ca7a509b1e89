"""Runs the live checks against Google Cloud or the sandbox, for a blueprint or for a folder."""

import os
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from pathlib import Path

import click

from clusterwright.blueprint.overrides import Overrides, apply_overrides
from clusterwright.checks.live.run import check_project
from clusterwright.cli.output import print_diagnostics, print_warning
from clusterwright.diagnostics import Diagnostic, Report, UserError, listed
from clusterwright.expand.expander import expand
from clusterwright.folder.deployment import Deployment
from clusterwright.folder.manifest import load_manifest
from clusterwright.folder.recalling import with_copied_modules
from clusterwright.gcp.client import Client
from clusterwright.modules.finder import ModuleFinder
from clusterwright.preview.preview import Preview
from clusterwright.sandbox.environment import points_at_sandbox


def check_live(preview: Preview, sandbox: bool, groups: Collection[str] | None = None) -> list[Diagnostic]:
    return check_project(preview, partial(_connect, sandbox), groups)


def check_folder(deployment: Deployment, groups: Collection[str], level: str | None, skipped: Sequence[str]) -> None:
    """A folder of Cluster Toolkit's holds other modules than ours, and was checked when it was created."""
    if load_manifest(deployment.root) is None:
        return
    overrides = Overrides(validation_level=level, skip_validators=skipped)
    blueprint = apply_overrides(with_copied_modules(deployment), overrides, Report())
    if blueprint.validation_level == "IGNORE":
        return
    expansion = expand(blueprint, ModuleFinder(Path()), Report())  # `create` has told what is wrong with it
    chosen = (module for group in deployment.groups if group.name in groups for module in group.modules)
    if unread := [module for module in chosen if module not in expansion.instances]:
        print_warning(f"the project is not checked for {listed(unread)}, whose source could not be read")
    report = Report(check_live(Preview(expansion), deployment.sandbox, groups))
    print_diagnostics(report)
    if report.has_errors:
        raise UserError(
            f"{deployment.root} was not deployed",
            "to change a value, edit your blueprint and deploy it with -w; the lines above are of the folder's copy. "
            "To go on regardless, add `-l WARNING`",
        )


def _connect(sandbox: bool, from_provider: Mapping[str, str]) -> Client:
    if not sandbox and points_at_sandbox(os.environ):
        raise UserError(
            "the real project is to be checked, and this shell points at the sandbox",
            "add --sandbox, or use a shell in which `clusterwright sandbox env` has not been applied",
        )
    click.echo(f"Checking the project in {'the sandbox' if sandbox else 'Google Cloud'}", err=True)
    if sandbox:
        from clusterwright.sandbox.control import Sandbox, default_directory

        return Client(Sandbox(default_directory()).environment())
    return Client({**os.environ, **from_provider})
