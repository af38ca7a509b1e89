"""What a reconcile pass saw, kept for `clusterwright status`."""

from __future__ import annotations

import json
import time
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from ..google import Json
from ..system import put
from . import hostlist
from .reconcile import Snapshot
from .scheduler import OURS, Node

NODES, REFUSAL = "overview.json", "refusal.json"
_LOST = ("DOWN", "INVALID_REG", "NOT_RESPONDING")
_BARRED = ("DRAIN", "FAIL", "POWER_DOWN")
_MOST_REASONS = 5


def summarise(snapshot: Snapshot, asked: Mapping[str, int]) -> list[Json]:
    """`asked` is how many nodes of a nodeset are wanted by jobs that Slurm has given none."""
    running = {vm.name for vm in snapshot.vms if vm.status == "RUNNING"}
    members: dict[str, list[Node]] = {}
    for name, wanted in snapshot.wanted.items():
        members.setdefault(wanted.nodeset, []).append(snapshot.nodes[name])
    summaries = []
    for nodeset, nodes in members.items():
        joined = [node for node in nodes if node.name in running and _has_joined(node)]
        ready = {node.name for node in joined if node.state.isdisjoint(_BARRED)}
        taken = {node.name for node in nodes if node.has_jobs or node.is_starting}
        needed = ready | taken | {node.name for node in nodes if snapshot.wanted[node.name].static}
        unready = [node for node in nodes if node.name not in ready and not node.is_starting]
        summaries.append(
            {
                "name": nodeset,
                "most": len(nodes),
                "wanted": min(len(nodes), max(len(needed), len(taken) + asked.get(nodeset, 0))),
                "ready": hostlist.compress(ready),
                "starting": hostlist.compress(node.name for node in nodes if node.is_starting),
                "joined": hostlist.compress(node.name for node in joined),
                "paused": snapshot.paused.get(nodeset),
                "reasons": _reasons(unready, nodeset in snapshot.paused),
            }
        )
    return summaries


def _has_joined(node: Node) -> bool:
    """A node that we gave up on while it booted is for a moment neither starting nor off."""
    given_up = node.reason.startswith(OURS) and "POWER_DOWN" in node.state and not node.has_jobs
    return not (node.is_off or node.is_starting or given_up) and node.state.isdisjoint(_LOST)


def _reasons(nodes: Collection[Node], paused: bool) -> dict[str, str]:
    """By list of nodes. A pause is told once, and not again for the nodes that it holds."""
    groups: dict[str, list[str]] = {}
    for node in nodes:
        ours = node.reason.startswith(OURS)
        if node.reason and not (paused and ours and node.is_off):
            groups.setdefault(node.reason[len(OURS) * ours :], []).append(node.name)
    commonest = sorted(groups, key=lambda reason: -len(groups[reason]))[:_MOST_REASONS]
    return {hostlist.compress(groups[reason]): reason for reason in commonest}


def save(memory: Path, **fields: object) -> None:
    """The file's time says when, so it is touched even if nothing has changed."""
    with suppress(FileNotFoundError, ValueError):
        fields["refusal"] = json.loads((memory / REFUSAL).read_bytes())
    put(memory / NODES, json.dumps(fields))
    (memory / NODES).touch()


def save_refusal(memory: Path, nodeset: str, message: str) -> None:
    put(memory / REFUSAL, json.dumps({"time": time.time(), "nodeset": nodeset, "message": message}))
