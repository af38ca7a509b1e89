"""The files that a controller of the user's own needs to start nodes in the cloud."""

from __future__ import annotations

import json
from pathlib import Path, PurePosixPath

from .. import bootstrap
from ..system import Failure, put
from . import conf, programs
from .config import read_cluster
from .layout import describe_all, wanted_layout
from .machines import Read
from .site import APPLIED, LAYOUT


def write_files(content: bytes, directory: Path, read: Read) -> None:
    cluster = read_cluster(content)
    if cluster.hybrid is None:
        raise Failure("this is the configuration of a cluster with a controller of its own")
    home = PurePosixPath(cluster.hybrid.install_dir)
    layout = wanted_layout(cluster, describe_all(cluster, read))
    bootstrap.install(json.loads(content)["runtime"], directory, "python3", Path(home))
    files = {**conf.hybrid_files(cluster, layout, home), **programs.files(home), LAYOUT: layout.text()}
    for name, text in files.items():
        put(directory / name, text, 0o755 if text.startswith("#!") else 0o644)
    put(directory / APPLIED, content)
