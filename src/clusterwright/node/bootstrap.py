"""Fetches the cluster's configuration and installs the runtime that it holds.

The startup script carries this file's text, so it imports nothing from the package.
"""

from __future__ import annotations

import hashlib
import json
import os
import shlex
import sys
import time
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

PROGRAMS = Path("/slurm/scripts")
CONFIGURATION = PROGRAMS / "cluster.json"
LAUNCHER = "cluster"
NO_ANSWER = (OSError, HTTPException)
_PATIENCE = 420  # a new permission takes minutes to arrive

# A proxy that a user's script sets up is for the internet.
fetch = build_opener(ProxyHandler({})).open


def metadata(path: str, value: str | None = None) -> str:
    """Reads from the metadata server, or with a value writes to it."""
    request = Request(
        f"http://metadata.google.internal/computeMetadata/v1/{path}", headers={"Metadata-Flavor": "Google"}
    )
    if value is not None:
        request.data, request.method = value.encode(), "PUT"
    with fetch(request, timeout=10) as answer:
        return str(answer.read().decode())


def attributes() -> dict[str, str]:
    return dict(json.loads(metadata("instance/attributes/?recursive=true")))


def access_token() -> str:
    return str(json.loads(metadata("instance/service-accounts/default/token"))["access_token"])


def read_configuration(own: dict[str, str], query: str = "alt=media") -> bytes:
    bucket, _, name = f"{own['slurm_bucket_path'].rstrip('/')}/cluster.json"[len("gs://") :].partition("/")
    host = f"storage.{own.get('universe_domain') or 'googleapis.com'}"
    url = f"https://{host}/storage/v1/b/{bucket}/o/{quote(name, safe='')}?{query}"
    with fetch(Request(url, headers={"Authorization": f"Bearer {access_token()}"}), timeout=60) as answer:
        return bytes(answer.read())


def advice(error: Exception) -> str:
    if not isinstance(error, HTTPError):
        return "A VM with no public address needs Private Google Access or Cloud NAT to reach Cloud Storage."
    if error.code in (401, 403):
        return "The VM's service account or its scopes give no access to the bucket."
    return "Check that the VM has a service account, and deploy again."


def write(path: Path, content: bytes, mode: int = 0o644) -> None:
    """A reader sees the old file or the new one, and nobody sees it with a wider mode."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    with os.fdopen(os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
        file.write(content)
    partial.replace(path)


def install(files: dict[str, str], directory: Path, python: str, seen_as: Path | None = None) -> bool:
    """Whether the launcher has changed. Each version has its own directory, since the one before may be running."""
    home = f"runtime-{hashlib.sha256(json.dumps(files, sort_keys=True).encode()).hexdigest()[:12]}"
    for name, text in files.items():
        if not (directory / home / "node" / name).exists():
            write(directory / home / "node" / name, text.encode())
    start = "import sys; sys.path.insert(0, sys.argv.pop(1)); from node.slurm.commands import main; main()"
    words = shlex.join([python, "-I", "-X", "utf8", "-c", start, str((seen_as or directory) / home)])
    launcher = (
        f'#!/bin/sh\nexport PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin\nexec {words} "$@"\n'
    )
    if (directory / LAUNCHER).exists() and (directory / LAUNCHER).read_bytes() == launcher.encode():
        return False
    write(directory / LAUNCHER, launcher.encode(), 0o755)
    return True


def _start() -> None:
    deadline, pause = time.monotonic() + _PATIENCE, 0.25
    while True:
        try:
            content = read_configuration(attributes())
            break
        except NO_ANSWER as error:
            if time.monotonic() > deadline:
                sys.exit(f"error: cannot read cluster.json from the cluster's bucket: {error}. {advice(error)}")
        time.sleep(pause)
        pause = min(pause * 1.3, 10)
    write(CONFIGURATION, content)
    install(json.loads(content)["runtime"], PROGRAMS, sys.executable)
    os.execv(PROGRAMS / LAUNCHER, [LAUNCHER, "boot"])


if __name__ == "__main__":
    _start()
