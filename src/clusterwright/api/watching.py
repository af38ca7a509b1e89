"""Readings of a deployed folder. They take no lock, so they work during a deploy."""

import os
from pathlib import Path

from clusterwright.watch.outputs import Outputs, read_outputs
from clusterwright.watch.status import MOST_ASKED, Status, read_status
from clusterwright.watch.view import open_view


def status(folder: str | Path, *, every_vm: bool = False, download: bool = True) -> Status:
    """The resources, VMs and nodes, and the cloud's last refusal. What cannot be read is in `unknown`."""
    return read_status(open_view(Path(folder), os.environ, download), None if every_vm else MOST_ASKED)


def outputs(folder: str | Path, *, show_sensitive: bool = False, download: bool = True) -> Outputs:
    """The outputs in the folder's states. A sensitive one's value is None without `show_sensitive`."""
    return read_outputs(open_view(Path(folder), os.environ, download), show_sensitive)
