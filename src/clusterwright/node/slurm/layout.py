"""The nodes and partitions that Slurm is told of: those wanted, and old ones for as long as they are in use."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from . import hostlist
from .config import Cluster, Partition
from .machines import Machine, Read, describe, tpu_machine

_DEFAULT_TIMEOUTS = {"ResumeTimeout": 300, "SuspendTimeout": 120}
_TPU_TIMEOUTS = {"ResumeTimeout": 600, "SuspendTimeout": 240}
_LONGEST_TIMEOUT = 65535
_LEAST_MEMORY_PER_CPU = 100


class Group(NamedTuple):
    """Nodes that share a line."""

    nodeset: str
    nodes: list[str]
    machine: Machine
    retiring: bool = False  # they were changed or removed while they had VMs


class Layout(NamedTuple):
    groups: list[Group]
    partitions: dict[str, dict[str, str]]  # the settings of each; `Nodes` names nodesets
    machines: dict[str, Machine]  # what each nodeset wants now
    retiring_partitions: list[str]

    @property
    def is_settled(self) -> bool:
        return not self.retiring_partitions and not any(group.retiring for group in self.groups)

    def text(self) -> str:
        groups = [group._replace(nodes=[hostlist.compress(group.nodes)]) for group in self.groups]
        return json.dumps(self._replace(groups=groups)._asdict())


def read_layout(content: bytes) -> Layout:
    given: dict[str, Any] = json.loads(content)
    groups = [Group(name, hostlist.expand(nodes), Machine(*kind), old) for name, (nodes,), kind, old in given["groups"]]
    machines = {name: Machine(*machine) for name, machine in given["machines"].items()}
    return Layout(groups, given["partitions"], machines, given["retiring_partitions"])


def describe_all(cluster: Cluster, read: Read) -> dict[str, Machine]:
    machines = {name: describe(cluster, nodeset, read) for name, nodeset in cluster.nodesets.items()}
    return {**machines, **{name: tpu_machine(nodeset) for name, nodeset in cluster.tpu_nodesets.items()}}


def wanted_layout(cluster: Cluster, machines: dict[str, Machine]) -> Layout:
    groups = [
        Group(name, cluster.node_names(cluster.scaled[name]), machine) for name, machine in sorted(machines.items())
    ]
    partitions = {name: _settings(cluster, partition, machines) for name, partition in cluster.partitions.items()}
    return Layout([group for group in groups if group.nodes], partitions, machines, [])


def carry_over(
    wanted: Layout, old: Layout, nodes_in_use: Collection[str], partitions_in_use: Collection[str]
) -> Layout:
    """Slurm ends the jobs of a node or partition that vanishes, and those of a node whose cores change."""
    lines = {node: _line(group) for group in wanted.groups for node in group.nodes}
    retiring = [
        group._replace(
            nodes=[n for n in group.nodes if n in nodes_in_use and lines.get(n) != _line(group)], retiring=True
        )
        for group in old.groups
    ]
    kept = {node for group in retiring for node in group.nodes}
    current = [group._replace(nodes=[node for node in group.nodes if node not in kept]) for group in wanted.groups]
    closing = {
        name: {**{k: v for k, v in settings.items() if k.lower() not in ("default", "state")}, "State": "DRAIN"}
        for name, settings in old.partitions.items()
        if name in partitions_in_use and name not in wanted.partitions
    }
    groups = [group for group in current + retiring if group.nodes]
    return Layout(groups, {**wanted.partitions, **closing}, wanted.machines, sorted(closing))


def _line(group: Group) -> tuple[str, dict[str, str], int]:
    return group.nodeset, group.machine.settings, group.machine.gpus


def _settings(cluster: Cluster, partition: Partition, machines: Mapping[str, Machine]) -> dict[str, str]:
    derived: dict[str, object] = {"Nodes": ",".join(partition.nodesets), "State": "UP", "SuspendTime": 300}
    if shares := [_memory_per_cpu(machines[name]) for name in partition.nodesets if name in machines]:
        derived["DefMemPerCPU"] = max(_LEAST_MEMORY_PER_CPU, min(shares))
    has_tpus = any(name in cluster.tpu_nodesets for name in partition.nodesets)
    for key, parameter in (("ResumeTimeout", "resume_timeout"), ("SuspendTimeout", "suspend_timeout")):
        derived[key] = (
            cluster.cloud_parameters.get(parameter) or (_TPU_TIMEOUTS if has_tpus else _DEFAULT_TIMEOUTS)[key]
        )
    if not cluster.cloud_parameters.get("resume_timeout"):
        derived["ResumeTimeout"] = _time_to_boot(cluster, partition, int(str(derived["ResumeTimeout"])))
    if partition.exclusive and not any(name in cluster.dynamic_nodesets for name in partition.nodesets):
        derived.update(OverSubscribe="Exclusive", PowerDownOnIdle="YES")
    elif partition.exclusive:
        derived.update(OverSubscribe="Exclusive")
    given = {key.lower() for key in partition.conf}
    if given & {"defmempernode", "defmempergpu"}:  # Slurm takes one of the three
        given.add("defmempercpu")
    settings = {key: str(value) for key, value in derived.items() if key.lower() not in given}
    settings.update({key: text for key, text in partition.conf.items() if text is not None})
    if any(cluster.nodesets[name].flex for name in partition.nodesets if name in cluster.nodesets):
        settings = {key: value for key, value in settings.items() if key.lower() != "resumetimeout"}
        settings["ResumeTimeout"] = str(_LONGEST_TIMEOUT)
    return settings


def _time_to_boot(cluster: Cluster, partition: Partition, default: int) -> int:
    """A node whose scripts are given longer than usual is given that much longer too."""
    allowed = [[script.timeout for script in cluster.node_setup(name).scripts] for name in partition.nodesets]
    extra = max((sum(max(0, timeout - 300) for timeout in timeouts) for timeouts in allowed), default=0)
    return min(default + int(extra), _LONGEST_TIMEOUT)


def _memory_per_cpu(machine: Machine) -> int:
    settings = {key.lower(): value for key, value in machine.settings.items()}
    return (int(settings["realmemory"]) - int(settings.get("memspeclimit", 0))) // int(settings["cpus"])
