"""`instructions.txt`: the same deployment with plain Terraform and Packer."""

import shlex
from collections.abc import Sequence

from clusterwright.folder.layout import PACKER_PLUGINS
from clusterwright.modules.module import Kind
from clusterwright.tuples import NamedTuple


class Step(NamedTuple):
    group: str
    kind: Kind
    directory: str
    imports: bool
    plugins: bool = False  # whether a Packer template lists them in a directory of their own


def instructions(folder: str, steps: Sequence[Step], sandbox: bool) -> str:
    ours = shlex.quote(f"./{folder}")
    lines = ["Run these from the directory that holds this folder.", ""]
    lines += [f"To deploy:  clusterwright deploy {ours}", f"To remove:  clusterwright destroy {ours}", ""]
    lines += ["To deploy by hand:", ""]
    if sandbox:
        lines += ["  # Use a shell of its own: this points Terraform at the sandbox."]
        lines += ['  eval "$(clusterwright sandbox env)"', ""]
    removal = []
    for position, step in enumerate(steps):
        group, directory = (shlex.quote(f"./{folder}/{path}") for path in (step.group, step.directory))
        if step.imports:
            lines.append(f"  clusterwright import-inputs {group}")
        if step.kind == "packer":
            if step.plugins:
                lines.append(f"  (cd {directory} && packer init {PACKER_PLUGINS})  # with Packer 1.10 or later")
            lines.append(f"  (cd {directory} && packer init . && packer validate . && packer build .)")
            removal.append(
                f"  # Images stay. {step.directory}/packer-manifest.json lists them, if the template writes one."
            )
        else:
            lines += [f"  terraform -chdir={directory} {verb}" for verb in ("init", "validate", "apply")]
            if any(later.imports for later in steps[position + 1 :]):
                lines.append(f"  clusterwright export-outputs {group}")
            removal.append(f"  terraform -chdir={directory} destroy")
        lines.append("")
    return "\n".join([*lines, "To remove by hand:", "", *reversed(removal), ""])
