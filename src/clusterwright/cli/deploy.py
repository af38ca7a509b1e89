import shlex
from pathlib import Path
from typing import Any

import click

from clusterwright.cli.create import create_from
from clusterwright.cli.options import approval_option, creation_options, group_options
from clusterwright.diagnostics import UserError, listed


@click.command("deploy")
@click.argument("target", metavar="FOLDER|BLUEPRINT", type=click.Path(path_type=Path))
@approval_option
@group_options
@click.option("--json-output", is_flag=True, help="Also save each apply's events in gcluster_output-*.json.")
@creation_options
def command(
    target: Path,
    auto_approve: bool,
    artifacts: Path | None,
    only: tuple[str, ...],
    skip: tuple[str, ...],
    json_output: bool,
    **creation: Any,
) -> None:
    """Deploy a folder. Given a blueprint, create its folder first."""
    from clusterwright.cli.target import working_in
    from clusterwright.deploy.deploying import deploy
    from clusterwright.deploy.selection import check_choice
    from clusterwright.deploy.summary import output_lines
    from clusterwright.deploy.vms import may_hold_vms
    from clusterwright.folder import booting

    if target.is_dir():
        if creation["boot"] is not None and creation.pop("boot") != booting.boots(target):
            raise UserError(
                f"{target} was created {'with' if booting.boots(target) else 'without'} --boot, and remembers that",
                "to change it, give the blueprint with --sandbox, -w, and --boot or --no-boot",
            )
        parameters = click.get_current_context().command.params
        if flags := [max(parameter.opts, key=len) for parameter in parameters if creation.get(parameter.name or "")]:
            raise UserError(
                f"{listed(flags)} only goes with a blueprint, and {target} is a folder",
                "leave it out: a folder remembers how it was created. To change it, give the blueprint with -w",
            )
        root = target
    else:
        root = create_from(target, creation, lambda names: check_choice(names, only, skip))
        click.echo(f"Wrote {root}")
    with working_in(root, artifacts, only, skip, deploying=True) as (bench, selected):
        outputs, not_applied = deploy(bench, selected, auto_approve, json_output)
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
