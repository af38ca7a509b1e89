"""Packer, in one group's directory."""

import json
import subprocess
from collections.abc import Callable
from typing import Any

from clusterwright.deploy.process import run_logged
from clusterwright.deploy.workbench import Workbench
from clusterwright.diagnostics import UserError
from clusterwright.folder.deployment import DeployedGroup
from clusterwright.folder.layout import PACKER_PLUGINS
from clusterwright.terminal import echo
from clusterwright.tools.packages import PROGRAMS

_OF_BUNDLED_PLUGINS = ("Warning: Bundled plugins used", "Then run 'packer init'")


class PackerFailed(UserError):
    pass


def has_plugins(bench: Workbench) -> bool:
    """The Packer that we fetch has Google's built in."""
    return bench.packer().resolve() == PROGRAMS["packer"].path.resolve()


def install_plugins(bench: Workbench, group: DeployedGroup, required: bool) -> None:
    if required:
        _run(bench, group, "init", ".")
    elif (group.directory / PACKER_PLUGINS / "plugins.pkr.hcl").exists() and not has_plugins(bench):
        _run(bench, group, "init", PACKER_PLUGINS)


def validate(bench: Workbench, group: DeployedGroup, syntax_only: bool = False) -> None:
    """Checking more than the syntax needs the template's plugins."""
    _run(bench, group, "validate", *["-syntax-only"] * syntax_only, ".")


def build(bench: Workbench, group: DeployedGroup, on_line: Callable[[str], None]) -> None:
    _run(bench, group, "build", ".", on_line=on_line)


def evaluate(bench: Workbench, group: DeployedGroup, code: str) -> Any:
    """An expression's value in the template. It may hold secrets, so it stays out of the log."""
    done = subprocess.run(
        [bench.packer(), "console", "-config-type=hcl2", "."],
        input=f"jsonencode({code})\n".encode(),
        cwd=group.directory,
        env=bench.environment,
        capture_output=True,
        check=False,
    )
    try:
        return json.loads(done.stdout.strip().rpartition(b"\n")[2])
    except ValueError:
        said = " ".join((done.stderr or done.stdout).decode(errors="replace").split())
        raise PackerFailed(
            f"Packer cannot evaluate the template of the group `{group.name}`: {said[:500]}",
            f"run `packer validate .` in {group.directory}",
        ) from None


def _run(
    bench: Workbench, group: DeployedGroup, verb: str, *words: str, on_line: Callable[[str], None] = lambda _: None
) -> None:
    log, muted = bench.log(group), False

    def show(line: str) -> None:
        nonlocal muted
        muted = muted or line.startswith(_OF_BUNDLED_PLUGINS[0])
        if line.strip() and not muted:
            echo(f"  {line}".rstrip())
        muted = muted and not line.startswith(_OF_BUNDLED_PLUGINS[1])
        on_line(line)

    if run_logged([bench.packer(), verb, *words], group.directory, bench.environment, log, show):
        raise PackerFailed(f"`packer {verb}` failed in the group `{group.name}`", f"the full log is {log}")
