"""The last request of a deploy or a destroy that the cloud refused, from the folder's logs of Terraform."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from clusterwright.deploy.events import module_of, parse_event
from clusterwright.folder import layout
from clusterwright.watch.pools import Refusal

# How the provider starts to tell of a refused request, and of an operation that failed later.
_FROM_GOOGLE = re.compile(r"googleapi: |Error waiting (?:for|to) |rpc error: ")


def refusals_of_terraform(root: Path) -> Iterator[Refusal]:
    for log in sorted((root / layout.LOGS).glob("*.log")):
        with log.open(encoding="utf-8", errors="replace") as lines:
            for event in filter(None, (parse_event(line) for line in lines if '"diagnostic"' in line)):
                with suppress(KeyError, TypeError, ValueError):
                    found = event["diagnostic"]
                    said = " ".join(f"{found['summary']} {found.get('detail', '')}".split())
                    if found["severity"] == "error" and _FROM_GOOGLE.search(said):
                        subject = module_of(found["address"]) if "address" in found else log.stem
                        yield Refusal(datetime.fromisoformat(event["@timestamp"]).astimezone(), subject, said)
