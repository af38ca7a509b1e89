"""Gives slurmctld a new configuration without ending a job, and puts the old one back if it is refused."""

from __future__ import annotations

import re
import shutil
import tempfile
from pathlib import Path, PurePosixPath

from .. import services
from ..steps import LastingFailure
from ..system import Failure, in_sandbox, put, run, tail, wait_until
from . import conf, daemons, hooks, paths, programs, scheduler
from .config import Cluster, read_cluster
from .layout import Layout, carry_over, read_layout
from .site import APPLIED, LAYOUT

_START_SECONDS = 120
_SAVED_LAYOUT = paths.STATE / LAYOUT  # what the saved jobs are running on, for a controller that starts from them
_PUSHED_IF_PRESENT = (*hooks.EXECUTABLES, "job_submit.lua")


def write_first(cluster: Cluster, content: bytes, wanted: Layout) -> None:
    """Before slurmctld runs, nothing says which nodes are in use. So all that were there stay, until `update`."""
    layout = wanted
    if _SAVED_LAYOUT.exists():
        old = read_layout(_SAVED_LAYOUT.read_bytes())
        layout = carry_over(wanted, old, {node for group in old.groups for node in group.nodes}, old.partitions)
    files = _files(cluster, content, layout)
    _check_syntax(files)
    _write(files)


def start() -> None:
    # It holds the cluster's number in the database, and stops slurmctld if the database is another.
    (paths.STATE / "clustername").unlink(missing_ok=True)
    daemons.start(daemons.SLURMCTLD, "slurmctld.log")
    _wait_until_up()


def update(cluster: Cluster, content: bytes, wanted: Layout) -> Layout:
    old, nodes = read_layout((paths.PROGRAMS / LAYOUT).read_bytes()), scheduler.nodes()
    in_use = {name for name, node in nodes.items() if not node.is_off}
    layout = carry_over(wanted, old, in_use, scheduler.partitions_with_running_jobs())
    files = _files(cluster, content, layout)
    before = {path: path.read_bytes() if path.exists() else None for path in files}
    if files != before:
        _check_syntax(files)
    changed = _write(files)
    if any(path.parent == paths.CONF for path in changed):
        try:
            run("scontrol", "reconfigure", timeout=_START_SECONDS)
            _wait_until_up()
        except Failure as failure:
            said = tail(paths.LOGS / "slurmctld.log")
            _write(before)
            if services.has_ended(daemons.SLURMCTLD):
                start()
            errors = "\n".join(row for row in said.splitlines() if "error" in row or "fatal" in row)
            raise LastingFailure(f"Slurm refuses the configuration: {failure}\n{errors}") from None
    put(_SAVED_LAYOUT, layout.text())
    return layout


def needs_restart(cluster: Cluster) -> bool:
    """Slurm cannot change how it authenticates while it runs, and running nodes would be cut off."""
    if read_cluster((paths.PROGRAMS / APPLIED).read_bytes()).auth == cluster.auth:
        return False
    if scheduler.partitions_with_running_jobs():
        raise Failure("enable_slurm_auth cannot change while jobs run. Deploy again when they have ended")
    return True


def _check_syntax(files: dict[Path, bytes | None]) -> None:
    """In a copy, since every Slurm command on this machine would fail while a bad file was in place."""
    with tempfile.TemporaryDirectory() as directory:
        shutil.copytree(paths.CONF, directory, dirs_exist_ok=True)  # a template may include files of the site's own
        _write({Path(directory, path.name): content for path, content in files.items() if path.parent == paths.CONF})
        try:
            run("env", f"SLURM_CONF={directory}/slurm.conf", "scontrol", "show", "hostnames", "any")
        except Failure as failure:
            said = "\n".join(re.findall(r"scontrol: (.*)", str(failure))).replace(directory, str(paths.CONF))
            raise LastingFailure(f"Slurm cannot read the configuration:\n{said or failure}") from None


def _wait_until_up() -> None:
    wait_until(lambda: services.has_ended(daemons.SLURMCTLD) or scheduler.acting_controller(), _START_SECONDS)
    if services.has_ended(daemons.SLURMCTLD) or not scheduler.acting_controller():
        raise Failure(f"slurmctld does not answer:\n{tail(paths.LOGS / 'slurmctld.log')}")


def _files(cluster: Cluster, content: bytes, layout: Layout) -> dict[Path, bytes | None]:
    home = PurePosixPath(paths.PROGRAMS)
    own = {**programs.files(home), "await-nodes": (paths.FILES / "await-nodes.sh").read_text(), LAYOUT: layout.text()}
    return {
        **{paths.CONF / name: None for name in _PUSHED_IF_PRESENT if _is_ours(paths.CONF / name)},
        **{
            paths.CONF / name: text.encode()
            for name, text in conf.cluster_files(cluster, layout, home, in_sandbox()).items()
        },
        **{paths.PROGRAMS / name: text.encode() for name, text in own.items()},
        paths.PROGRAMS / APPLIED: content,
    }


def _is_ours(path: Path) -> bool:
    """A site may keep a submit plugin of its own."""
    return path.exists() and (path.name in hooks.EXECUTABLES or path.read_bytes().startswith(b"local slice_sizes"))


def _write(files: dict[Path, bytes | None]) -> list[Path]:
    """Gives those that have changed."""
    changed = []
    for path, content in files.items():
        if content is None and path.exists():
            path.unlink()
            changed.append(path)
        elif content is not None and put(path, content, 0o755 if content.startswith(b"#!") else 0o644):
            changed.append(path)
    return changed
