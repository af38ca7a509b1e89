"""Installs into a directory the oldest Python that the runtime on VMs supports, for its tests."""

import asyncio
import os
import sys
from pathlib import Path

import rattler


async def install(directory: Path) -> None:
    channel = os.environ.get("CLUSTERWRIGHT_CONDA_CHANNEL") or "conda-forge"
    records = await rattler.solve([channel], ["python 3.8.*"], virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, directory, show_progress=False)


asyncio.run(install(Path(sys.argv[1]).absolute()))
os._exit(0)  # rattler's threads can crash a Python that is shutting down
