"""A disk that outlives its VM, and the directories kept on it."""

from __future__ import annotations

import shutil
import subprocess
from pathlib import Path
from urllib.parse import quote

from .system import Failure, make_directory, run, succeeds, wait_until

_BLKID_FOUND_NOTHING = 2


def is_mounted(path: Path) -> bool:
    return succeeds("mountpoint", "-q", path)


def mount_disk(device_name: str, point: Path) -> None:
    if is_mounted(point):
        return
    device = Path(f"/dev/disk/by-id/google-{device_name}")
    if not wait_until(device.exists, 120):
        raise Failure(f"the disk {device_name} is not attached: there is no {device}")
    with device.open("rb") as disk:  # blkid also finds nothing on a disk that it cannot read
        blank = not any(disk.read(2**20))
    probe = subprocess.run(["blkid", "-p", "-o", "value", "-s", "TYPE", device], capture_output=True, text=True)
    if blank and probe.returncode == _BLKID_FOUND_NOTHING:
        run("mkfs.ext4", "-q", "-F", device)
    elif probe.stdout.strip() != "ext4":
        raise Failure(f"the disk {device_name} holds {probe.stdout.strip() or 'unknown data'}, so it is left alone")
    point.mkdir(parents=True, exist_ok=True)
    run("mount", "-t", "ext4", device, point)


def grow(device_name: str, reserved_for: str) -> None:
    """Also keeps the last 5% for one user, whose work must go on when others fill the disk."""
    device = f"/dev/disk/by-id/google-{device_name}"
    run("resize2fs", device)
    run("tune2fs", "-u", reserved_for, device)


def store_of(directory: Path, disk: Path) -> Path:
    return disk / "kept" / quote(str(directory).strip("/"), safe="")


def keep_on(disk: Path, directory: Path) -> None:
    """The first time, the disk takes over what the directory holds."""
    if is_mounted(directory):
        return
    directory.mkdir(parents=True, exist_ok=True)
    store = store_of(directory, disk)
    if not store.exists():
        make_directory(store.parent, 0o700)
        partial = store.with_name(f".{store.name}")
        shutil.rmtree(partial, ignore_errors=True)
        run("cp", "-a", directory, partial, timeout=3600)
        partial.rename(store)
    run("mount", "--bind", store, directory)
