"""The directories that hold disks and shares. Each has a name that the fleet chose."""

import json
import os
import shutil
import stat
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from clusterwright.sandbox.boot import kernel, layout
from clusterwright.sandbox.boot.identity import GUEST_ROOT

_VOLUMES = Path(layout.VOLUMES)
_LAYER = Path(layout.OWN, "layer")
_GUEST = Path(__file__).parent.parent / "guest"
_STAND_INS = {
    "usr/bin/mount": "mount",
    "usr/bin/umount": "umount",
    "usr/bin/gcsfuse": "gcsfuse",
    "usr/sbin/exportfs": "exportfs",
    "usr/sbin/modprobe": "modprobe",
    **{f"usr/sbin/mount.{type}": "mount" for type in ("nfs", "nfs4", "lustre", "gcsfuse")},
    **{f"usr/sbin/{name}": "power" for name in ("halt", "poweroff", "reboot", "shutdown")},
}


def mount_overlay(volume: Path, lower: Sequence[Path]) -> Path:
    """Paths are relative, since a comma or a colon would be read as part of the options."""
    _remove(volume / "work")
    for part in ("upper", "work", "root"):
        _guest_directory(volume / part)
    # `volatile` skips syncs, which only matter if the host itself crashes.
    options = f"lowerdir={':'.join(map(str, lower))},upperdir={volume}/upper,workdir={volume}/work,userxattr,volatile"
    kernel.mount("overlay", str(volume / "root"), options=options)
    return volume / "root"


def make_layer() -> None:
    """What lies between the Debian root and a VM's own changes. It is made at each start, so it is never stale."""
    _LAYER.mkdir(exist_ok=True)
    kernel.mount("tmpfs", str(_LAYER), options="mode=755")
    programs = _LAYER / layout.PROGRAMS[1:]
    shutil.copytree(_GUEST, programs, copy_function=shutil.copyfile)
    for name in ("mount", "umount"):
        shutil.copyfile(Path(layout.ROOT, "usr/bin", name), programs / f"real-{name}")
    for path in (programs, *programs.iterdir()):
        path.chmod(0o755)
    for name, program in _STAND_INS.items():
        _in_layer(name).symlink_to(f"{layout.PROGRAMS}/{program}")
    for name in ("etc/ssl/certs/ca-certificates.crt", "usr/local/share/ca-certificates/sandbox.crt"):
        shutil.copyfile(layout.CERTIFICATE, _in_layer(name))
    _in_layer("etc/clusterwright-sandbox").write_text("This VM runs in Clusterwright's sandbox.\n")
    for path in (_LAYER, *_LAYER.rglob("*")):
        os.lchown(path, GUEST_ROOT, GUEST_ROOT)


def root_of(volume: str) -> Path:
    """A boot disk stays mounted between boots: NFS clients may hold parts of it, and overlays cannot share a layer."""
    root = _VOLUMES / volume / "root"
    return root if root.is_mount() else mount_overlay(_VOLUMES / volume, [_LAYER, Path(layout.ROOT)])


def image_of(volume: str, gigabytes: int) -> Path:
    """A sparse file, which holds only what mkfs writes."""
    image = _guest_directory(_VOLUMES / volume) / "image"
    with image.open("ab") as file:
        file.truncate(max(min(gigabytes, 2048) << 30, file.tell()))
    os.chown(image, GUEST_ROOT, GUEST_ROOT)
    image.chmod(0o660)
    return image


def files_of(volume: str, part: str) -> Path:
    return _guest_directory(_VOLUMES / volume / f"files-{part}")


def remove(name: str) -> None:
    _unmount(_VOLUMES / name)
    _remove(_VOLUMES / name)


def park() -> None:
    """Gives every directory to the sandbox's owner, who could not otherwise delete what is in them."""
    for volume in _VOLUMES.iterdir():
        _unmount(volume)
        _remove(volume / "work")
    found = {directory: os.lstat(directory) for directory, _, _ in os.walk(_VOLUMES)}
    record = {path: (was.st_uid, was.st_gid, stat.S_IMODE(was.st_mode)) for path, was in found.items()}
    partial = Path(f"{layout.PARKED}.new")
    partial.write_text(json.dumps(record))
    partial.replace(layout.PARKED)
    for path in record:
        _give(path, 0, 0, 0o700)


def unpark() -> None:
    _VOLUMES.mkdir(exist_ok=True)
    if (record := Path(layout.PARKED)).exists():
        for path, was in json.loads(record.read_text()).items():
            with suppress(FileNotFoundError):
                _give(path, *was)
        record.unlink()


def _unmount(volume: Path) -> None:
    if (volume / "root").is_mount():
        kernel.unmount(str(volume / "root"))


def _give(path: str, user: int, group: int, mode: int) -> None:
    os.chown(path, user, group)
    Path(path).chmod(mode)


def _in_layer(name: str) -> Path:
    (_LAYER / name).parent.mkdir(parents=True, exist_ok=True)
    return _LAYER / name


def _guest_directory(path: Path) -> Path:
    if not path.exists():
        path.mkdir(parents=True)
        os.chown(path, GUEST_ROOT, GUEST_ROOT)
    return path


def _remove(path: Path) -> None:
    if path.exists():
        subprocess.call(["rm", "-rf", "--one-file-system", "--", path])
