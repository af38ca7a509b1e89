import shlex
from pathlib import Path
from typing import Any

from clusterwright import api
from clusterwright.cli.listening import Printer
from clusterwright.cli.options import (
    add_approval_option,
    add_creation_options,
    add_data_loss_option,
    add_group_options,
    placement,
    readable_path,
    refuse_with_a_folder,
)
from clusterwright.cli.parser import Parser
from clusterwright.diagnostics import listed
from clusterwright.terminal import echo


class _Printer(Printer):
    def wrote(self, folder: Path) -> None:
        echo(f"Wrote {folder}")


def define(parser: Parser) -> None:
    parser.runs(_deploy, downloads=True)
    parser.add_argument("target", type=readable_path, metavar="FOLDER|BLUEPRINT")
    add_approval_option(parser)
    add_data_loss_option(parser)
    add_group_options(parser)
    parser.add_switch("--parallel", help="Deploy groups side by side where no reference orders them.")
    parser.add_switch("--rebuild-images", help="Run Packer groups even if their inputs have not changed.")
    parser.add_switch("--json-output", help="Also save each apply's events in gcluster_output-*.json.")
    add_creation_options(parser)


def _deploy(
    target: Path,
    auto_approve: bool,
    allow_data_loss: tuple[str, ...],
    artifacts: Path | None,
    only: tuple[str, ...] | None,
    skip: tuple[str, ...],
    parallel: bool,
    rebuild_images: bool,
    json_output: bool,
    download: bool,
    **creation: Any,
) -> None:
    """Check the project and deploy a folder. Given a blueprint, create its folder first."""
    given: api.Blueprint | Path = target
    if target.is_dir():
        keywords = {name: creation.pop(name) for name in ("validation_level", "skip_validators", "boot")}
        refuse_with_a_folder(target, creation)
    else:
        keywords = placement(creation)
        given = api.load(target, **creation)
    result = api.deploy(
        given,
        approve=True if auto_approve else "ask",
        allow_data_loss=allow_data_loss,
        only=only,
        skip=skip,
        parallel=parallel,
        rebuild_images=rebuild_images,
        artifacts=artifacts,
        json_output=json_output,
        download=download,
        listener=_Printer(),
        **keywords,
    )
    _print_ending(result)


def _print_ending(result: "api.Deployed") -> None:
    from clusterwright.deploy.cloud.vms import may_hold_vms
    from clusterwright.deploy.summary import output_lines
    from clusterwright.folder import booting

    deployment, folder = result.deployment, shlex.quote(str(result.folder))
    if lines := list(output_lines(deployment, result.outputs)):
        echo("\n".join(["", "Outputs", *lines]))
    if result.not_applied:
        echo(f"\nNot applied: {listed(result.not_applied)}. To go on:\n  clusterwright deploy {folder}")
        return
    what = folder if len(result.applied) == len(deployment.groups) else listed(result.applied) or "nothing"
    if deployment.sandbox and not booting.boots(result.folder):
        echo(f"\nDeployed {what} to the sandbox, where a VM's boot is only simulated. To look at it, and remove it:")
        echo("  clusterwright sandbox list")
    else:
        where = " to the sandbox, whose VMs run on this machine" if deployment.sandbox else ""
        log_in = any(may_hold_vms(group.directory) for group in deployment.groups if group.kind == "terraform")
        echo(f"\nDeployed {what}{where}. To {'log in, and ' * log_in}remove it:")
        if log_in:
            echo(f"  clusterwright ssh {folder}")
    echo(f"  clusterwright destroy {folder}")
