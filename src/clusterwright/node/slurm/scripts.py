"""The user's startup scripts. Each runs once on a VM, and an edited one is a new one."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable

from .. import bootstrap
from ..steps import WORK, LastingFailure, Steps, run_script
from ..system import Failure, put
from .config import Script


def run_new(scripts: Iterable[Script], steps: Steps) -> None:
    for script in scripts:
        # An image made from this disk must not remember it.
        digest = hashlib.sha256(f"{bootstrap.metadata('instance/id')} {script.name} {script.content}".encode())
        mark = WORK / "slurm-scripts-run" / digest.hexdigest()
        if not mark.exists():
            steps.begin(script.name)
            try:
                run_script(script.name, script.content, script.timeout)
            except Failure as failure:
                raise LastingFailure(str(failure)) from None
            put(mark, "")
