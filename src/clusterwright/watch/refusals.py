"""The requests of deploys and destroys that the cloud refused, from the folder's logs of Terraform."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from clusterwright.deploy.events import module_of, parse_event
from clusterwright.folder import layout
from clusterwright.watch.pools import Refusal


def refusals_of_terraform(root: Path) -> Iterator[Refusal]:
    for log in sorted((root / layout.LOGS).glob("*.log")):
        with log.open(encoding="utf-8", errors="replace") as lines:
            yield from _refusals_in(lines, log.stem)


def _refusals_in(lines: Iterable[str], group: str) -> Iterator[Refusal]:
    """An operation that fails late, as in a stock-out, has no mark of Google in its words: its resource tells."""
    failed: set[str] = set()
    for event in filter(None, (parse_event(line) for line in lines if "error" in line)):
        with suppress(KeyError, TypeError, ValueError):
            if event["type"] == "apply_errored" and event["hook"]["resource"]["resource_type"].startswith("google_"):
                failed.add(event["hook"]["resource"]["addr"])
            elif event["type"] == "diagnostic" and (found := event["diagnostic"])["severity"] == "error":
                said, address = " ".join(f"{found['summary']} {found.get('detail', '')}".split()), found.get("address")
                if "googleapi: " in said or (address in failed and "provisioner error" not in found["summary"]):
                    time = datetime.fromisoformat(event["@timestamp"]).astimezone()
                    yield Refusal(time, module_of(address) if address else group, said)
                failed.discard(address)
