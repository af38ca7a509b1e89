"""Who root is. There are two user namespaces, one inside the other.

In the outer one, 0 is the user who runs us, and the IDs from 1 up are a block of the host's that owns nothing there.
A VM's namespace holds that block alone, so its root has no hold on the host's files, even when we run as root.
"""

import os
import pwd
import subprocess
from collections.abc import Callable
from pathlib import Path

from clusterwright.sandbox.boot import kernel

COUNT = 65536
GUEST_ROOT = 1  # as the outer namespace sees it
_BLOCK_FOR_ROOT = 0x6FFF0000  # the last one that systemd's conventions leave to containers


def first_id(kind: str) -> int | None:
    """The start of our block of the host's IDs. `kind` is uid or gid."""
    if os.geteuid() == 0:
        return _BLOCK_FOR_ROOT
    listing = Path(f"/etc/sub{kind}")
    owners = {str(os.geteuid()), *(entry.pw_name for entry in pwd.getpwall() if entry.pw_uid == os.geteuid())}
    for line in listing.read_text(errors="replace").splitlines() if listing.exists() else ():
        match line.strip().split(":"):
            case [owner, start, count] if owner in owners and (start + count).isdecimal() and int(count) >= COUNT:
                return int(start)
    return None


def run_outer(work: Callable[[], int | None], kinds: int = 0) -> int:
    """Runs `work` as process 1 of new namespaces, so whatever it starts or mounts ends with it.

    The calling process is used up: it enters some of them too.
    """
    pid, own = os.getpid(), {"uid": os.geteuid(), "gid": os.getegid()}
    maps = {kind: f"0 {own[kind]} 1\n{GUEST_ROOT} {first_id(kind)} {COUNT}" for kind in own}

    def through_helpers() -> int:
        return any(subprocess.call([f"new{kind}map", str(pid), *text.split()]) for kind, text in maps.items())

    _unshare(kernel.USERS | kernel.MOUNTS | kernel.PROCESSES | kinds, maps, through_helpers if own["uid"] else None)
    kernel.mount("", "/", kernel.ALL_PRIVATE)

    def first_process() -> int | None:
        kernel.die_with_parent()
        kernel.leave_keyring()
        kernel.mount("proc", "/proc", kernel.INERT)
        return work()

    return kernel.wait_for(kernel.in_child(first_process))


def become_guest(kinds: int) -> None:
    """From the outer namespace, makes an inner one and becomes its root."""
    _unshare(kernel.USERS | kinds, dict.fromkeys(("uid", "gid"), f"0 {GUEST_ROOT} {COUNT}"), None)
    become_root()


def become_root() -> None:
    """Entering a user namespace leaves a process with the IDs that it had outside."""
    os.setgroups([])
    os.setresgid(0, 0, 0)
    os.setresuid(0, 0, 0)


def _unshare(kinds: int, maps: dict[str, str], write_maps: Callable[[], int] | None) -> None:
    """Only a process that has stayed outside may write the maps."""
    process = os.open("/proc/self", os.O_DIRECTORY)
    ready, tell = os.pipe()

    def outside() -> int:
        os.close(tell)
        if not os.read(ready, 1):
            return 1
        if write_maps:
            return write_maps()
        for kind, text in maps.items():
            os.write(os.open(f"{kind}_map", os.O_WRONLY, dir_fd=process), text.encode())
        return 0

    helper = kernel.in_child(outside)
    try:
        kernel.unshare(kinds)
        os.write(tell, b"!")
    finally:
        for descriptor in (process, ready, tell):
            os.close(descriptor)
        failed = kernel.wait_for(helper)
    if failed:
        raise PermissionError(f"a user namespace cannot be given {COUNT} IDs")
