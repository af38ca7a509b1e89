"""Whether this machine can boot VMs, and if not, why."""

import os
import sys
from pathlib import Path

from clusterwright.diagnostics import UserError
from clusterwright.sandbox.boot.layout import host_program

KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")
_WITHOUT = "or deploy with --no-boot, which only simulates each VM"


def check_machine(directory: Path) -> None:
    """Tries what booting needs, on the file system of `directory`, which need not exist."""
    if sys.platform != "linux":
        raise UserError("this machine cannot boot VMs: that needs Linux", f"use a Linux machine, {_WITHOUT}")
    from clusterwright.sandbox.boot import identity, root, tasks

    wanted = {"iproute2": ["ip"], "uidmap": ["newuidmap", "newgidmap"] if os.geteuid() else []}
    if not root.location().is_dir():
        wanted["mmdebstrap"] = ["mmdebstrap"]
    missing = [package for package, programs in wanted.items() if not all(map(host_program, programs))]
    if "mmdebstrap" in wanted and not KEYRING.exists():
        missing.append("debian-archive-keyring")
    if missing:
        raise UserError(
            f"this machine cannot boot VMs: it lacks {', '.join(missing)}",
            f"run `sudo apt-get install {' '.join(missing)}`, {_WITHOUT}",
        )
    if None in (identity.first_id("uid"), identity.first_id("gid")):
        raise UserError(
            f"this machine cannot boot VMs: /etc/subuid and /etc/subgid do not give you {identity.COUNT} IDs",
            f"run `sudo usermod --add-subuids 100000-165535 --add-subgids 100000-165535 $USER` "
            f"with a range that is free, {_WITHOUT}",
        )
    existing = next(place for place in (directory, *directory.parents) if place.is_dir())
    if reason := tasks.run("probe", existing):
        raise UserError(
            f"this machine cannot boot VMs: {reason}",
            "booting needs Linux 5.12, user namespaces, overlayfs and veth. Containers and Ubuntu's AppArmor rules "
            f"often forbid them, and CLUSTERWRIGHT_SANDBOX must be on a local disk. Remove the cause, {_WITHOUT}",
        )
