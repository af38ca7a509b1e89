"""The small programs that slurm.conf names. Each calls the launcher, which knows the runtime's version."""

from __future__ import annotations

import shlex
from pathlib import PurePosixPath

from ..bootstrap import LAUNCHER

COMMANDS = ("resume", "suspend", "resume-fail")


def files(directory: PurePosixPath) -> dict[str, str]:
    return {name: f'#!/bin/sh\nexec {shlex.quote(str(directory / LAUNCHER))} {name} "$@"\n' for name in COMMANDS}
