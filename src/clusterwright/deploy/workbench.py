"""What a run over a folder works with. Whether that is Google Cloud or the sandbox is the caller's affair."""

import os
import shlex
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from clusterwright.deploy.process import wait_for_survivors
from clusterwright.folder import layout, toolkit
from clusterwright.folder.deployment import DeployedGroup, Deployment
from clusterwright.folder.files import text_file


@dataclass(frozen=True)
class Workbench:
    deployment: Deployment
    environment: Mapping[str, str]
    terraform: Callable[[], Path]  # found, or fetched, only if a group needs it
    packer: Callable[[], Path]
    scratch: Path  # private, since plans hold secrets

    def log(self, group: DeployedGroup) -> Path:
        directory = self.deployment.root / layout.LOGS
        directory.mkdir(mode=0o700, exist_ok=True)
        if toolkit.made(self.deployment.root):  # whose own .gitignore lets logs through
            (directory / ".gitignore").write_text("*\n")
        return directory / f"{group.name}.log"


@contextmanager
def open_workbench(
    deployment: Deployment, environment: Mapping[str, str], terraform: Callable[[], Path], packer: Callable[[], Path]
) -> Iterator[Workbench]:
    """The caller holds the folder's lock."""
    wait_for_survivors(deployment.root / layout.LOGS)
    scratch = (deployment.root / layout.SCRATCH).absolute()
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(mode=0o700, parents=True)
    # Modules call `clusterwright`, and must get this installation even if it is not on PATH.
    launcher = f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -P -m clusterwright "$@"\n'
    text_file(launcher, 0o700).write(scratch / "clusterwright")
    path = os.pathsep.join([str(scratch), environment.get("PATH", os.defpath)])
    ours = {"PATH": path, "CHECKPOINT_DISABLE": "1", "TF_IN_AUTOMATION": "1", "PACKER_NO_COLOR": "1"}
    try:
        yield Workbench(deployment, {**environment, **ours}, terraform, packer, scratch)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
