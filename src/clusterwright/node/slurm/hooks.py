"""Prolog and epilog scripts.

Slurm sends the files that lie beside slurm.conf to every node when it is reconfigured. So the prolog and the epilog
carry all the scripts in themselves, and an edit reaches running nodes with their next job.
"""

from __future__ import annotations

import base64
import hashlib
import shlex

from ..system import script_text
from . import paths
from .config import Cluster

EXECUTABLES = ("cloud_prolog", "cloud_epilog")
_HOME = "/slurm/custom_scripts"
_TASK_HOOKS = {"task_prolog": "TaskProlog", "task_epilog": "TaskEpilog"}


def settings(cluster: Cluster) -> dict[str, str]:
    if not _scripts(cluster):
        return {}
    tasks = {key: f"{_HOME}/{kind}" for kind, key in _TASK_HOOKS.items() if cluster.hooks[kind]}
    return {"Prolog": EXECUTABLES[0], "Epilog": EXECUTABLES[1], **tasks}


def files(cluster: Cluster) -> dict[str, str]:
    if not (scripts := _scripts(cluster)):
        return {}
    runner = (paths.FILES / "run-hooks.sh").read_text()
    scripts.update({kind: f"#!/bin/bash\nkind={kind}\n{runner}" for kind in ("prolog", "epilog", *_TASK_HOOKS)})
    unpacking = "".join(
        f"  unpack {shlex.quote(name)} {base64.b64encode(text.encode()).decode()}\n" for name, text in scripts.items()
    )
    digest = hashlib.sha256(unpacking.encode()).hexdigest()[:16]
    installer = (paths.FILES / "install-hooks.sh").read_text()
    head = f"#!/bin/bash\ndigest={digest}\nunpack_all() {{\n{unpacking}}}\n{installer}"
    return {name: f"{head}exec {_HOME}/{kind}\n" for name, kind in zip(EXECUTABLES, ("prolog", "epilog"))}


def _scripts(cluster: Cluster) -> dict[str, str]:
    """By their paths in the scripts' home."""
    scripts = {
        f"{kind}.d/{script['filename'].replace('/', '_')}": script_text(script["content"])
        for kind, given in cluster.hooks.items()
        for script in given
    }
    if cluster.external_hooks:
        for kind in ("prolog", "epilog"):
            scripts[f"{kind}.d/z_external_{kind}.sh"] = (paths.FILES / "external-hooks.sh").read_text()
    for kind in cluster.gpu_check:
        scripts[f"{kind}.d/zz_gpu_health_check.sh"] = (paths.FILES / "gpu-test.sh").read_text()
    return scripts
