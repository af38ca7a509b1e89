"""Programs and files of the machine that this runs on."""

from __future__ import annotations

import logging
import shutil
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from . import bootstrap

log = logging.getLogger("clusterwright")
_TAIL_BYTES, _TAIL_LINES = 3000, 25


class Failure(Exception):
    """Something that the user can act on. Its text is shown with no traceback."""


def in_sandbox() -> bool:
    """A VM of the sandbox has no cgroups and borrows its hardware, and nobody wants to wait for it."""
    return Path("/etc/clusterwright-sandbox").exists()


def run(*command: str | Path, given: str = "", timeout: float = 300) -> str:
    try:
        done = subprocess.run(command, input=given, capture_output=True, text=True, errors="replace", timeout=timeout)
    except FileNotFoundError:
        raise Failure(f"this machine has no `{command[0]}`") from None
    except subprocess.TimeoutExpired:
        raise Failure(f"`{command[0]}` gave no answer in {timeout:g} s") from None
    if done.returncode:
        said = (done.stderr or done.stdout).strip()[-_TAIL_BYTES:]
        raise Failure(f"`{' '.join(map(str, command[:3]))[:80]}` failed with status {done.returncode}: {said}")
    return done.stdout


def succeeds(*command: str | Path, timeout: float = 60) -> bool:
    try:
        run(*command, timeout=timeout)
    except Failure:
        return False
    return True


def as_user(user: str, *command: str) -> list[str]:
    return ["setpriv", f"--reuid={user}", f"--regid={user}", "--init-groups", *command]


def put(path: Path, content: str | bytes, mode: int = 0o644, owner: str = "") -> bool:
    """Whether the file has changed."""
    data = content.encode() if isinstance(content, str) else content
    changed = not path.exists() or path.read_bytes() != data or path.stat().st_mode & 0o777 != mode
    if changed:
        bootstrap.write(path, data, mode)
    if owner:
        shutil.chown(path, owner, owner)
    return changed


def make_directory(path: Path, mode: int = 0o755, owner: str = "root") -> None:
    path.mkdir(mode, parents=True, exist_ok=True)
    path.chmod(mode)
    try:
        shutil.chown(path, owner, owner)
    except LookupError:
        raise Failure(f"this image has no user `{owner}`. Choose an instance_image with Slurm installed") from None


def tail(path: Path) -> str:
    if not path.exists():
        return ""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _TAIL_BYTES))
        return "\n".join(file.read().decode(errors="replace").splitlines()[-_TAIL_LINES:])


def wait_until(condition: Callable[[], object], seconds: float) -> bool:
    deadline, pause = time.monotonic() + seconds, 0.05
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(pause)
        pause = min(pause * 1.3, 0.5 if in_sandbox() else 5)
    return True


def script_text(text: str) -> str:
    """A byte-order mark, a blank line or a carriage return would hide the interpreter from the kernel."""
    text = text.lstrip("\ufeff").lstrip()
    if text.partition("\n")[0].endswith("\r"):
        text = text.replace("\r\n", "\n")
    return text if text.startswith("#!") else f"#!/bin/bash\n{text}"
