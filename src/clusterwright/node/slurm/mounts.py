"""The file systems of one VM, kept equal to what the configuration lists."""

from __future__ import annotations

import hashlib
import json
import re
import shlex
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from ..steps import WORK, Steps, run_script
from ..system import put, succeeds
from .config import Mount

_MOUNTED = WORK / "slurm-mounts.json"
_FSTAB = Path("/etc/fstab")


def in_order(mounts: Iterable[Mount]) -> list[Mount]:
    """The last for each mount point. DAOS comes first, and /data before /data/scratch, which it would hide."""
    chosen = {PurePosixPath(mount.local_mount): mount for mount in mounts}
    daos = [point for point, mount in chosen.items() if mount.fs_type == "daos"]
    early = [point for point in daos if all(parent in daos for parent in point.parents if parent in chosen)]
    return [chosen[point] for point in sorted(chosen, key=lambda point: (point not in early, len(point.parts)))]


def shown_locally(mount: Mount) -> Mount:
    """The same mount for the controller that exports it."""
    source, point = shlex.quote(mount.export or ""), shlex.quote(mount.local_mount)
    bind = f"[ {source} -ef {point} ] || mount --bind {source} {point}"
    return mount._replace(script=f"set -e\nmkdir -p {source} {point}\n{bind}\n")


def apply(mounts: list[Mount], steps: Steps) -> None:
    """A mount's script does nothing if it is in place."""
    held = unmount_others(mounts, steps)
    for mount in mounts:
        steps.begin(f"mount {mount.local_mount}")
        run_script(f"mount {mount.local_mount}", mount.script)
        held[mount.local_mount] = _digest(mount)
        put(_MOUNTED, json.dumps(held))


def unmount_others(mounts: list[Mount], steps: Steps) -> dict[str, str]:
    """Those that were changed or removed, and what lies below them. Gives the digests of the rest."""
    wanted = {mount.local_mount: _digest(mount) for mount in mounts}
    held: dict[str, str] = json.loads(_MOUNTED.read_bytes()) if _MOUNTED.exists() else {}
    changed = [point for point in held if held[point] != wanted.get(point)]
    for point in sorted(held, key=len, reverse=True):
        if is_within(point, changed):
            steps.begin(f"unmount {point}")
            succeeds("umount", "--lazy", point)  # programs that have files open there keep them
            put(_FSTAB, without_entry(_FSTAB.read_text(), point))
            del held[point]
            put(_MOUNTED, json.dumps(held))
    return held


def is_within(path: str, directories: Iterable[str]) -> bool:
    return not {PurePosixPath(path), *PurePosixPath(path).parents}.isdisjoint(map(PurePosixPath, directories))


def _digest(mount: Mount) -> str:
    return hashlib.sha256(mount.script.encode()).hexdigest()


def without_entry(fstab: str, point: str) -> str:
    field = re.sub(r"[\s\\]", lambda found: f"\\{ord(found[0]):03o}", str(PurePosixPath(point)))
    return "".join(row for row in fstab.splitlines(keepends=True) if row.startswith("#") or row.split()[1:2] != [field])
