"""Nodesets that start nothing for a while, because the cloud refuses them or their nodes keep failing."""

from __future__ import annotations

import fcntl
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Dict, NamedTuple

from ..system import put

BOOT_FAILURES_ALLOWED = 3
_FIRST_PAUSE, _LONGEST_PAUSE = 30.0, 600.0


class Trouble(NamedTuple):
    """What has gone wrong in a nodeset since one of its nodes last came up."""

    pauses: int = 0
    boot_failures: int = 0
    at: float = 0
    until: float = 0
    reason: str = ""

    def refused(self, reason: str, now: float, may_pass: bool, pace: float) -> Trouble:
        """Requests that were refused together count once."""
        if now < self.until:
            return self
        pause = min(_FIRST_PAUSE * 2 ** min(self.pauses, 10), _LONGEST_PAUSE) if may_pass else _LONGEST_PAUSE
        return self._replace(pauses=self.pauses + 1, at=now, until=now + pause * pace, reason=reason)

    def failed_to_boot(self, reason: str, now: float, pace: float) -> Trouble:
        counted = self._replace(boot_failures=self.boot_failures + 1, at=now)
        if counted.boot_failures < BOOT_FAILURES_ALLOWED:
            return counted
        return counted.refused(f"paused after {counted.boot_failures} failed boots; {reason}", now, False, pace)


Troubles = Dict[str, Trouble]  # by nodeset


def paused(troubles: Troubles, now: float) -> dict[str, str]:
    return {nodeset: trouble.reason for nodeset, trouble in troubles.items() if now < trouble.until}


@contextmanager
def editing(directory: Path) -> Iterator[Troubles]:
    """Slurm runs several of our programs at once."""
    path = directory / "troubles.json"
    with (directory / "troubles.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            troubles = {nodeset: Trouble(*fields) for nodeset, fields in json.loads(path.read_bytes()).items()}
        except (FileNotFoundError, ValueError):  # a crash may leave it empty, and forgetting only ends a pause
            troubles = {}
        yield troubles
        put(path, json.dumps(troubles))
