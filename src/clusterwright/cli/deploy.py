import shlex
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from clusterwright.cli.create import create_from
from clusterwright.cli.options import (
    approval_option,
    creation_options,
    data_loss_option,
    group_options,
    refuse_with_a_folder,
)
from clusterwright.diagnostics import Diagnostic, UserError, listed

if TYPE_CHECKING:
    from clusterwright.preview.preview import Preview


@click.command("deploy")
@click.argument("target", metavar="FOLDER|BLUEPRINT", type=click.Path(path_type=Path))
@approval_option
@data_loss_option
@group_options
@click.option("--parallel", is_flag=True, help="Deploy groups side by side where no reference orders them.")
@click.option("--json-output", is_flag=True, help="Also save each apply's events in gcluster_output-*.json.")
@creation_options
def command(
    target: Path,
    auto_approve: bool,
    allow_data_loss: tuple[str, ...],
    artifacts: Path | None,
    only: tuple[str, ...],
    skip: tuple[str, ...],
    parallel: bool,
    json_output: bool,
    **creation: Any,
) -> None:
    """Check the project and deploy a folder. Given a blueprint, create its folder first."""
    from clusterwright.cli.live import check_folder
    from clusterwright.cli.target import working_in
    from clusterwright.deploy.deploying import deploy
    from clusterwright.deploy.summary import output_lines
    from clusterwright.deploy.vms import may_hold_vms
    from clusterwright.folder import booting

    validation = None
    if target.is_dir():
        validation = creation.pop("validation_level"), creation.pop("skip_validators")
        if creation["boot"] is not None and creation.pop("boot") != booting.boots(target):
            raise UserError(
                f"{target} was created {'with' if booting.boots(target) else 'without'} --boot, and remembers that",
                "to change it, give the blueprint with --sandbox, -w, and --boot or --no-boot",
            )
        refuse_with_a_folder(target, creation)
        root = target
    else:
        root = create_from(target, creation, partial(_check_before_writing, creation["sandbox"], only, skip))
        click.echo(f"Wrote {root}")
    with working_in(root, artifacts, only, skip, deploying=True) as (bench, selected):
        if validation:
            check_folder(bench.deployment, [group.name for group in selected], *validation)
        outputs, not_applied = deploy(bench, selected, auto_approve, json_output, allow_data_loss, parallel)
    deployment, folder = bench.deployment, shlex.quote(str(root))
    if lines := list(output_lines(deployment, outputs)):
        click.echo("\n".join(["", "Outputs", *lines]))
    if not_applied:
        click.echo(f"\nNot applied: {listed(not_applied)}. To go on:\n  clusterwright deploy {folder}")
        return
    what = folder if len(selected) == len(deployment.groups) else listed(group.name for group in selected) or "nothing"
    if deployment.sandbox and not booting.boots(root):
        click.echo(
            f"\nDeployed {what} to the sandbox, where a VM's boot is only simulated. To look at it, and remove it:"
        )
        click.echo("  clusterwright sandbox list")
    else:
        where = " to the sandbox, whose VMs run on this machine" if deployment.sandbox else ""
        log_in = any(may_hold_vms(group.directory) for group in deployment.groups if group.kind == "terraform")
        click.echo(f"\nDeployed {what}{where}. To {'log in, and ' * log_in}remove it:")
        if log_in:
            click.echo(f"  clusterwright ssh {folder}")
    click.echo(f"  clusterwright destroy {folder}")


def _check_before_writing(
    sandbox: bool, only: tuple[str, ...], skip: tuple[str, ...], preview: "Preview"
) -> list[Diagnostic]:
    from clusterwright.cli.live import check_live
    from clusterwright.deploy.selection import check_choice

    names = [group.name.value for group in preview.expansion.blueprint.groups]
    check_choice(names, only, skip)
    return check_live(preview, sandbox, only or [name for name in names if name not in skip])
