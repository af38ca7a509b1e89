"""Jobs that need the outer user namespace, each as a process of its own."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from clusterwright.sandbox.boot import identity, kernel
from clusterwright.sandbox.boot.layout import host_program


def command(task: str, *arguments: str | Path) -> list[str]:
    return [sys.executable, "-P", "-m", "clusterwright.sandbox.boot.tasks", task, *map(str, arguments)]


def run(task: str, path: Path) -> str:
    """Gives the reason if it fails."""
    done = subprocess.run(command(task, path), stdin=subprocess.DEVNULL, capture_output=True, errors="replace")
    return ("; ".join(done.stderr.splitlines()) or f"status {done.returncode}") if done.returncode else ""


def remove(path: Path) -> None:
    """Also what a VM's users own, which an ordinary user cannot remove from outside."""
    shutil.rmtree(path, ignore_errors=True)
    if path.exists() and (reason := run("remove", path)):
        raise OSError(f"cannot remove {path}: {reason}")


def _remove(path: str) -> int:
    return subprocess.call(["rm", "-rf", "--", path])


def _probe(directory: str) -> int:
    from clusterwright.sandbox.boot.supervisor.volumes import mount_overlay

    def as_a_vm() -> int:
        identity.become_guest(kernel.EVERYTHING)
        return kernel.wait_for(kernel.in_child(mount_kernel_views))

    def mount_kernel_views() -> None:
        kernel.mount("proc", "/proc", kernel.INERT)
        kernel.mount("sysfs", "/sys", kernel.INERT | kernel.READ_ONLY)

    scratch = Path(tempfile.mkdtemp(prefix=".boot-probe-", dir=directory))
    try:
        os.chdir(scratch)
        Path("lower").mkdir()
        root = str(mount_overlay(Path("disk"), [Path("lower")]))
        try:
            os.close(kernel.copy_mount(root, read_only=True))
        finally:
            kernel.unmount(root)
    finally:
        _remove(str(scratch))
    if subprocess.call([host_program("ip") or "ip", "link", "add", "type", "veth"]):
        raise OSError("a veth interface cannot be made")
    return kernel.wait_for(kernel.in_child(as_a_vm))


def _build(directory: str, *builder: str) -> int:
    """The builder runs as a VM's root, who may not be able to reach `directory`. So it finds that at /tmp."""

    def as_a_vm() -> None:
        identity.become_guest(kernel.MOUNTS | kernel.PROCESSES)
        os._exit(kernel.wait_for(kernel.in_child(run_builder)))

    def run_builder() -> None:
        kernel.mount("proc", "/proc", kernel.INERT)
        kernel.reset_signals()
        os.execv(builder[0], builder)

    os.umask(0o022)
    Path(directory).mkdir()
    os.chown(directory, identity.GUEST_ROOT, identity.GUEST_ROOT)
    kernel.mount("", "/tmp", kernel.BIND, source=directory)
    os.chdir("/tmp")
    status = kernel.wait_for(kernel.in_child(as_a_vm))
    os.chown("/tmp", 0, 0)
    return status


_TASKS: dict[str, Callable[..., int]] = {"remove": _remove, "probe": _probe, "build": _build}


def _main(task: str, *arguments: str) -> int:
    kernel.reset_signals()
    kernel.die_with_parent()
    work = _TASKS[task]
    try:
        return identity.run_outer(partial(work, *arguments), kernel.NETWORK if task == "probe" else 0)
    except OSError as error:
        sys.exit(kernel.describe(error))


if __name__ == "__main__":
    sys.exit(_main(*sys.argv[1:]))
