"""Reads Terraform's machine-readable output in the blueprint's terms."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from clusterwright.deploy.narration import Narration

_MODULE = re.compile(r"module\.([^.\[]+)")
_ACTIONS = {"create": "to add", "update": "to change", "replace": "to replace", "delete": "to destroy"}
_ACTIONS |= {"move": "to move", "import": "to import", "remove": "to forget", "forget": "to forget"}
_NOT_YET_CHECKED = "Check block assertion known after apply"
OUTSIDE_MODULES = "(your own files)"

Event = dict[str, Any]


def parse_event(line: str) -> Event | None:
    try:
        event = json.loads(line)
    except ValueError:
        return None
    return event if isinstance(event, dict) and "type" in event else None


def module_of(address: str) -> str:
    return found[1] if (found := _MODULE.match(address)) else OUTSIDE_MODULES


@dataclass
class Changes:
    """What a plan would do."""

    by_module: dict[str, Counter[str]] = field(default_factory=dict)
    pending: bool = False  # also true if only outputs change

    def note(self, event: Event) -> None:
        if event["type"] == "planned_change" and (change := event["change"])["action"] in _ACTIONS:
            self.by_module.setdefault(module_of(change["resource"]["addr"]), Counter())[change["action"]] += 1

    def sort(self, order: Sequence[str]) -> None:
        """Modules that are not in `order` have left the blueprint, and come last."""
        names = (*order, *sorted(self.by_module))
        self.by_module = {name: self.by_module[name] for name in names if name in self.by_module}

    def summary(self, module: str) -> str:
        counts = self.by_module[module]
        return ", ".join(f"{counts[action]} {words}" for action, words in _ACTIONS.items() if counts[action])

    def steps(self, module: str) -> int:
        """Terraform reports a replacement as two."""
        counts = self.by_module[module]
        return counts["create"] + counts["update"] + counts["delete"] + 2 * counts["replace"]


@dataclass
class Problems:
    """What Terraform said besides its progress."""

    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    other_lines: list[str] = field(default_factory=list)
    _narrations: dict[str, Narration] = field(default_factory=lambda: defaultdict(Narration))

    def note(self, line: str, event: Event | None) -> None:
        if event is None:
            self.other_lines.append(line)
        elif event["type"] == "provision_progress":
            self._narrations[event["hook"]["resource"]["addr"]].note(event["hook"]["output"])
        elif event["type"] == "diagnostic" and event["diagnostic"]["summary"] != _NOT_YET_CHECKED:
            found = event["diagnostic"]
            address = found.get("address", "")
            # Terraform's own account of a failed command is its last 8 kB, with the progress mixed in.
            if found["summary"] == "local-exec provisioner error" and (said := self._narrations[address].error):
                self.errors.append(f"`{module_of(address)}`: " + "\n".join(said).removeprefix("error: "))
                return
            (self.errors if found["severity"] == "error" else self.warnings).append(_describe(found))


def _describe(found: Event) -> str:
    where = []
    if address := found.get("address"):
        where.append(address)
    if place := found.get("range"):
        where.append(f"{place['filename']}:{place['start']['line']}")
    module = module_of(address or "")
    if module == OUTSIDE_MODULES and (block := re.fullmatch(r'module "(.+)"', _context(found))):
        module = block[1]
    headline = found["summary"] if module == OUTSIDE_MODULES else f"`{module}`: {found['summary']}"
    details = [*found.get("detail", "").splitlines(), *([f"at {', '.join(where)}"] if where else [])]
    return "\n".join([headline, *(f"  {line}" for line in details if line.strip())])


def _context(found: Event) -> str:
    """The block of the group's own main.tf in which the fault lies, if it does."""
    in_group = (found.get("range") or {}).get("filename") == "main.tf"
    return str((found.get("snippet") or {}).get("context") or "") if in_group else ""
