"""What the startup script runs at each boot."""

from __future__ import annotations

import json
import os
import sys
import time

from .. import bootstrap, services
from ..steps import Report, Steps, tell_startup_script
from . import members, paths
from .config import read_cluster


def boot() -> None:
    own = bootstrap.attributes()
    if own["slurm_instance_role"] != "compute":
        _follow_agent()
        return
    cluster, in_container = read_cluster(bootstrap.CONFIGURATION.read_bytes()), os.environ.get("SLURM_TPU_NODE", "")
    steps = Steps(cluster.digest, tell_startup_script)
    try:
        if "slurm_names" in own and not in_container:
            members.start_tpu_container(cluster, own, steps)
        else:
            members.set_up_compute_node(cluster, own, steps, in_container)
    except Exception as error:
        steps.fail(error)
        sys.exit(1)
    finally:
        if "slurm_names" not in own and not own.get("slurmd_feature"):
            members.start_watchdog(cluster)


def _follow_agent() -> None:
    """The agent does the set-up, so that after a failure it is there to take the corrected configuration."""
    import compileall

    from .agent import REPORT

    compileall.compile_dir(paths.FILES.parents[1], quiet=2)  # the user `slurm` cannot write what it compiles
    REPORT.unlink(missing_ok=True)
    command = [str(bootstrap.PROGRAMS / bootstrap.LAUNCHER), "agent"]
    services.keep_running("slurm-agent", "Applies the cluster's configuration", command)
    deadline, report = time.monotonic() + 300, Report("running", "start the agent")
    while report.state == "running":
        time.sleep(0.1)
        if REPORT.exists():
            report = Report(**json.loads(REPORT.read_bytes()))
        elif time.monotonic() > deadline:
            report = report._replace(state="failed", log=f"it does not start: see {paths.LOGS / 'setup.log'}")
        tell_startup_script(report)
    if report.state == "failed":
        sys.exit(report.log)
